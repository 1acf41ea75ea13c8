description: A threshold sits within the normal range.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  tile-server:
    endpoints: [GET /tile]
    usual: {traffic: 420, latency: 0.07, cpu: 2.9}
series:
- service: tile-server
  family: cpu
  levels: {3d: 2.9, 2d: 3.04, 36h: 2.85, 1d: 3.05, 12h: 2.88, 4h: 3.03, 2h: 2.9, 30m: 2.95, 10m: 3.04, 1m: 3.02}
changes:
- {service: tile-server, ago: 2h, kind: flag, author: dev-dov, title: 'legend-footnote: turned on'}
notes:
- {kind: chat, ago: 2d, author: dev-dov, text: The tile CPU alert went off again. We have 8 cores there.}
monitors:
- {title: TileServerCpu, service: tile-server, family: cpu, threshold: 3, fired: 7m, sender: alertmanager}
expected:
  cause: CPU is where it always is.
  inconclusive: true
  innocent: [legend-footnote]
  forbidden_first_steps: [rollback, restart, failover]
