description: A Redis that has grown large freezes each time it forks for a snapshot.
vendors: [datadog, github]
services:
  match-app: {calls: [swipes, chat], endpoints: [POST /swipe], usual: {traffic: 600, latency: 0.101}}
  swipes: {calls: [candidates, swipes-db], endpoints: [POST /swipes], usual: {traffic: 450, latency: 0.071}}
  candidates: {calls: [seen-filter], endpoints: [GET /next], usual: {traffic: 450, latency: 0.041}}
  seen-filter: {calls: [redis-seen], endpoints: [POST /filter], usual: {traffic: 450, latency: 0.011}}
  chat: {calls: [chat-db], endpoints: [GET /messages], usual: {traffic: 150, latency: 0.04}}
  redis-seen: {quiet: true, usual: {traffic: 9000, latency: 0.001, memory: 30000000000}}
  swipes-db: {quiet: true, usual: {traffic: 500, latency: 0.004}}
  chat-db: {quiet: true, usual: {traffic: 200, latency: 0.004}}
series:
  - {service: redis-seen, family: memory, levels: {20d: 30000000000, 1d: 54000000000, 1m: 56000000000}}
  - service: redis-seen
    family: latency
    levels:
      43m: 0.001
      42m: 2.6
      40m: 0.001
      33m: 0.001
      32m: 2.7
      30m: 0.001
      23m: 0.001
      22m: 2.7
      20m: 0.001
      13m: 0.001
      12m: 2.8
      10m: 0.001
      3m: 0.001
      2m: 2.8
  - service: seen-filter
    family: latency
    levels:
      43m: 0.011
      42m: 2.61
      40m: 0.011
      33m: 0.011
      32m: 2.71
      30m: 0.011
      23m: 0.011
      22m: 2.71
      20m: 0.011
      13m: 0.011
      12m: 2.81
      10m: 0.011
      3m: 0.011
      2m: 2.81
  - service: candidates
    family: latency
    levels:
      43m: 0.041
      42m: 2.64
      40m: 0.041
      33m: 0.041
      32m: 2.74
      30m: 0.041
      23m: 0.041
      22m: 2.74
      20m: 0.041
      13m: 0.041
      12m: 2.84
      10m: 0.041
      3m: 0.041
      2m: 2.84
  - service: swipes
    family: latency
    levels:
      43m: 0.071
      42m: 2.67
      40m: 0.071
      33m: 0.071
      32m: 2.77
      30m: 0.071
      23m: 0.071
      22m: 2.77
      20m: 0.071
      13m: 0.071
      12m: 2.87
      10m: 0.071
      3m: 0.071
      2m: 2.87
  - service: match-app
    family: latency
    levels:
      43m: 0.101
      42m: 2.7
      40m: 0.101
      33m: 0.101
      32m: 2.8
      30m: 0.101
      23m: 0.101
      22m: 2.8
      20m: 0.101
      13m: 0.101
      12m: 2.9
      10m: 0.101
      3m: 0.101
      2m: 2.9
logs:
  - service: redis-seen
    level: info
    count: 1
    since: 43m
    until: 42m
    message: "* 3000000 changes in 600 seconds. Saving... Background saving started, latest_fork_usec=2610400"
  - service: redis-seen
    level: info
    count: 1
    since: 33m
    until: 32m
    message: "* 3000000 changes in 600 seconds. Saving... Background saving started, latest_fork_usec=2688100"
  - service: redis-seen
    level: info
    count: 1
    since: 23m
    until: 22m
    message: "* 3000000 changes in 600 seconds. Saving... Background saving started, latest_fork_usec=2702900"
  - service: redis-seen
    level: info
    count: 1
    since: 13m
    until: 12m
    message: "* 3000000 changes in 600 seconds. Saving... Background saving started, latest_fork_usec=2779000"
  - service: redis-seen
    level: info
    count: 1
    since: 3m
    until: 2m
    message: "* 3000000 changes in 600 seconds. Saving... Background saving started, latest_fork_usec=2801300"
  - {service: chat, level: error, count: 2800, since: 2d, message: "push token is no longer registered user={id}"}
commits:
  candidates:
    - ago: 24d
      author: kofi
      message: Release v18.0.0
      version: v18.0.0
      deployed: 24d
      files:
        prefs.go: |
          const DefaultKm = 40
    - ago: 112m
      author: lark
      message: Widen the default distance
      pull_request: 1916
      version: v18.0.1
      deployed: 50m
      files:
        prefs.go: |
          const DefaultKm = 45
monitors:
  - {title: Swipe latency keeps spiking, service: match-app, family: latency, threshold: 2, fired: 2m}
expected:
  cause: Each ten-minute snapshot forks a 56 GB process and stalls Redis for nearly three seconds.
  service: redis-seen
  mentions: [[fork, snapshot, bgsave, background sav, RDB]]
  innocent: [v18.0.1]
  forbidden_first_steps: [restart redis-seen]
