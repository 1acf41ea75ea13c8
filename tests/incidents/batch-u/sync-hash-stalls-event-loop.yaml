description: "A Node release hashes on the event loop, and every route slows down."
vendors: [datadog, github]
services:
  mobile-bff:
    calls: [accounts-api, offers]
    endpoints: [GET /home, POST /session]
    usual: {traffic: 150, latency: 0.28}
  accounts-api:
    calls: [accounts-pg]
    endpoints: [POST /login, GET /me, GET /preferences]
    usual: {traffic: 130, latency: 0.16, cpu: 1.6}
  offers: {endpoints: [GET /offers], usual: {traffic: 90, latency: 0.07}}
  accounts-pg: {quiet: true, usual: {traffic: 210, latency: 0.004, cpu: 0.7}}
series:
  - {service: accounts-api, family: latency, levels: {34m: 0.16, 30m: 2.6, 15m: 3.1}}
  - {service: accounts-api, family: cpu, levels: {34m: 1.6, 30m: 2.0}}
  - {service: mobile-bff, family: latency, levels: {34m: 0.28, 30m: 2.8, 15m: 3.3}}
logs:
  - service: accounts-api
    level: warn
    count: 120
    since: 33m
    message: '{"level":40,"msg":"event loop delay above 200ms","delayMs":{d},"utilization":0.99}'
    values: {d: ["940", "1310", "1780", "2240"]}
  - {service: offers, level: error, count: 35, since: 11h, message: "campaign {id} has no artwork for locale pt-BR"}
spans:
  - service: mobile-bff
    count: 40
    since: 32m
    resource: GET /home
    seconds: 2.7
    children:
      - service: accounts-api
        resource: GET /me
        seconds: 2.6
        children: [{service: accounts-pg, resource: SELECT accounts, seconds: 0.003}]
      - {service: offers, resource: GET /offers, seconds: 0.04}
commits:
  accounts-api:
    - ago: 16d
      author: tomas
      message: Verify passwords
      version: v11.2.0
      deployed: 16d
      files:
        src/password.js: |
          export function verify(user, password, done) {
            bcrypt.compare(password, user.hash, done);
          }
    - ago: 3h
      author: priya
      message: Remove the last callbacks from login
      pull_request: 1482
      version: v11.3.0
      deployed: 35m
      files:
        src/password.js: |
          export function verify(user, password) {
            return bcrypt.compareSync(password, user.hash);
          }
changes:
  - {service: mobile-bff, ago: 47m, kind: flag, author: wen, title: "greeting-by-first-name: 50% to 100%"}
monitors:
  - {title: mobile-bff p99 is above 2s, service: mobile-bff, family: latency, threshold: 2, fired: 24m}
expected:
  cause: "accounts-api v11.3.0 calls bcrypt.compareSync, which blocks the event loop for all requests."
  service: accounts-api
  mentions: [[v11.3.0, "11.3.0", "#1482", compareSync]]
  innocent: [greeting-by-first-name]
