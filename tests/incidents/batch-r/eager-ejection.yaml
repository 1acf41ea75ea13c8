description: "The mesh ejects a host after one error, so a trickle of old errors empties the pool."
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab, kubernetes]
services:
  tv-gateway: {calls: [home-rows, playback], endpoints: [GET /home], usual: {traffic: 400, latency: 0.2}}
  home-rows: {calls: [artwork, ranker], endpoints: [GET /rows], usual: {traffic: 300, latency: 0.15}}
  playback: {calls: [entitlements, drm], endpoints: [POST /play], usual: {traffic: 100, latency: 0.12}}
  entitlements: {calls: [plans], endpoints: [GET /entitled], usual: {traffic: 110, latency: 0.04}}
  plans: {calls: [plans-db], endpoints: [GET /plan], usual: {traffic: 110, latency: 0.02, cpu: 1.1}}
  artwork: {endpoints: [GET /art], usual: {traffic: 600, latency: 0.01}}
  ranker: {endpoints: [POST /rank], usual: {traffic: 300, latency: 0.08}}
  drm: {endpoints: [POST /license], usual: {traffic: 95, latency: 0.05}}
  plans-db: {quiet: true, usual: {traffic: 120, latency: 0.003}}
series:
  - {service: plans, family: errors, levels: {6h: 0.3, 24m: 0.3, 21m: 0.04}}
  - {service: plans, family: traffic, levels: {24m: 110, 21m: 14}}
  - {service: plans, family: cpu, levels: {24m: 1.1, 21m: 0.2}}
  - {service: entitlements, family: errors, levels: {24m: 0.3, 21m: 96}}
  - {service: playback, family: errors, levels: {24m: 0.3, 21m: 87}}
  - {service: tv-gateway, family: errors, levels: {24m: 0.4, 21m: 87}}
logs:
  - service: plans
    level: error
    count: 4000
    since: 2d
    message: "500 GET /plan: legacy gift plan has no currency account={id}"
  - service: entitlements
    level: error
    count: 380
    since: 23m
    message: "\"GET /plan HTTP/1.1\" 503 UH no_healthy_upstream - \"-\" 0 19 0 - \"{id}\" \"plans:8080\" \"-\""
  - service: playback
    level: error
    count: 300
    since: 23m
    message: "rpc error: code = Unavailable desc = entitlement check failed"
changes:
  - service: plans
    ago: 25m
    kind: config
    author: halvard
    title: "DestinationRule: consecutive5xxErrors 20 to 1, baseEjectionTime 30s to 5m, maxEjectionPercent 10 to 100"
  - {service: tv-gateway, ago: 22m, kind: flag, author: noor, title: "autoplay-trailers: 20% to 50%"}
workloads:
  plans: {namespace: video, replicas: 8, revisions: [{ago: 12d, image: "registry.example.com/plans:5.0.3"}]}
monitors:
  - title: GatewayErrorBudgetBurn
    service: tv-gateway
    family: errors
    threshold: 20
    fired: 16m
    sender: alertmanager
expected:
  cause: >-
    The DestinationRule for plans ejects a pod for five minutes on one 5xx, so the usual trickle ejects all of them.
  service: plans
  mentions: [[eject, outlier, DestinationRule, consecutive5xxErrors]]
  innocent: [autoplay-trailers]
