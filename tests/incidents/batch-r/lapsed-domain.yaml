description: An old domain that one internal address still uses expires and is parked.
vendors: [datadog, github, linear]
services:
  reader-app: {calls: [library, store], endpoints: [GET /book], usual: {traffic: 160, latency: 0.2}}
  library: {calls: [licences, shelf-db], endpoints: [POST /open], usual: {traffic: 110, latency: 0.15}}
  licences: {calls: [key-server], endpoints: [POST /licence], usual: {traffic: 60, latency: 0.08}}
  key-server: {endpoints: [POST /key], usual: {traffic: 60, latency: 0.02}}
  store: {calls: [catalogue], endpoints: [GET /store], usual: {traffic: 50, latency: 0.1}}
  catalogue: {endpoints: [GET /titles], usual: {traffic: 70, latency: 0.04}}
  sync: {calls: [shelf-db], endpoints: [PUT /position], usual: {traffic: 200, latency: 0.02}}
  shelf-db: {quiet: true, usual: {traffic: 420, latency: 0.003}}
series:
  - {service: key-server, family: traffic, levels: {50m: 60, 20m: 2}}
  - {service: licences, family: errors, levels: {50m: 0.02, 20m: 57}}
  - {service: library, family: errors, levels: {50m: 0.04, 20m: 57}}
  - {service: reader-app, family: errors, levels: {50m: 0.05, 20m: 57}}
logs:
  - service: licences
    level: error
    count: 380
    since: 48m
    message: "Post \"https://keys.oldpress.example/key\": dial tcp 203.0.113.200:443: connect: connection refused"
  - service: key-server
    level: info
    count: 20
    since: 4h
    message: "health: listening on 198.51.100.14:443 for keys.oldpress.example"
  - service: key-server
    level: warn
    count: 6
    since: 48m
    message: "dns self-check: keys.oldpress.example A 203.0.113.200, NS ns1.expired-domains.registrar.example"
commits:
  licences:
    - ago: 39d
      author: tilde
      message: Release v3.2.7
      version: v3.2.7
      deployed: 39d
      files:
        limits.go: |
          const MaxDevices = 5
    - ago: 99m
      author: thandi
      message: Allow six devices
      pull_request: 868
      version: v3.2.8
      deployed: 56m
      files:
        limits.go: |
          const MaxDevices = 6
notes:
  - kind: ticket
    ago: 26d
    author: finance-bot
    text: The card ending 0000 was declined for the registrar's renewal of oldpress.example. Its owner has left.
    title: The card ending 0000 was declined for the registrar's renewal of oldpress.example
monitors:
  - {title: Books fail to open, service: reader-app, family: errors, threshold: 25, fired: 33m}
expected:
  cause: "oldpress.example expired, so key-server's name points at the registrar's parking address."
  service: key-server
  mentions: [[domain, registrar, registration], [expir, lapse, renew, parked, parking]]
  innocent: [v3.2.8]
