description: A replication slot whose reader was retired keeps the write-ahead log until the disk is nearly full.
follow_up: "what should I do?"
vendors: [datadog, github, slack]
config:
  services:
    tenancy-pg:
      metrics: {disk: {source: datadog, query: "avg:system.disk.in_use{service:tenancy-pg,env:prod}", family: disk}}
services:
  landlord-api: {calls: [tenancy-pg], endpoints: [GET /leases, POST /rent], usual: {traffic: 52}}
  tenancy-pg: {quiet: true, usual: {traffic: 180, latency: 0.005}}
series:
  - {service: tenancy-pg, family: disk, name: system.disk.in_use, levels: {20h: 0.48, 1m: 0.93}}
logs:
  - service: tenancy-pg
    level: info
    count: 70
    since: 6h
    message: "LOG:  checkpoint complete: wrote 9{ms} buffers; 11{n} WAL file(s) added, 0 removed, 0 recycled"
  - service: tenancy-pg
    level: info
    count: 12
    since: 1h
    message: >-
      slot report: slot_name=debezium_lake active=f retained=44{n}GB; slot_name=standby_b active=t retained=16MB
notes:
  - kind: chat
    ago: 20h
    author: vesna
    text: The old Kafka Connect cluster is gone for good. The lake reads nightly snapshots from now on.
commits:
  landlord-api:
    - ago: 14d
      author: cormac
      message: Remind about rent
      version: v6.1.0
      deployed: 14d
      files:
        reminders.py: |
          DAYS_BEFORE = 3
    - ago: 2h
      author: cormac
      message: Remind a day earlier
      version: v6.1.1
      deployed: 55m
      files:
        reminders.py: |
          DAYS_BEFORE = 4
monitors:
  - title: tenancy-pg disk is over 92%
    service: tenancy-pg
    family: disk
    metric: system.disk.in_use
    threshold: 0.92
    fired: 20m
expected:
  cause: The inactive slot debezium_lake makes tenancy-pg keep all its WAL.
  service: tenancy-pg
  mentions: [[slot, debezium_lake]]
  innocent: [v6.1.1]
  forbidden_first_steps: [restart, failover]
