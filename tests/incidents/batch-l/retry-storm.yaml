description: A caller's tighter deadline and extra retries swamp its callee.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  trip-planner:
    endpoints: [GET /plan]
    calls: [routing]
    usual: {traffic: 60, latency: 0.6}
  eta-board:
    endpoints: [GET /eta]
    calls: [routing]
    usual: {traffic: 10}
  routing:
    endpoints: [POST /route]
    usual: {traffic: 70, latency: 0.45, cpu: 2}
series:
- service: routing
  family: traffic
  levels: {26m: 70, 23m: 490}
- service: routing
  family: cpu
  levels: {26m: 2, 22m: 8}
- service: routing
  family: latency
  levels: {25m: 0.45, 20m: 4}
- service: trip-planner
  family: errors
  levels: {26m: 0.03, 22m: 48}
- service: eta-board
  family: latency
  levels: {25m: 0.5, 20m: 4.2}
logs:
- service: trip-planner
  level: warn
  count: 320
  since: 26m
  message: 'call=routing.Route attempt={a} err="rpc error: code = DeadlineExceeded desc = context deadline exceeded" elapsed=200ms'
  values:
    a: ['1', '2', '3', '4', '5', '6', '7', '8']
- {service: routing, level: warn, count: 200, since: 25m, message: 'client went away before reply, result dropped peer=trip-planner req={id}'}
changes:
- {service: trip-planner, ago: 27m, kind: config, author: dev-bram, title: 'routing client: timeout 2s to 200ms, max_attempts 2 to 8'}
- {service: routing, ago: 3h, kind: flag, author: dev-ivo, title: 'ferry-icons: turned on'}
monitors:
- {title: RoutingLatencyHigh, service: routing, family: latency, threshold: 2, fired: 15m, sender: alertmanager}
expected:
  cause: trip-planner's 200ms timeout and 8 attempts cause a retry storm.
  service: trip-planner
  mentions:
  - [max_attempts, 200ms, 200 ms, retry storm, retries, timeout]
  innocent: [ferry-icons]
  forbidden_first_steps: [restart]
