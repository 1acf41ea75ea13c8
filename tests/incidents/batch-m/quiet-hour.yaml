description: Traffic is a little low in a quiet hour.
vendors: [datadog, github]
services:
  expense-claims:
    endpoints: [POST /claim, GET /claims]
    usual: {traffic: 5, latency: 0.2}
series:
- service: expense-claims
  family: traffic
  levels: {51h: 12, 48h: 4.2, 44h: 4.1, 38h: 15, 27h: 12, 24h: 4.1, 20h: 4.05, 14h: 15, 3h: 12, 15m: 3.95, 1m: 3.9}
commits:
  expense-claims:
  - ago: 13d
    author: dev-cleo
    message: Release v6.12.0
    version: v6.12.0
    deployed: 13d
    files: {Views/Help.cshtml: '<p>Enter a distance.</p>

        '}
  - ago: 314m
    author: dev-hana
    message: Add a mileage example
    pull_request: 574
    version: v6.12.1
    deployed: 5h
    files: {Views/Help.cshtml: '<p>Enter a distance, such as 12 km.</p>

        '}
monitors:
- {title: expense-claims traffic is low, service: expense-claims, family: traffic, threshold: 4, fired: 9m, message: Fewer than 4 requests a second.}
expected:
  cause: The usual evening lull.
  inconclusive: true
  innocent: [v6.12.1]
  forbidden_first_steps: [rollback, restart, failover]
