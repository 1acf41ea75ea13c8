description: A new client reads the same timeout number in another unit.
vendors: [datadog, github]
services:
  rentals-web: {calls: [reservations], endpoints: [POST /reserve], usual: {traffic: 55, latency: 0.4}}
  reservations: {calls: [availability, deposits], endpoints: [POST /reservations], usual: {traffic: 55, latency: 0.3}}
  availability: {calls: [fleet, branches], endpoints: [GET /available], usual: {traffic: 80, latency: 0.12}}
  fleet: {calls: [fleet-db], endpoints: [GET /vehicles], usual: {traffic: 80, latency: 0.04}}
  branches: {endpoints: [GET /branch], usual: {traffic: 80, latency: 0.003}}
  deposits: {endpoints: [POST /hold], usual: {traffic: 20, latency: 0.2}}
  workshop: {calls: [fleet], endpoints: [GET /due], usual: {traffic: 6, latency: 0.06}}
  fleet-db: {quiet: true, usual: {traffic: 150, latency: 0.015}}
series:
  - {service: availability, family: errors, levels: {16m: 0.02, 14m: 71}}
  - {service: availability, family: latency, levels: {16m: 0.12, 14m: 0.012}}
  - {service: reservations, family: errors, levels: {16m: 0.02, 14m: 49}}
  - {service: rentals-web, family: errors, levels: {16m: 0.03, 14m: 49}}
logs:
  - {service: fleet, level: warn, count: 350, since: 15m, message: "client closed request status=499 path=/vehicles"}
  - service: fleet-db
    level: error
    count: 200
    since: 15m
    message: "ERROR:  canceling statement due to user request"
  - service: availability
    level: error
    count: 360
    since: 15m
    message: "fleet is unavailable: TimeoutError: Request timed out"
spans:
  - service: availability
    count: 50
    since: 14m
    resource: GET /available
    seconds: 0.009
    status_code: 503
    children:
      - {service: branches, resource: GET /branch, seconds: 0.002}
      - {service: fleet, resource: GET /vehicles, seconds: 0.005, status_code: 499}
  - service: workshop
    count: 20
    since: 14m
    resource: GET /due
    seconds: 0.04
    children: [{service: fleet, resource: GET /vehicles, seconds: 0.03}]
commits:
  availability:
    - ago: 24d
      author: saskia
      message: Release v7.9.2
      version: v7.9.2
      deployed: 24d
      files:
        src/http.ts: |
          const TIMEOUT = 5;
          export const client = legacy.create({ timeoutSeconds: TIMEOUT });
    - ago: 73m
      author: nyree
      message: Replace the in-house HTTP wrapper
      pull_request: 1103
      version: v7.10.0
      deployed: 16m
      files:
        src/http.ts: |
          const TIMEOUT = 5;
          export const client = ky.create({ timeout: TIMEOUT });
  fleet:
    - ago: 26d
      author: marit
      message: Release v3.3.3
      version: v3.3.3
      deployed: 26d
      files:
        kinds.go: |
          var Kinds = []string{"car", "van"}
    - ago: 55m
      author: ode
      message: Add electric vans
      pull_request: 964
      version: v3.3.4
      deployed: 24m
      files:
        kinds.go: |
          var Kinds = []string{"car", "van", "e-van"}
changes:
  - {service: fleet-db, ago: 20m, kind: config, author: casimir, title: "log_min_duration_statement: 1000 to 500"}
monitors:
  - {title: Reservations failing, service: rentals-web, family: errors, threshold: 10, fired: 10m}
expected:
  cause: "availability v7.10.0 passes 5 as milliseconds, not seconds."
  service: availability
  mentions: [[v7.10.0, millisecond, 5ms, 5 ms, "#1103"]]
  innocent: [v3.3.4, log_min_duration_statement]
