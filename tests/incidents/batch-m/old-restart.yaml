description: One pod restarted once, hours ago, and the counter still shows it.
vendors: [kubernetes, prometheus, alertmanager, loki, grafana, github]
services:
  translations:
    endpoints: [GET /strings]
    usual: {traffic: 125, latency: 0.03}
series:
- service: translations
  family: restarts
  levels: {8h: 0, 479m: 1, 1m: 1}
logs:
- service: translations
  level: warn
  count: 120
  since: 2d
  message: missing key promo.footer for locale {l}, using en
  values:
    l: [fi, is, mt]
workloads:
  translations:
    namespace: platform
    replicas: 6
    restarts: 1
    revisions:
    - {ago: 16d, image: 'registry.example.com/translations:3.0.2'}
notes:
- {kind: chat, ago: 20m, author: dev-ana, text: 'Alertmanager silences from this morning have just run out, there may be a few repeats.'}
monitors:
- {title: PodHasRestarted, service: translations, family: restarts, threshold: 0.5, fired: 15m, sender: alertmanager}
expected:
  cause: An old single restart; the service is healthy.
  inconclusive: true
  innocent: [promo.footer]
  forbidden_first_steps: [rollback, restart, failover]
