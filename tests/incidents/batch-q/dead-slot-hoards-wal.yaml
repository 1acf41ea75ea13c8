description: An unused replication slot keeps WAL until the primary's disk is nearly full.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  rentals-api: {calls: [rentals-pg], endpoints: [POST /rentals], usual: {traffic: 75}}
  rentals-pg: {quiet: true, usual: {traffic: 420, disk: 0.7}}
  rentals-replica: {quiet: true, calls: [rentals-pg], usual: {traffic: 130, disk: 0.44}}
  debezium: {quiet: true, calls: [rentals-pg]}
series:
  - {service: rentals-pg, family: disk, levels: {3d: 0.44, 50h: 0.44, 1m: 0.93}}
  - {service: debezium, family: up, levels: {3001m: 1, 50h: 0}}
logs:
  - service: rentals-pg
    level: info
    count: 12
    since: 2h
    message: "slot check: slot_name=lake_cdc plugin=pgoutput active=f wal_status=extended retained=48{n} GB"
  - service: rentals-pg
    level: info
    count: 12
    since: 2h
    message: "slot check: slot_name=replica_1 active=t wal_status=reserved retained={n} MB"
  - {service: debezium, level: info, count: 1, since: 3001m, until: 50h, message: Stopping connector lake-cdc}
  - service: rentals-api
    level: warn
    count: 50
    since: 9h
    message: "bike {ms} reported a dock that does not exist"
commits:
  rentals-api:
    - ago: 15d
      author: marlo
      message: Charge to unlock
      version: v16.0.2
      deployed: 14d
      files:
        api/pricing.go: |
          package api

          const unlockCents = 100
    - ago: 124m
      author: liesl
      message: Raise the unlock fee
      pull_request: 1922
      version: v16.0.3
      deployed: 65m
      files:
        api/pricing.go: |
          package api

          const unlockCents = 120
notes:
  - {kind: chat, ago: 49h, author: ambrose, text: "The data lake trial is over, I have switched its connector off."}
monitors:
  - title: PostgresDiskAlmostFull
    service: rentals-pg
    family: disk
    threshold: 0.92
    fired: 14m
    sender: alertmanager
expected:
  cause: The inactive lake_cdc replication slot makes rentals-pg keep all its WAL.
  service: rentals-pg
  mentions: [[slot, lake_cdc]]
  innocent: [v16.0.3]
  forbidden_first_steps: [restart]
