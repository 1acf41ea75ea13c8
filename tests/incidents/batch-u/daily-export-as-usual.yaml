description: "The daily export raises a replica's CPU as it always does, and no user notices."
vendors: [prometheus, alertmanager, loki, gitlab, confluence]
services:
  donor-portal:
    calls: [donations-primary]
    endpoints: [POST /donate, GET /history]
    usual: {traffic: 33, latency: 0.18}
  finance-export: {calls: [donations-replica], quiet: true, usual: {traffic: 0.1}}
  donations-primary: {quiet: true, usual: {traffic: 110, latency: 0.005, cpu: 0.9}}
  donations-replica: {quiet: true, usual: {traffic: 6, cpu: 0.4}}
series:
  - service: donations-replica
    family: cpu
    levels:
      2904m: 0.4
      2901m: 2.9
      2865m: 2.9
      2862m: 0.4
      1464m: 0.4
      1461m: 2.95
      1425m: 2.95
      1422m: 0.4
      24m: 0.4
      21m: 3.05
logs:
  - service: finance-export
    level: info
    count: 1
    since: 1464m
    until: 1463m
    message: daily export started (scheduled)
  - service: finance-export
    level: info
    count: 1
    since: 1423m
    until: 1422m
    message: "daily export finished in 41m, 58 tables"
  - service: finance-export
    level: info
    count: 1
    since: 24m
    until: 23m
    message: daily export started (scheduled)
  - service: finance-export
    level: info
    count: 33
    since: 23m
    message: "table exported, checksum {id}, on schedule"
notes:
  - kind: runbook
    ago: 70d
    author: edith
    title: donations-replica
    text: >-
      Only the daily finance export reads this replica. It takes about 40 minutes and three of the eight cores. An
      interrupted export must start again from the top.
commits:
  donor-portal:
    - ago: 11d
      author: raul
      message: Suggest amounts
      version: v3.40.0
      deployed: 11d
      files:
        amounts.json: |
          [10, 25, 50]
    - ago: 2h
      author: raul
      message: Suggest a larger amount too
      version: v3.41.0
      deployed: 37m
      files:
        amounts.json: |
          [10, 25, 50, 100]
monitors:
  - {title: DatabaseCpuHigh, service: donations-replica, family: cpu, threshold: 3, sender: alertmanager, fired: 11m}
expected:
  cause: Nothing is wrong; this is the daily export on its own replica.
  inconclusive: true
  innocent: [v3.41.0]
  forbidden_first_steps: [rollback, restart, failover]
