description: Only the canary panics.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  geofence:
    endpoints: [POST /check]
    usual: {traffic: 400}
    parts:
    - labels: {version: v3.7.4}
      levels:
        traffic: {52m: 400, 50m: 360}
        errors: {52m: 0.04, 1m: 0.04}
    - labels: {version: v3.8.0}
      levels:
        traffic: {52m: 0, 50m: 40}
        errors: {52m: 0, 50m: 9}
  courier-api:
    endpoints: [POST /position]
    calls: [geofence]
    usual: {traffic: 390}
series:
- service: courier-api
  family: errors
  levels: {52m: 0.05, 50m: 9}
logs:
- {service: geofence, level: error, count: 190, since: 51m, message: 'thread ''tokio-runtime-worker'' panicked at src/fix.rs:2:16: called `Option::unwrap()` on a `None` value pod=geofence-canary-0'}
- {service: courier-api, level: warn, count: 60, since: 9h, message: 'device clock ahead of server by {n}s device={id}'}
commits:
  geofence:
  - ago: 8d
    author: dev-juno
    message: Release v3.7.4
    version: v3.7.4
    deployed: 8d
    files: {src/fix.rs: "pub fn radius(f: &Fix) -> f32 {\n    f.accuracy.unwrap_or(50.0)\n}\n"}
  - ago: 83m
    author: dev-ivo
    message: Satisfy clippy in fix handling
    pull_request: 356
    version: v3.8.0
    deployed: 52m
    files: {src/fix.rs: "pub fn radius(f: &Fix) -> f32 {\n    f.accuracy.unwrap()\n}\n"}
changes:
- {service: courier-api, ago: 19m, kind: flag, author: dev-hana, title: 'tip-reminder: turned on'}
monitors:
- {title: CourierApiErrors, service: courier-api, family: errors, threshold: 5, fired: 30m, sender: alertmanager}
expected:
  cause: The geofence v3.8.0 canary unwraps a missing accuracy.
  service: geofence
  mentions:
  - [v3.8.0, '#356']
  innocent: [tip-reminder]
