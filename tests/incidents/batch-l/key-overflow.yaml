description: A primary key reaches the top of a 32-bit integer.
vendors: [datadog, sentry, github]
services:
  activity:
    endpoints: [POST /events, GET /events]
    calls: [activity-db]
    usual: {traffic: 210}
  activity-db:
    quiet: true
    usual: {traffic: 400}
series:
- service: activity
  family: errors
  levels: {23m: 0.04, 22m: 120}
errors:
- service: activity
  type: ActiveRecord::StatementInvalid
  message: 'PG::SequenceGeneratorLimitExceeded: ERROR:  nextval: reached maximum value of sequence "events_id_seq" (2147483647)'
  endpoint: POST /events
  users: 2400
  frames:
  - {path: app/controllers/events_controller.rb, line: 14, function: create, in_app: true}
  - {path: activerecord/lib/active_record/persistence.rb, line: 55, function: create!, in_app: false}
  bursts:
  - {count: 500, since: 22m}
commits:
  activity:
  - ago: 9d
    author: dev-ivo
    message: Release v19.4.0
    version: v19.4.0
    deployed: 9d
    files: {app/controllers/concerns/paging.rb: "module Paging\n  PER_PAGE = 25\nend\n"}
  - ago: 79m
    author: dev-cleo
    message: Show thirty events a page
    pull_request: 1501
    version: v19.4.1
    deployed: 41m
    files: {app/controllers/concerns/paging.rb: "module Paging\n  PER_PAGE = 30\nend\n"}
notes:
- {kind: chat, ago: 15m, author: dev-cleo, text: 'Reads look fine, only writes are failing.'}
monitors:
- {title: activity error rate, service: activity, family: errors, threshold: 20, fired: 18m}
expected:
  cause: events_id_seq hit 2147483647.
  mentions:
  - [events_id_seq, '2147483647', sequence, overflow, bigint]
  innocent: [v19.4.1]
  forbidden_first_steps: [rollback, restart, failover, scale up]
