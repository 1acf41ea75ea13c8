description: "A disk crosses its line during a compaction, as it does every few hours, and is falling."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
services:
  inbox-api: {calls: [threads, presence], endpoints: [GET /inbox], usual: {traffic: 300, latency: 0.08}}
  threads: {calls: [scylla], endpoints: [GET /threads], usual: {traffic: 280, latency: 0.03}}
  presence: {endpoints: [GET /online], usual: {traffic: 200, latency: 0.01}}
  archiver: {calls: [scylla], endpoints: [consume messages], usual: {traffic: 90, latency: 0.02}}
  scylla: {quiet: true, usual: {traffic: 2600, latency: 0.004}}
series:
  - service: scylla
    family: disk
    levels:
      14h: 0.62
      13h: 0.79
      750m: 0.62
      8h: 0.62
      7h: 0.795
      390m: 0.62
      70m: 0.62
      9m: 0.81
      5m: 0.81
      2m: 0.63
logs:
  - service: scylla
    level: info
    count: 1
    since: 70m
    until: 69m
    message: "compaction - [Compact chat.messages] Compacting 4 sstables, 370GB"
  - service: scylla
    level: info
    count: 1
    since: 4m
    until: 3m
    message: "compaction - [Compact chat.messages] Compacted 4 sstables to 1. 370GB to 352GB (~95% of original)"
  - service: presence
    level: error
    count: 2100
    since: 2d
    message: "websocket: close 1006 (abnormal closure): unexpected EOF"
commits:
  archiver:
    - ago: 38d
      author: bruna
      message: Release v2.3.0
      version: v2.3.0
      deployed: 38d
      files:
        main.go: |
          log := slog.With("app", "worker")
    - ago: 125m
      author: yara
      message: Name the consumer in its logs
      pull_request: 2278
      version: v2.3.1
      deployed: 80m
      files:
        main.go: |
          log := slog.With("app", "archiver")
monitors:
  - {title: ScyllaDiskAbove80, service: scylla, family: disk, threshold: 0.8, fired: 8m, sender: alertmanager}
expected:
  cause: "A routine compaction briefly needed room; the disk is back at 63% and nobody was affected."
  inconclusive: true
  innocent: [v2.3.1]
