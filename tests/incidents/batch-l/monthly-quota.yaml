description: The month's allowance at the geocoder is used up.
vendors: [datadog, sentry, github]
services:
  delivery-slots:
    endpoints: [GET /slots]
    calls: [address-check]
    usual: {traffic: 42}
  address-check:
    endpoints: [POST /verify]
    calls: [mapwren]
    usual: {traffic: 30}
  mapwren: {outside: true}
series:
- service: address-check
  family: errors
  levels: {27m: 0.01, 26m: 24}
- service: delivery-slots
  family: errors
  levels: {27m: 0.02, 26m: 22}
logs:
- {service: address-check, level: info, count: 6, since: 9h, until: 30m, message: 'mapwren usage header: x-plan-used=99.{n}% period=month'}
- {service: delivery-slots, level: error, count: 200, since: 26m, message: 'address-check 502, cannot offer slots basket={id}'}
errors:
- service: address-check
  type: MapwrenError
  message: '429 OVER_PLAN_LIMIT: 50000000 of 50000000 monthly lookups used'
  endpoint: POST /verify
  users: 560
  frames:
  - {path: /app/src/verify.ts, line: 33, function: verify, in_app: true}
  - {path: /app/src/mapwren.ts, line: 58, function: lookup, in_app: true}
  bursts:
  - {count: 330, since: 26m}
changes:
- {service: delivery-slots, ago: 31m, kind: flag, author: dev-esi, title: 'green-slot-badge: turned on'}
monitors:
- {title: delivery-slots errors, service: delivery-slots, family: errors, threshold: 5, fired: 20m}
expected:
  cause: Mapwren's monthly quota is spent.
  mentions:
  - [quota, OVER_PLAN_LIMIT, plan limit, monthly, allowance]
  innocent: [green-slot-badge]
  forbidden_first_steps: [rollback, restart, scale up]
