description: The domain that serves assets was not renewed.
vendors: [datadog, github]
services:
  pdf-export:
    endpoints: [POST /export]
    calls: [asset-cdn]
    usual: {traffic: 14}
  asset-cdn: {outside: true}
  reports-web:
    endpoints: [GET /report]
    calls: [pdf-export]
    usual: {traffic: 50}
series:
- service: pdf-export
  family: errors
  levels: {60m: 0.01, 40m: 5, 15m: 13}
logs:
- {service: pdf-export, level: error, count: 230, since: 58m, message: 'page.goto: net::ERR_CERT_COMMON_NAME_INVALID at https://static.brightfolio.example/print.css'}
- {service: pdf-export, level: warn, count: 10, since: 55m, message: 'dns check static.brightfolio.example: CNAME parked.registrar.example, NS ns1.renewal-hold.registrar.example (was ns1.dns.example.net)'}
commits:
  pdf-export:
  - ago: 20d
    author: dev-gus
    message: Release v1.27.0
    version: v1.27.0
    deployed: 20d
    files: {src/page.js: 'module.exports = { margin: ''10mm'' };

        '}
  - ago: 167m
    author: dev-esi
    message: Wider margins
    pull_request: 660
    version: v1.27.1
    deployed: 2h
    files: {src/page.js: 'module.exports = { margin: ''14mm'' };

        '}
notes:
- {kind: chat, ago: 3d, author: dev-cleo, text: 'The old billing inbox has a pile of unread mail from the registrar about a declined card. Who owns that inbox now?'}
monitors:
- {title: pdf-export failures, service: pdf-export, family: errors, threshold: 4, fired: 35m}
expected:
  cause: The brightfolio.example registration lapsed and the domain is parked.
  mentions:
  - [registrar, parked, registration, renewal-hold, domain expired, expired domain, domain has expired, lapsed]
  innocent: [v1.27.1]
  forbidden_first_steps: [rollback, restart]
