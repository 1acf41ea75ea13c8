description: A default-deny policy in front of a shared cache forgets one client.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  leaderboard:
    endpoints: [GET /top]
    calls: [shared-memcached]
    usual: {traffic: 140, latency: 0.04}
  matchmaker:
    endpoints: [POST /match]
    calls: [shared-memcached]
    usual: {traffic: 70}
  shared-memcached:
    quiet: true
    usual: {traffic: 900, latency: 0.001}
series:
- service: leaderboard
  family: errors
  levels: {12m: 0.03, 11m: 135}
- service: leaderboard
  family: latency
  levels: {12m: 0.04, 11m: 3}
- service: shared-memcached
  family: traffic
  levels: {12m: 900, 11m: 380}
logs:
- {service: leaderboard, level: error, count: 320, since: 12m, message: 'memcache: connect timeout to 10.44.0.30:11211 (from namespace games-ranking)'}
commits:
  matchmaker:
  - ago: 14d
    author: dev-gus
    message: Release v8.0.0
    version: v8.0.0
    deployed: 14d
    files: {maps.go: 'var Maps = []string{"dunes", "tbd"}

        '}
  - ago: 62m
    author: dev-esi
    message: Name the new map
    pull_request: 540
    version: v8.0.1
    deployed: 30m
    files: {maps.go: 'var Maps = []string{"dunes", "glacier"}

        '}
changes:
- {service: shared-memcached, ago: 13m, kind: config, author: dev-esi, title: 'NetworkPolicy cache-ingress: default deny, allow namespace games-core'}
- {service: leaderboard, ago: 21m, kind: flag, author: dev-bram, title: 'season-9-crest: turned on'}
monitors:
- {title: LeaderboardErrors, service: leaderboard, family: errors, threshold: 20, fired: 7m, sender: alertmanager}
expected:
  cause: The cache-ingress policy shuts out games-ranking.
  service: shared-memcached
  mentions:
  - [NetworkPolicy, network policy, cache-ingress, default deny, default-deny]
  innocent: [season-9-crest, v8.0.1]
  forbidden_first_steps: [scale up]
