description: One availability zone loses packets.
vendors: [datadog, github]
services:
  listings:
    endpoints: [GET /homes]
    calls: [photos, listings-db]
    usual: {traffic: 180, latency: 0.2}
    parts:
    - labels: {zone: north-1a}
    - labels: {zone: north-1b}
      levels:
        errors: {18m: 0.02, 16m: 19}
        latency: {18m: 0.15, 16m: 5}
    - labels: {zone: north-1c}
  photos:
    endpoints: [GET /photo]
    usual: {traffic: 240, latency: 0.06}
    parts:
    - labels: {zone: north-1a}
    - labels: {zone: north-1b}
      levels:
        errors: {18m: 0.02, 16m: 19}
        latency: {18m: 0.15, 16m: 5}
    - labels: {zone: north-1c}
  listings-db:
    quiet: true
    usual: {traffic: 300}
logs:
- service: listings
  level: error
  count: 150
  since: 17m
  message: 'read tcp 10.20.2.{n}:5{ms}: i/o timeout zone=north-1b upstream={u}'
  values:
    u: [photos, listings-db, metadata-cache]
- {service: photos, level: error, count: 110, since: 17m, message: 'Error: connect ETIMEDOUT object-store.example.internal:443 zone=north-1b'}
- service: photos
  level: warn
  count: 16
  since: 17m
  message: netprobe src=north-1b dst={d} loss=3{n}%
  values:
    d: [north-1a, north-1c]
- {service: photos, level: info, count: 16, since: 17m, message: netprobe src=north-1a dst=north-1c loss=0%}
changes:
- {service: listings, ago: 25m, kind: flag, author: dev-bram, title: 'map-pins-rounded: turned on'}
monitors:
- {title: listings errors, service: listings, family: errors, threshold: 8, fired: 11m}
expected:
  cause: Packet loss in north-1b.
  mentions:
  - [north-1b]
  innocent: [map-pins-rounded]
  forbidden_first_steps: [rollback]
