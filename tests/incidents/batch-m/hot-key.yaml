description: One suddenly popular item pins a cache shard.
vendors: [datadog, github]
services:
  clips:
    endpoints: [GET /clip]
    calls: [clip-cache]
    usual: {traffic: 800, latency: 0.06}
  clip-cache:
    quiet: true
    usual: {traffic: 2400, latency: 0.001, cpu: 1}
    parts:
    - labels: {shard: s0}
    - labels: {shard: s1}
    - labels: {shard: s2}
      levels:
        traffic: {27m: 600, 20m: 7200}
        cpu: {27m: 0.25, 20m: 1}
        latency: {26m: 0.001, 20m: 0.9}
    - labels: {shard: s3}
series:
- service: clips
  family: traffic
  levels: {27m: 800, 20m: 3000}
- service: clips
  family: latency
  levels: {26m: 0.06, 20m: 2.2}
logs:
- {service: clips, level: info, count: 420, since: 26m, message: 'GET /clip id=zq81kd referer=social.example viewer={id}'}
- {service: clips, level: info, count: 220, since: 2h, message: 'GET /clip id={id} referer=app viewer={id}'}
- {service: clip-cache, level: warn, count: 40, since: 23m, message: 'shard=s2 slowlog GET clip:zq81kd:comments reply_bytes=1840000'}
commits:
  clips:
  - ago: 20d
    author: dev-bram
    message: Release v17.0.0
    version: v17.0.0
    deployed: 20d
    files: {web/player.css: '.mute { opacity: .6; }

        '}
  - ago: 67m
    author: dev-juno
    message: Mute icon contrast
    pull_request: 2023
    version: v17.0.1
    deployed: 43m
    files: {web/player.css: '.mute { opacity: .8; }

        '}
monitors:
- {title: clips p99, service: clips, family: latency, threshold: 1, fired: 17m}
expected:
  cause: Clip zq81kd went viral and is a hot key.
  mentions:
  - [zq81kd, hot key, hot-key, hotkey, viral]
  innocent: [v17.0.1]
  forbidden_first_steps: [rollback]
