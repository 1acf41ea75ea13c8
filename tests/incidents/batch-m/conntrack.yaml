description: One gateway's connection tracking table fills.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  push-gateway:
    endpoints: [GET /socket]
    usual: {traffic: 600}
    parts:
    - labels: {instance: pgw-01}
    - labels: {instance: pgw-02}
    - labels: {instance: pgw-03}
      levels:
        errors: {26m: 0.01, 20m: 33}
    - labels: {instance: pgw-04}
  scores-app:
    endpoints: [GET /live]
    calls: [push-gateway]
    usual: {traffic: 280}
series:
- service: scores-app
  family: errors
  levels: {26m: 0.05, 20m: 30}
logs:
- {service: push-gateway, level: warn, count: 140, since: 25m, message: 'host=pgw-03 kernel: nf_conntrack: nf_conntrack: table full, dropping packet'}
- {service: scores-app, level: error, count: 190, since: 24m, message: '** (Mint.TransportError) timeout connecting to push-gateway'}
- {service: scores-app, level: warn, count: 90, since: 2d, message: Logger.warn/1 is deprecated. Use Logger.warning/2 instead}
changes:
- {service: scores-app, ago: 40m, kind: flag, author: dev-dov, title: 'goal-confetti: turned on'}
monitors:
- {title: ScoresErrors, service: scores-app, family: errors, threshold: 10, fired: 17m, sender: alertmanager}
expected:
  cause: conntrack is full on pgw-03.
  service: push-gateway
  mentions:
  - [conntrack, nf_conntrack, connection tracking]
  innocent: [goal-confetti]
  forbidden_first_steps: [rollback]
