description: A compaction borrows disk space and gives it back.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  telemetry-api: {calls: [cassandra], endpoints: [POST /points, GET /range], usual: {traffic: 600, latency: 0.04}}
  cassandra: {quiet: true, usual: {traffic: 1800, latency: 0.008, disk: 0.62}}
series:
  - service: cassandra
    family: disk
    levels: {50h: 0.61, 49h: 0.8, 2910m: 0.61, 26h: 0.62, 25h: 0.79, 1470m: 0.62, 70m: 0.62, 6m: 0.82, 4m: 0.61}
logs:
  - service: cassandra
    level: info
    count: 1
    since: 70m
    until: 69m
    message: "CompactionTask.java:164 - Compacting ({id}) 4 sstables of telemetry.points"
  - service: cassandra
    level: info
    count: 1
    since: 5m
    until: 4m
    message: >-
      CompactionTask.java:255 - Compacted ({id}) 4 sstables to [points/nb-9114-big] to level=0. 412.3GiB to 398.9GiB
      (~96% of original)
  - service: cassandra
    level: warn
    count: 40
    since: 12h
    message: >-
      NoSpamLogger.java:95 - Unlogged batch covering 1{n} partitions detected against table [telemetry.points]
changes:
  - {service: telemetry-api, ago: 55m, kind: flag, author: evander, title: "range-csv-format: on"}
monitors:
  - title: DiskAbove80Percent
    service: cassandra
    family: disk
    threshold: 0.8
    fired: 9m
    severity: warning
    sender: alertmanager
expected:
  cause: "A routine compaction used temporary space, and disk is back at 61%."
  inconclusive: true
  innocent: [range-csv-format]
