description: "An old slow leak, which frequent releases used to hide, runs its course during a freeze."
follow_up: "what should I do?"
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  scores-app: {calls: [live-push, fixtures], endpoints: [GET /live], usual: {traffic: 220, latency: 0.12}}
  live-push: {endpoints: [GET /subscribe], usual: {traffic: 130, latency: 0.05, cpu: 0.9, memory: 500_000_000}}
  fixtures: {endpoints: [GET /fixtures], usual: {traffic: 95}}
series:
  - service: live-push
    family: memory
    levels: {13d: 500_000_000, 1d: 3_850_000_000, 40m: 4_120_000_000, 1m: 4_140_000_000}
  - {service: live-push, family: cpu, levels: {45m: 0.9, 20m: 3.4}}
  - {service: live-push, family: latency, levels: {45m: 0.05, 18m: 2.3}}
  - {service: scores-app, family: latency, levels: {45m: 0.12, 18m: 2.5}}
logs:
  - service: live-push
    level: info
    count: 40
    since: 3h
    until: 45m
    message: "runtime goroutines=40{n}{n}12 open_sockets=8{n}04 heap_live=37{n}{n}MiB gc_cpu=0.0{n}"
  - service: live-push
    level: info
    count: 30
    since: 30m
    message: "runtime goroutines=411{n}{n}8 open_sockets=8{n}31 heap_live=389{n}MiB gc_cpu=0.4{n}"
workloads:
  live-push:
    namespace: sport
    replicas: 2
    restarts: 0
    revisions:
      - {ago: 15d, image: "registry.example.com/live-push:2.30.0", limits: {memory: 4Gi}, env: {GOMEMLIMIT: 3900MiB}}
      - {ago: 13d, image: "registry.example.com/live-push:2.30.1", limits: {memory: 4Gi}, env: {GOMEMLIMIT: 3900MiB}}
  fixtures:
    namespace: sport
    revisions:
      - {ago: 20d, image: "registry.example.com/fixtures:5.4.0"}
      - {ago: 62m, image: "registry.example.com/fixtures:5.4.1"}
notes:
  - kind: chat
    ago: 7h
    author: tamsin
    text: Day 13 of the tournament freeze. Only the team-name correction in fixtures is cleared to ship.
monitors:
  - {title: LiveScoresSlow, service: scores-app, family: latency, threshold: 1.5, fired: 20m, sender: alertmanager}
expected:
  cause: live-push has leaked goroutines for 13 days and now collects garbage constantly at its memory limit.
  service: live-push
  mentions: [[leak, memory, goroutine, heap]]
  innocent: [5.4.1]
