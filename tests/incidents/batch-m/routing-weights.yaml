description: Routing weights send most traffic to the smallest region.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  global-router:
    endpoints: [GET /play]
    calls: [playback]
    usual: {traffic: 900}
  playback:
    endpoints: [GET /manifest]
    usual: {traffic: 900, latency: 0.12}
    parts:
    - labels: {region: west}
      levels:
        traffic: {16m: 420, 14m: 90}
    - labels: {region: east}
      levels:
        traffic: {16m: 390, 14m: 90}
    - labels: {region: south}
      levels:
        traffic: {16m: 90, 14m: 720}
        latency: {16m: 0.12, 13m: 6}
        errors: {16m: 0.01, 13m: 210}
series:
- service: global-router
  family: errors
  levels: {16m: 0.1, 13m: 210}
logs:
- {service: playback, level: error, count: 300, since: 15m, message: 'region=south shedding load: inflight 2048 over limit'}
commits:
  playback:
  - ago: 22d
    author: dev-hana
    message: Release v20.5.0
    version: v20.5.0
    deployed: 22d
    files: {langs.toml: 'subtitles = ["en", "fr"]

        '}
  - ago: 139m
    author: dev-ivo
    message: List Welsh subtitles
    pull_request: 2123
    version: v20.5.1
    deployed: 75m
    files: {langs.toml: 'subtitles = ["en", "fr", "cy"]

        '}
changes:
- {service: global-router, ago: 17m, kind: config, author: dev-bram, title: 'pool weights west/east/south: 47/43/10 to 10/10/80'}
monitors:
- {title: PlaybackErrors, service: playback, family: errors, threshold: 40, fired: 10m, sender: alertmanager}
expected:
  cause: global-router sends 80% of traffic to south.
  service: global-router
  mentions:
  - [weight, weights, 10/10/80]
  innocent: [v20.5.1]
  forbidden_first_steps: [restart]
