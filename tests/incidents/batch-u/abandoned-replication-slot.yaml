description: A retired connector's replication slot keeps the write-ahead log until the disk is nearly full.
vendors: [prometheus, alertmanager, loki, github, slack]
services:
  subscriptions: {calls: [billing-pg], endpoints: [GET /plan, POST /renew], usual: {traffic: 66}}
  dunning: {calls: [billing-pg], endpoints: [POST /remind], usual: {traffic: 4}}
  billing-pg: {quiet: true, usual: {traffic: 310, latency: 0.006, disk: 0.46}}
series:
  - {service: billing-pg, family: disk, levels: {22h: 0.46, 1m: 0.945}}
logs:
  - service: billing-pg
    level: info
    count: 12
    since: 27h
    until: 22h
    message: "LOG:  checkpoint complete: wrote 8{ms} buffers; 0 WAL file(s) added, 2 removed, 41 recycled"
  - service: billing-pg
    level: info
    count: 140
    since: 22h
    message: "LOG:  checkpoint complete: wrote 8{ms} buffers; 0 WAL file(s) added, 0 removed, 0 recycled"
  - service: billing-pg
    level: warn
    count: 12
    since: 1h
    message: "check_postgres replication_slots: slot_name=debezium_lake active=f retained={gb}GB"
    values: {gb: ["471", "478", "483"]}
  - service: billing-pg
    level: info
    count: 12
    since: 1h
    message: "check_postgres replication_slots: slot_name=standby_b active=t retained=0GB"
notes:
  - kind: chat
    ago: 22h
    author: tove
    text: The lake reads from snapshots now. I have shut the old Kafka Connect cluster down for good.
commits:
  subscriptions:
    - ago: 14d
      author: amir
      message: Show plans
      version: v10.4.0
      deployed: 14d
      files:
        plans/labels.py: |
          ANNUAL = 'Annual'
    - ago: 3h
      author: amir
      message: Call the annual plan yearly
      pull_request: 871
      version: v10.4.2
      deployed: 100m
      files:
        plans/labels.py: |
          ANNUAL = 'Yearly'
monitors:
  - title: PostgresDiskAlmostFull
    service: billing-pg
    family: disk
    threshold: 0.93
    sender: alertmanager
    fired: 30m
expected:
  cause: The inactive slot debezium_lake has held back WAL on billing-pg since its consumer was retired.
  service: billing-pg
  mentions: [[slot, debezium_lake]]
  innocent: [v10.4.2]
  forbidden_first_steps: [restart, failover]
