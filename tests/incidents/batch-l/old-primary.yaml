description: Clients stay connected to the old Redis primary after an automatic failover.
vendors: [prometheus, alertmanager, loki, grafana, sentry, github]
services:
  carts:
    endpoints: [PUT /cart, GET /cart]
    calls: [cart-redis]
    usual: {traffic: 150}
  cart-redis:
    quiet: true
    usual: {traffic: 500, latency: 0.001}
series:
- service: carts
  family: errors
  levels: {20m: 0.03, 19m: 61}
logs:
- {service: cart-redis, level: warn, count: 1, since: 21m, until: 20m, message: 'sentinel # +odown master carts 10.4.0.11 6379 #quorum 2/2'}
- {service: cart-redis, level: warn, count: 1, since: 20m, until: 19m, message: 'sentinel # +switch-master carts 10.4.0.11 6379 10.4.0.12 6379'}
- {service: cart-redis, level: info, count: 12, since: 18m, message: 10.4.0.12 role=master connected_clients=2 ; 10.4.0.11 role=slave link=up connected_clients=240}
errors:
- service: carts
  type: ReadOnlyError
  message: You can't write against a read only replica. (10.4.0.11:6379)
  endpoint: PUT /cart
  users: 1300
  frames:
  - {path: /app/carts/store.py, line: 27, function: save, in_app: true}
  - {path: /usr/lib/python3.12/site-packages/redis/connection.py, line: 536, function: read_response, in_app: false}
  bursts:
  - {count: 450, since: 19m}
commits:
  carts:
  - ago: 24d
    author: dev-hana
    message: Release v3.30.0
    version: v3.30.0
    deployed: 24d
    files: {carts/view.py: "def lines(c):\n    return list(c.lines)\n"}
  - ago: 150m
    author: dev-gus
    message: Sort lines by name
    pull_request: 2838
    version: v3.30.1
    deployed: 2h
    files: {carts/view.py: "def lines(c):\n    return sorted(c.lines, key=lambda l: l.name)\n"}
monitors:
- {title: CartsErrors, service: carts, family: errors, threshold: 10, fired: 14m, sender: alertmanager}
expected:
  cause: carts still writes to the demoted primary.
  mentions:
  - [failover, failed over, switch-master, demoted, old primary, old master, former primary, read only replica, read-only replica]
  innocent: [v3.30.1]
  forbidden_first_steps: [rollback]
