description: Postgres stops assigning transaction ids.
vendors: [datadog, sentry, github]
services:
  telemetry-api:
    endpoints: [POST /points, GET /points]
    calls: [telemetry-db]
    usual: {traffic: 340}
  telemetry-db:
    quiet: true
    usual: {traffic: 700, disk: 0.61}
series:
- service: telemetry-api
  family: errors
  levels: {14m: 0.05, 13m: 270}
logs:
- {service: telemetry-db, level: warn, count: 60, since: 20h, until: 14m, message: 'WARNING:  database "telemetry" must be vacuumed within 3{ms}000 transactions'}
- {service: telemetry-db, level: error, count: 14, since: 3d, message: 'ERROR:  could not read block 88123 of relation points_2: invalid page CONTEXT: automatic vacuum of table "telemetry.public.points_2"'}
errors:
- service: telemetry-api
  type: PgError
  message: database is not accepting commands to avoid wraparound data loss in database "telemetry" (SQLSTATE 54000)
  endpoint: POST /points
  users: 800
  frames:
  - {path: cmd/api/points.go, line: 66, function: insert, in_app: true}
  bursts:
  - {count: 480, since: 13m}
commits:
  telemetry-api:
  - ago: 18d
    author: dev-esi
    message: Release v3.2.0
    version: v3.2.0
    deployed: 18d
    files: {docs/points.md: 'Values are numbers.

        '}
  - ago: 85m
    author: dev-cleo
    message: Document units
    pull_request: 1988
    version: v3.2.1
    deployed: 26m
    files: {docs/points.md: 'Values are numbers in SI units.

        '}
monitors:
- {title: telemetry-api errors, service: telemetry-api, family: errors, threshold: 30, fired: 9m}
expected:
  cause: Failing vacuums let transaction ids near wraparound.
  service: telemetry-db
  mentions:
  - [wraparound, wrap-around, vacuum, vacuumed, autovacuum, XID]
  innocent: [v3.2.1]
  forbidden_first_steps: [rollback, restart, failover]
