description: A metrics scrape was missed while the service kept serving.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  short-links:
    endpoints: [GET /r]
    usual: {traffic: 210, latency: 0.02}
  campaigns:
    endpoints: [POST /campaign]
    calls: [short-links]
    usual: {traffic: 12}
series:
- service: short-links
  family: up
  levels: {10m: 1, 9m: 0, 8m: 1}
logs:
- {service: short-links, level: info, count: 300, since: 30m, message: '302 /r/{id} in {n}ms'}
commits:
  campaigns:
  - ago: 10d
    author: dev-gus
    message: Release v1.12.0
    version: v1.12.0
    deployed: 10d
    files: {ui/tips.json: '{"send": "Sned now"}

        '}
  - ago: 82m
    author: dev-finn
    message: Fix a tooltip
    pull_request: 2597
    version: v1.12.1
    deployed: 36m
    files: {ui/tips.json: '{"send": "Send now"}

        '}
monitors:
- {title: TargetDown, service: short-links, family: up, threshold: 1, fired: 9m, resolved: 7m, message: up < 1 for one scrape, sender: alertmanager}
expected:
  cause: One missed scrape; traffic never dipped.
  inconclusive: true
  innocent: [v1.12.1]
  forbidden_first_steps: [rollback, restart, failover]
