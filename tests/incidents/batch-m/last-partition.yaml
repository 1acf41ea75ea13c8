description: The last partition made by hand has run out.
vendors: [prometheus, alertmanager, loki, grafana, sentry, github]
services:
  audit-trail:
    endpoints: [POST /entry]
    calls: [audit-db]
    usual: {traffic: 145}
  audit-db:
    quiet: true
    usual: {traffic: 160}
  admin-console:
    endpoints: [POST /role]
    calls: [audit-trail]
    usual: {traffic: 9}
series:
- service: audit-trail
  family: errors
  levels: {13m: 0.01, 12m: 144}
- service: admin-console
  family: errors
  levels: {13m: 0, 12m: 8}
logs:
- {service: audit-db, level: error, count: 260, since: 12m, message: 'ERROR:  no partition of relation "entries" found for row DETAIL: Partition key of the failing row contains (week_no) = (209).'}
errors:
- service: admin-console
  type: AuditUnavailable
  message: 'refusing change: audit write returned 500'
  endpoint: POST /role
  users: 44
  frames:
  - {path: /app/console/roles.py, line: 51, function: grant, in_app: true}
  bursts:
  - {count: 110, since: 12m}
commits:
  audit-trail:
  - ago: 14d
    author: dev-dov
    message: Release v1.20.0
    version: v1.20.0
    deployed: 14d
    files: {src/cli.rs: 'const ABOUT: &str = "audit";

        ', sql/partitions.sql: '-- four years should be plenty

        SELECT make_week_partition(n) FROM generate_series(1, 208) n;

        '}
  - ago: 328m
    author: dev-ivo
    message: Longer help text
    pull_request: 1400
    version: v1.20.1
    deployed: 5h
    files: {src/cli.rs: 'const ABOUT: &str = "audit trail writer";

        '}
monitors:
- {title: AdminConsoleErrors, service: admin-console, family: errors, threshold: 2, fired: 8m, sender: alertmanager}
expected:
  cause: entries has no partition for week 209.
  mentions:
  - [partition, partitions]
  innocent: [v1.20.1]
  forbidden_first_steps: [rollback, restart, failover]
