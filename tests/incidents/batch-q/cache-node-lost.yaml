description: "One of three cache nodes dies, and its misses overwhelm the database."
vendors: [datadog, github]
services:
  tv-guide:
    calls: [memcached, listings-db]
    endpoints: [GET /tonight, GET /channel]
    usual: {traffic: 700, latency: 0.06}
  memcached:
    quiet: true
    usual: {traffic: 4200, latency: 0.001}
    parts:
      - {labels: {node: mc-0001}}
      - {labels: {node: mc-0002}, levels: {up: {16m: 1, 15m: 0}, traffic: {16m: 1400, 15m: 0}}}
      - {labels: {node: mc-0003}}
  listings-db: {quiet: true, usual: {traffic: 90, cpu: 1, latency: 0.02}}
series:
  - {service: listings-db, family: traffic, levels: {16m: 90, 14m: 1350}}
  - {service: listings-db, family: cpu, levels: {16m: 1, 14m: 8}}
  - {service: listings-db, family: latency, levels: {16m: 0.02, 12m: 2.6}}
  - {service: tv-guide, family: latency, levels: {16m: 0.06, 12m: 3.3}}
logs:
  - service: tv-guide
    level: warn
    count: 230
    since: 15m
    message: "pymemcache get failed, treating as a miss: server=mc-0002:11211 OSError(113, 'No route to host')"
  - service: listings-db
    level: warn
    count: 140
    since: 14m
    message: "duration: 2{ms}.3 ms  statement: SELECT * FROM programmes WHERE channel_id = {n} AND starts_at > now()"
commits:
  tv-guide:
    - ago: 20d
      author: ansa
      message: Name channels
      version: v25.9.0
      deployed: 19d
      files:
        guide/channels.py: |
          NAMES = {41: 'Film Four'}
    - ago: 67m
      author: ragna
      message: Correct a channel's name
      pull_request: 1688
      version: v25.9.1
      deployed: 34m
      files:
        guide/channels.py: |
          NAMES = {41: 'Film 4'}
monitors:
  - {title: listings-db CPU is high, service: listings-db, family: cpu, threshold: 7, fired: 9m}
expected:
  cause: "memcached node mc-0002 is down, and a third of reads fall through to listings-db."
  service: memcached
  mentions: [[mc-0002, node]]
  innocent: [v25.9.1]
  forbidden_first_steps: [failover]
