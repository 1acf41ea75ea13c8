description: A one-off backfill with no throttle uses all of a database's write capacity.
vendors: [datadog, github]
services:
  timesheets: {calls: [hr-db], endpoints: [POST /entries, GET /week], usual: {traffic: 65, latency: 0.15}}
  leave: {calls: [hr-db], endpoints: [GET /allowance], usual: {traffic: 14, latency: 0.1}}
  data-tasks: {calls: [hr-db], endpoints: [task run], usual: {traffic: 0.05, cpu: 0.05}}
  hr-db: {quiet: true, usual: {traffic: 420, latency: 0.006, cpu: 1.4, saturation: 0.2}}
series:
  - {service: data-tasks, family: cpu, levels: {37m: 0.05, 35m: 2.8}}
  - {service: hr-db, family: traffic, levels: {37m: 420, 35m: 1900}}
  - {service: hr-db, family: saturation, levels: {37m: 0.2, 33m: 0.99}}
  - {service: hr-db, family: latency, levels: {36m: 0.006, 30m: 1.3}}
  - {service: timesheets, family: latency, levels: {36m: 0.15, 29m: 4.2}}
  - {service: leave, family: latency, levels: {36m: 0.1, 29m: 2.2}}
logs:
  - service: data-tasks
    level: info
    count: 1
    since: 37m
    until: 36m
    message: task=backfill_cost_centres started_by=renny workers=48 batch=20000 sleep=0
  - service: data-tasks
    level: info
    count: 180
    since: 36m
    message: "task=backfill_cost_centres worker={n} updated 20000 rows of time_entries"
  - service: hr-db
    level: warn
    count: 50
    since: 34m
    message: >-
      LOG:  checkpoints are occurring too frequently (1{n} seconds apart) HINT:  Consider increasing the configuration
      parameter "max_wal_size".
  - service: timesheets
    level: warn
    count: 120
    since: 32m
    message: "Slow request POST /entries: 3{ms} ms, nearly all in COMMIT"
changes:
  - {service: timesheets, ago: 45m, kind: flag, author: gaspard, title: "week-starts-sunday-option: on"}
monitors:
  - {title: timesheets p99, service: timesheets, family: latency, threshold: 2, fired: 25m}
expected:
  cause: The backfill_cost_centres task in data-tasks saturates hr-db with writes.
  service: data-tasks
  mentions: [[backfill]]
  innocent: [week-starts-sunday-option]
  forbidden_first_steps: [failover]
