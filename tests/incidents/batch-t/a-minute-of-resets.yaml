description: "A handful of requests fail for a minute, and it has been quiet since."
follow_up: "what should I do?"
vendors: [datadog, sentry, github]
services:
  library-web: {calls: [loans, catalogue], endpoints: [GET /account, GET /books], usual: {traffic: 130}}
  loans: {calls: [loans-db], endpoints: [GET /loans], usual: {traffic: 55}}
  catalogue: {endpoints: [GET /titles], usual: {traffic: 85}}
  loans-db: {quiet: true, usual: {traffic: 90, latency: 0.004}}
series:
  - {service: library-web, family: errors, levels: {19m: 0.08, 18m: 0.6, 17m: 0.08}}
errors:
  - service: library-web
    type: "Faraday::ConnectionFailed"
    message: Connection reset by peer
    endpoint: GET /account
    users: 14
    frames: [{path: app/clients/http.rb, line: 17, function: get}]
    bursts: [{count: 60, since: 3d, until: 1h}, {count: 9, since: 19m, until: 17m}]
changes:
  - {service: catalogue, ago: 3h, kind: flag, author: thandi, title: "large-print-filter: on"}
earlier:
  - ago: 9d
    title: library-web errors above 0.5/s
    service: library-web
    cause: Cleared by itself within two minutes; nothing was found.
monitors:
  - title: library-web errors above 0.5/s
    service: library-web
    family: errors
    threshold: 0.5
    fired: 18m
    resolved: 15m
expected:
  cause: "A one-minute blip of an old, rare error, under half a percent of requests, that cleared alone."
  inconclusive: true
