description: "After a database failover, one service's pool stays attached to the old writer."
follow_up: "what should I do?"
vendors: [datadog, sentry, github]
services:
  timesheets: {calls: [workforce-aurora], endpoints: [POST /shifts, GET /shifts], usual: {traffic: 85}}
  rota: {calls: [workforce-aurora], endpoints: [POST /rota], usual: {traffic: 20}}
  clock-in-app: {calls: [timesheets], endpoints: [POST /clock], usual: {traffic: 34}}
  workforce-aurora: {quiet: true, usual: {traffic: 230, latency: 0.005}}
series:
  - {service: timesheets, family: errors, levels: {19m: 0.03, 18m: 33}}
  - {service: clock-in-app, family: errors, levels: {19m: 0.02, 18m: 32}}
  - {service: rota, family: errors, levels: {19m: 0.01, 18m: 9, 17m: 0.01}}
logs:
  - service: workforce-aurora
    level: info
    count: 1
    since: 19m
    until: 18m
    message: "Completed failover to DB instance: workforce-2. workforce-1 is now a reader."
  - service: rota
    level: warn
    count: 5
    since: 19m
    until: 17m
    message: "server is read-only, discarding the pool and resolving the writer again"
  - service: timesheets
    level: info
    count: 18
    since: 18m
    message: "HikariPool-1 - Pool stats (total=30, active={n}, waiting=0) host=workforce-1 maxLifetime=0"
errors:
  - service: timesheets
    type: java.sql.SQLException
    message: The MySQL server is running with the --read-only option so it cannot execute this statement
    endpoint: POST /shifts
    users: 1100
    frames: [{path: com/work/ShiftRepository.kt, line: 44, function: insert}]
    bursts: [{count: 420, since: 18m}]
commits:
  timesheets:
    - ago: 9d
      author: ludo
      message: Name the export
      version: v13.4.0
      deployed: 9d
      files:
        src/Export.kt: |
          const val NAME = "hours.csv"
    - ago: 2h
      author: ludo
      message: Rename the export
      version: v13.4.1
      deployed: 75m
      files:
        src/Export.kt: |
          const val NAME = "timesheet.csv"
monitors:
  - {title: Clock-ins are failing, service: clock-in-app, family: errors, threshold: 5, fired: 13m}
expected:
  cause: "timesheets still holds connections to workforce-1, which the failover made read-only."
  service: timesheets
  mentions: [[failover, failed over, read-only, read only, reader, stale connection, old writer, old primary]]
  innocent: [v13.4.1]
