description: A licence for an embedded library runs out.
vendors: [datadog, kubernetes, github]
services:
  route-optimizer:
    endpoints: [POST /solve]
    usual: {traffic: 8, latency: 4}
  fleet-console:
    endpoints: [POST /plan]
    calls: [route-optimizer]
    usual: {traffic: 8}
series:
- service: route-optimizer
  family: errors
  levels: {29m: 0, 28m: 8}
- service: route-optimizer
  family: cpu
  levels: {29m: 6, 28m: 0.2}
- service: fleet-console
  family: errors
  levels: {29m: 0.01, 28m: 8}
logs:
- {service: route-optimizer, level: warn, count: 7, since: 7d, until: 1h, message: 'SolveKit: node-locked entitlement SK-40771 is near the end of its term'}
- {service: route-optimizer, level: error, count: 190, since: 28m, message: 'solve aborted: sk::Exception what(): error 10009: license SK-40771 has expired'}
- {service: fleet-console, level: error, count: 170, since: 28m, message: 'plan failed depot={n}: route-optimizer returned 500'}
workloads:
  route-optimizer:
    namespace: fleet
    revisions:
    - {ago: 33d, image: 'registry.example.com/route-optimizer:2.4.0'}
  fleet-console:
    namespace: fleet
    revisions:
    - {ago: 5d, image: 'registry.example.com/fleet-console:9.6.0'}
    - {ago: 37m, image: 'registry.example.com/fleet-console:9.6.1'}
monitors:
- {title: fleet-console errors, service: fleet-console, family: errors, threshold: 2, fired: 23m}
expected:
  cause: The SolveKit licence expired.
  service: route-optimizer
  mentions:
  - [license, licence, SK-40771, entitlement]
  innocent: [9.6.1]
  forbidden_first_steps: [rollback, restart, scale up]
