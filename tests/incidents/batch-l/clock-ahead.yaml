description: One issuer's clock drifts ahead, so its tokens are not yet valid.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  api-gateway:
    endpoints: [GET /v2/me]
    calls: [issuer]
    usual: {traffic: 320}
  issuer:
    endpoints: [POST /token]
    usual: {traffic: 48}
series:
- service: api-gateway
  family: errors
  levels: {70m: 0.1, 40m: 3, 10m: 14}
logs:
- service: api-gateway
  level: error
  count: 230
  since: 65m
  message: 'jwt rejected: token used before issued (nbf is {s}s in the future) minted_by=issuer-c'
  values:
    s: ['33', '38', '41', '47']
- service: api-gateway
  level: info
  count: 200
  since: 2h
  message: jwt accepted minted_by={h}
  values:
    h: [issuer-a, issuer-b, issuer-d]
- {service: issuer, level: warn, count: 14, since: 5h, message: 'host=issuer-c chronyd[611]: Can''t synchronise: no selectable sources'}
commits:
  api-gateway:
  - ago: 21d
    author: dev-juno
    message: Release v4.12.0
    version: v4.12.0
    deployed: 21d
    files: {lua/metrics.lua: 'local help = "jwt checks"

        '}
  - ago: 96m
    author: dev-hana
    message: Name the jwt metrics consistently
    pull_request: 381
    version: v4.12.1
    deployed: 33m
    files: {lua/metrics.lua: 'local help = "JWT checks"

        '}
monitors:
- {title: GatewayAuthErrors, service: api-gateway, family: errors, threshold: 8, fired: 16m, sender: alertmanager}
expected:
  cause: issuer-c's clock is ahead.
  mentions:
  - [issuer-c]
  - [clock, skew, drift, NTP, chrony, chronyd, time sync, synchronise, future]
  innocent: [v4.12.1]
  forbidden_first_steps: [rollback]
