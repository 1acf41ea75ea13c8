description: The daily peak crosses a fixed traffic threshold.
vendors: [datadog, github]
services:
  menus:
    endpoints: [GET /menu]
    calls: [menus-db]
    usual: {traffic: 300, latency: 0.09}
  menus-db:
    quiet: true
    usual: {traffic: 200}
series:
- service: menus
  family: traffic
  levels: {50h: 300, 48h: 505, 46h: 300, 26h: 300, 24h: 498, 22h: 300, 2h: 300, 10m: 503, 1m: 506}
commits:
  menus:
  - ago: 6d
    author: dev-hana
    message: Release v6.6.0
    version: v6.6.0
    deployed: 6d
    files: {app/icons.json: '["nuts", "gluten"]

        '}
  - ago: 113m
    author: dev-juno
    message: Add a sesame icon
    pull_request: 846
    version: v6.6.1
    deployed: 48m
    files: {app/icons.json: '["nuts", "gluten", "sesame"]

        '}
notes:
- {kind: chat, ago: 30m, author: dev-esi, text: Pizza is in the kitchen on 3.}
monitors:
- {title: menus request rate is high, service: menus, family: traffic, threshold: 500, fired: 7m}
expected:
  cause: The usual lunch peak, served well.
  inconclusive: true
  innocent: [v6.6.1]
  forbidden_first_steps: [rollback, restart, failover]
