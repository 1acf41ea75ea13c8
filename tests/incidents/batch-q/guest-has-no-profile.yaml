description: A release reads a profile that guests do not have.
vendors: [datadog, kubernetes, github, sentry]
services:
  parking-app: {calls: [sessions-svc], endpoints: [POST /park, GET /session], usual: {traffic: 64}}
  sessions-svc: {calls: [parking-db, tariffs], endpoints: [POST /sessions], usual: {traffic: 41}}
  tariffs: {endpoints: [GET /tariff], usual: {traffic: 41}}
  parking-db: {quiet: true, usual: {traffic: 120}}
series:
  - {service: sessions-svc, family: errors, levels: {17m: 0.01, 14m: 7.5}}
  - {service: parking-app, family: errors, levels: {17m: 0.03, 14m: 7.5}}
errors:
  - service: sessions-svc
    type: NullPointerException
    message: 'Cannot invoke "park.Profile.hasPermit()" because the return value of "park.Driver.profile()" is null'
    endpoint: POST /sessions
    users: 1320
    frames:
      - {path: src/main/java/park/SessionController.java, line: 47, function: start}
      - {path: src/main/java/park/Pricing.java, line: 3, function: price}
    bursts: [{count: 370, since: 16m}]
  - service: tariffs
    type: TimeoutException
    message: "council feed did not answer in 2000 ms, serving the cached tariff"
    endpoint: GET /tariff
    users: 1
    frames: [{path: src/main/java/tariff/Feed.java, line: 66, function: refresh}]
    bursts: [{count: 90, since: 14h}]
commits:
  sessions-svc:
    - ago: 6d
      author: jorun
      message: Price sessions
      version: 9.8.3
      deployed: 5d
      files:
        src/main/java/park/Pricing.java: |
          class Pricing {
            Money price(Driver driver, Tariff tariff) {
              return tariff.hourly();
            }
          }
    - ago: 48m
      author: wilmot
      message: Let permit holders park free
      pull_request: 1245
      version: 9.9.0
      deployed: 17m
      files:
        src/main/java/park/Pricing.java: |
          class Pricing {
            Money price(Driver driver, Tariff tariff) {
              if (driver.profile().hasPermit()) return Money.ZERO;
              return tariff.hourly();
            }
          }
changes:
  - {service: tariffs, ago: 20m, kind: config, author: rhona, title: "zone-14 evening rate: 1.20 to 1.40"}
workloads:
  sessions-svc:
    namespace: parking
    replicas: 4
    revisions:
      - {ago: 5d, image: "registry.example.com/sessions-svc:9.8.3"}
      - {ago: 17m, image: "registry.example.com/sessions-svc:9.9.0"}
monitors:
  - {title: Drivers cannot start parking, service: parking-app, family: errors, threshold: 3, fired: 10m}
expected:
  cause: sessions-svc 9.9.0 dereferences a null profile.
  service: sessions-svc
  mentions: [[9.9.0, "#1245"]]
  innocent: [zone-14]
