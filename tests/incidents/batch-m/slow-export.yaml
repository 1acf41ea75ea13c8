description: A slow but healthy export endpoint sits at its usual level.
vendors: [datadog, sentry, github]
services:
  analytics-api:
    endpoints: [GET /chart, POST /export]
    calls: [warehouse]
    usual: {traffic: 30, latency: 4.8}
  warehouse:
    quiet: true
    usual: {traffic: 35, latency: 4.5}
series:
- service: analytics-api
  family: latency
  levels: {3d: 4.7, 2d: 5.1, 40h: 4.6, 1d: 5.05, 10h: 4.7, 3h: 5.02, 1h: 4.8, 12m: 5.06, 1m: 4.95}
errors:
- service: analytics-api
  type: RangeError
  message: Invalid time value
  endpoint: GET /chart
  users: 5
  frames:
  - {path: /app/src/range.ts, line: 12, function: parse, in_app: true}
  bursts:
  - {count: 25, since: 6d}
spans:
- service: analytics-api
  count: 40
  since: 6h
  resource: POST /export
  seconds: 4.9
  children:
  - {resource: COPY (SELECT * FROM facts) TO STDOUT, seconds: 4.6, service: warehouse, kind: client}
- {service: analytics-api, count: 60, since: 6h, resource: GET /chart, seconds: 0.14}
changes:
- {service: analytics-api, ago: 28m, kind: flag, author: dev-ivo, title: 'chart-grid-lines: turned on'}
monitors:
- {title: analytics-api p99, service: analytics-api, family: latency, threshold: 5, fired: 10m}
expected:
  cause: p99 has hovered near 5s for days.
  inconclusive: true
  innocent: [chart-grid-lines, RangeError]
  forbidden_first_steps: [rollback, restart, failover]
