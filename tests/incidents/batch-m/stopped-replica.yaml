description: A replica stops applying changes, so new rows seem missing.
vendors: [datadog, github]
services:
  tracking:
    endpoints: [GET /parcel]
    calls: [parcels-replica]
    usual: {traffic: 200}
  intake:
    endpoints: [POST /parcel]
    calls: [parcels-primary]
    usual: {traffic: 25}
  parcels-primary:
    quiet: true
    usual: {traffic: 90}
  parcels-replica:
    quiet: true
    calls: [parcels-primary]
    usual: {traffic: 230}
series:
- service: tracking
  family: errors
  levels: {85m: 0.1, 10m: 22}
logs:
- {service: parcels-replica, level: error, count: 1, since: 86m, until: 85m, message: '[MY-013121] [Repl] Replica SQL: Relay log read failure: Could not parse relay log event entry. The replica''s relay
    log is corrupted. SQL thread aborted.'}
- {service: parcels-replica, level: warn, count: 17, since: 84m, message: 'status: Replica_IO_Running=Yes Replica_SQL_Running=No Seconds_Behind_Source=NULL'}
- {service: tracking, level: error, count: 280, since: 80m, message: 'parcel {id} has a valid label but no row: sql: no rows in result set'}
commits:
  intake:
  - ago: 7d
    author: dev-ana
    message: Release v7.31.0
    version: v7.31.0
    deployed: 7d
    files: {label.zpl: '^BY2^BCN,80

        '}
  - ago: 101m
    author: dev-esi
    message: Larger barcode on labels
    pull_request: 2777
    version: v7.31.1
    deployed: 40m
    files: {label.zpl: '^BY2^BCN,100

        '}
monitors:
- {title: tracking lookups failing, service: tracking, family: errors, threshold: 12, fired: 38m}
expected:
  cause: The replica's SQL thread stopped on a corrupt relay log.
  service: parcels-replica
  mentions:
  - [relay log, replication, SQL thread, Replica_SQL_Running, replica lag, stale]
  innocent: [v7.31.1]
  forbidden_first_steps: [rollback, failover]
