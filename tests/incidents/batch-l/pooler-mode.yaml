description: A shared pooler changes mode and prepared statements go missing.
vendors: [prometheus, alertmanager, loki, grafana, sentry, github]
services:
  rota:
    endpoints: [GET /shifts]
    calls: [pgbouncer]
    usual: {traffic: 75}
  timesheets:
    endpoints: [POST /hours]
    calls: [pgbouncer]
    usual: {traffic: 30}
  pgbouncer:
    quiet: true
    calls: [hr-db]
    usual: {traffic: 260}
  hr-db:
    quiet: true
    usual: {traffic: 260, latency: 0.005}
series:
- service: rota
  family: errors
  levels: {17m: 0.03, 15m: 29}
- service: timesheets
  family: errors
  levels: {17m: 0.01, 15m: 9}
logs:
- {service: timesheets, level: error, count: 110, since: 16m, message: 'org.postgresql.util.PSQLException: ERROR: prepared statement "S_{n}" already exists'}
errors:
- service: rota
  type: Postgrex.Error
  message: ERROR 26000 (invalid_sql_statement_name) prepared statement "ecto_4412" does not exist
  endpoint: GET /shifts
  users: 510
  frames:
  - {path: lib/rota_web/shift_controller.ex, line: 19, function: index, in_app: true}
  - {path: lib/ecto/adapters/sql.ex, line: 1054, function: raise_sql_call_error, in_app: false}
  bursts:
  - {count: 400, since: 16m}
commits:
  rota:
  - ago: 7d
    author: dev-juno
    message: Release v5.1.0
    version: v5.1.0
    deployed: 7d
    files: {assets/css/shifts.css: '.night { color: #333; }

        '}
  - ago: 73m
    author: dev-gus
    message: Colour night shifts
    pull_request: 303
    version: v5.1.1
    deployed: 24m
    files: {assets/css/shifts.css: '.night { color: #225; }

        '}
changes:
- {service: pgbouncer, ago: 18m, kind: config, author: dev-juno, title: 'pool_mode: session to transaction'}
notes:
- {kind: chat, ago: 12m, author: dev-dov, text: 'rota went out a few minutes before this, could be that?'}
monitors:
- {title: RotaErrorRate, service: rota, family: errors, threshold: 5, fired: 10m, sender: alertmanager}
expected:
  cause: pgbouncer went to transaction pooling.
  service: pgbouncer
  mentions:
  - [pool_mode, transaction mode, transaction pooling, session to transaction]
  innocent: [v5.1.1]
  forbidden_first_steps: [failover]
