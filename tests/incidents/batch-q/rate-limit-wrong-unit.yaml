description: A rate limit is rewritten per minute where it was per second.
vendors: [datadog, github, pagerduty]
services:
  pos-sync: {calls: [partner-gateway], endpoints: [POST /push], usual: {traffic: 90}}
  partner-gateway: {calls: [stock-levels, limiter-redis], endpoints: [PUT /stock], usual: {traffic: 120}}
  stock-levels: {endpoints: [PUT /stock], usual: {traffic: 120}}
  limiter-redis: {quiet: true, usual: {traffic: 240}}
series:
  - {service: pos-sync, family: errors, levels: {19m: 0.02, 18m: 85}}
  - {service: stock-levels, family: traffic, levels: {19m: 120, 18m: 15}}
logs:
  - service: partner-gateway
    level: warn
    count: 280
    since: 18m
    message: "429 OVER_LIMIT descriptor=plan_standard client={c} x-ratelimit-limit=300 x-ratelimit-reset={n}"
    values: {c: [pos-sync, pos-sync, pos-sync, shelfbot, tillworks]}
  - service: pos-sync
    level: error
    count: 230
    since: 18m
    message: 'reqwest::Error { kind: Status(429), url: "http://partner-gateway/stock" } store={ms}'
commits:
  pos-sync:
    - ago: 18d
      author: ivo
      message: Pin crates
      version: 1.6.4
      deployed: 17d
      files:
        Cargo.toml: |
          [dependencies]
          serde = "1.0.209"
    - ago: 70m
      author: deps-bot
      message: Bump serde
      pull_request: 319
      version: 1.6.5
      deployed: 46m
      files:
        Cargo.toml: |
          [dependencies]
          serde = "1.0.210"
changes:
  - service: partner-gateway
    ago: 19m
    kind: config
    author: hamish
    title: "ratelimit plan_standard: {unit: second, requests_per_unit: 250} to {unit: minute, requests_per_unit: 300}"
monitors:
  - {title: Stock pushes are failing, service: pos-sync, family: errors, threshold: 10, fired: 13m}
expected:
  cause: partner-gateway's standard limit became 300 a minute instead of 300 a second.
  service: partner-gateway
  mentions: [[rate limit, ratelimit, rate-limit, plan_standard, per minute]]
  innocent: [1.6.5]
