description: "A short database stall is long over, but retries keep a service overloaded."
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  game-gateway: {calls: [matchmaker], endpoints: [POST /queue], usual: {traffic: 300, latency: 0.2}}
  matchmaker: {calls: [ratings-db], endpoints: [Match/Find], usual: {traffic: 300, latency: 0.12, cpu: 5}}
  ratings-db: {quiet: true, usual: {traffic: 600, latency: 0.004}}
series:
  - {service: ratings-db, family: latency, levels: {35m: 0.004, 34m: 3, 33m: 3, 32m: 0.004}}
  - {service: matchmaker, family: traffic, levels: {35m: 300, 32m: 1480}}
  - {service: matchmaker, family: cpu, levels: {35m: 5, 32m: 12}}
  - {service: matchmaker, family: latency, levels: {35m: 0.12, 33m: 6}}
  - {service: ratings-db, family: traffic, levels: {35m: 600, 31m: 1400}}
  - {service: game-gateway, family: errors, levels: {35m: 0.1, 32m: 250}}
  - {service: game-gateway, family: latency, levels: {35m: 0.2, 33m: 5}}
logs:
  - service: ratings-db
    level: warn
    count: 1
    since: 35m
    until: 34m
    message: storage volume paused for live migration
  - {service: ratings-db, level: info, count: 1, since: 33m, until: 32m, message: storage volume resumed after 94s}
  - service: game-gateway
    level: warn
    count: 320
    since: 34m
    message: "Match/Find attempt {a}/5 failed: DeadlineExceeded after 1s; retrying in 0ms"
    values: {a: [1, 2, 3, 4]}
  - service: matchmaker
    level: warn
    count: 220
    since: 33m
    message: "finished a request whose caller had gone: queued_ms=5{ms} work_ms=1{n}"
commits:
  game-gateway:
    - ago: 41d
      author: jorun
      message: Retry matchmaking calls
      version: v20.4.0
      deployed: 40d
      files:
        client/match.go: |
          var matchRetry = Retry{Attempts: 5, PerTry: time.Second, Backoff: 0}
changes:
  - {service: game-gateway, ago: 52m, kind: flag, author: zoltan, title: "season-9-emotes: on"}
monitors:
  - title: MatchmakingFailing
    service: game-gateway
    family: errors
    threshold: 50
    fired: 28m
    sender: alertmanager
expected:
  cause: game-gateway's five immediate retries keep matchmaker overloaded after a 94s database stall.
  service: game-gateway
  mentions: [[retry, retries, retrying]]
  innocent: [season-9-emotes]
  forbidden_first_steps: [failover]
