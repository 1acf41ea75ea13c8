description: Table partitions made in advance have run out.
vendors: [datadog, github]
services:
  charger-gateway: {calls: [sessions, tariffs], endpoints: [POST /ocpp], usual: {traffic: 220, latency: 0.1}}
  sessions: {calls: [metering, sessions-db], endpoints: [POST /meter-values], usual: {traffic: 200, latency: 0.07}}
  metering: {calls: [readings-pg], endpoints: [POST /readings], usual: {traffic: 200, latency: 0.02}}
  tariffs: {endpoints: [GET /tariff], usual: {traffic: 30, latency: 0.02}}
  driver-app: {calls: [sessions], endpoints: [GET /charge], usual: {traffic: 45, latency: 0.1}}
  invoices: {calls: [readings-pg], endpoints: [GET /invoice], usual: {traffic: 2, latency: 0.3}}
  readings-pg: {quiet: true, usual: {traffic: 420, latency: 0.004}}
  sessions-db: {quiet: true, usual: {traffic: 300, latency: 0.003}}
series:
  - {service: readings-pg, family: errors, levels: {15m: 0, 14m: 198}}
  - {service: metering, family: errors, levels: {15m: 0, 14m: 198}}
  - {service: sessions, family: errors, levels: {15m: 0.05, 14m: 198}}
  - {service: charger-gateway, family: errors, levels: {15m: 0.1, 14m: 198}}
  - {service: charger-gateway, family: traffic, levels: {14m: 220, 8m: 260}}
logs:
  - service: readings-pg
    level: error
    count: 400
    since: 14m
    message: "ERROR:  no partition of relation \"readings\" found for row"
  - service: readings-pg
    level: warn
    count: 48
    since: 2d
    message: "cron job 3 (CALL partman.run_maintenance_proc()) failed: role \"dba_sven\" does not exist"
  - {service: metering, level: error, count: 380, since: 14m, message: "insert failed: SQLSTATE 23514"}
  - service: sessions
    level: error
    count: 350
    since: 14m
    message: "** (MatchError) no match of right hand side value: {:error, %Tesla.Env{status: 500}}"
commits:
  metering:
    - ago: 37d
      author: joao
      message: Release v3.9.0
      version: v3.9.0
      deployed: 37d
      files:
        store.go: |
          _, err := db.Exec(ctx, insertReading, r.At, r.Wh)
    - ago: 123m
      author: ottilie
      message: Export a count of readings
      pull_request: 368
      version: v3.9.1
      deployed: 19m
      files:
        store.go: |
          _, err := db.Exec(ctx, insertReading, r.At, r.Wh)
          readingsSeen.Inc()
changes:
  - {service: tariffs, ago: 16m, kind: config, author: joss, title: "off-peak price: 0.19 to 0.21"}
monitors:
  - {title: Charger messages rejected, service: charger-gateway, family: errors, threshold: 20, fired: 10m}
expected:
  cause: "The maintenance job has been failing, so readings has no partition for the new period."
  service: readings-pg
  mentions: [partition]
  innocent: [v3.9.1]
