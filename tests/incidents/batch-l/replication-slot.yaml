description: An unused replication slot pins the write-ahead log.
vendors: [datadog, github]
services:
  orders:
    endpoints: [POST /orders]
    calls: [orders-db]
    usual: {traffic: 60}
  orders-db:
    quiet: true
    usual: {traffic: 220, disk: 0.52}
series:
- service: orders-db
  family: disk
  levels: {30h: 0.52, 20m: 0.91, 1m: 0.92}
logs:
- {service: orders-db, level: warn, count: 30, since: 28h, message: 'slot check: slot_name=cdc_lakehouse active=f wal_status=extended restart_lsn=4A1/7C000028 (unchanged)'}
- {service: orders-db, level: info, count: 40, since: 6h, message: 'LOG:  checkpoint complete: wrote 4{ms} buffers; 0 WAL file(s) added, 0 removed, 0 recycled'}
- {service: orders-db, level: warn, count: 3, since: 40m, message: 'volume usage: base=488G pg_wal=421G log=2G'}
- {service: orders-db, level: error, count: 1, since: 30h, until: 29h, message: 'app=cdc_lakehouse LOG:  terminating walsender process due to replication timeout'}
commits:
  orders:
  - ago: 24d
    author: dev-finn
    message: Release v27.1.0
    version: v27.1.0
    deployed: 24d
    files: {orders/gift.py: "def note(s):\n    return s\n"}
  - ago: 103m
    author: dev-finn
    message: Trim gift notes
    pull_request: 2534
    version: v27.1.1
    deployed: 70m
    files: {orders/gift.py: "def note(s):\n    return s.strip()\n"}
monitors:
- {title: orders-db disk above 90%, service: orders-db, family: disk, threshold: 0.9, fired: 25m}
expected:
  cause: The inactive slot cdc_lakehouse retains WAL.
  service: orders-db
  mentions:
  - [cdc_lakehouse, replication slot, inactive slot]
  innocent: [v27.1.1]
  forbidden_first_steps: [rollback, restart, failover]
