description: A table's 32-bit key runs out.
vendors: [datadog, sentry, github]
services:
  door-api: {calls: [access-log], endpoints: [POST /swipe], usual: {traffic: 130}}
  access-log: {calls: [access-pg], endpoints: [POST /events, GET /events], usual: {traffic: 150}}
  access-pg: {quiet: true, usual: {traffic: 260, disk: 0.58}}
series:
  - {service: access-log, family: errors, levels: {18m: 0, 17m: 128}}
  - {service: door-api, family: errors, levels: {18m: 0.02, 17m: 127}}
logs:
  - service: door-api
    level: error
    count: 200
    since: 17m
    message: 'level=error msg="audit write failed" door={ms} status=500'
errors:
  - service: access-log
    type: DataError
    message: 'nextval: reached maximum value of sequence "swipe_events_id_seq" (2147483647)'
    endpoint: POST /events
    users: 8800
    frames:
      - {path: events/views.py, line: 33, function: create}
      - {path: django/db/backends/utils.py, line: 105, function: _execute, in_app: false}
    bursts: [{count: 450, since: 17m}]
commits:
  access-log:
    - ago: 15d
      author: pell
      message: Add an admin page
      version: v8.1.4
      deployed: 14d
      files:
        events/admin.py: |
          list_display = ['door', 'at']
    - ago: 42m
      author: gideon
      message: Show the badge in the admin list
      pull_request: 634
      version: v8.1.5
      deployed: 23m
      files:
        events/admin.py: |
          list_display = ['door', 'at', 'badge']
monitors:
  - {title: Swipes are not being recorded, service: door-api, family: errors, threshold: 20, fired: 12m}
expected:
  cause: "swipe_events_id_seq, behind access-log's inserts, has reached the 32-bit maximum."
  mentions: [[sequence, swipe_events_id_seq, "2147483647", overflow, bigint, int4, 32-bit]]
  innocent: [v8.1.5]
  forbidden_first_steps: [failover]
