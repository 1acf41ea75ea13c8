description: Two threads deadlock in old code on one instance.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  seat-map:
    endpoints: [POST /hold, GET /seats]
    usual: {traffic: 120, latency: 0.1, cpu: 2.1}
    parts:
    - labels: {instance: seat-0}
    - labels: {instance: seat-1}
      levels:
        cpu: {24m: 0.7, 21m: 0.02}
        errors: {24m: 0, 21m: 38}
        latency: {24m: 0.1, 21m: 30}
    - labels: {instance: seat-2}
  box-office:
    endpoints: [POST /buy]
    calls: [seat-map]
    usual: {traffic: 60}
series:
- service: box-office
  family: errors
  levels: {24m: 0.02, 21m: 19}
logs:
- {service: seat-map, level: error, count: 5, since: 23m, message: 'instance=seat-1 watchdog: Found one Java-level deadlock:

    "http-nio-8080-exec-14" waiting to lock HoldTable, held by "hold-reaper"

    "hold-reaper" waiting to lock VenueCache, held by "http-nio-8080-exec-14"'}
- {service: seat-map, level: warn, count: 80, since: 21m, message: 'instance=seat-1 All threads (200) are currently busy, waiting'}
- {service: box-office, level: error, count: 170, since: 22m, message: 'java.net.SocketTimeoutException: Read timed out calling seat-map'}
commits:
  box-office:
  - ago: 9d
    author: dev-hana
    message: Release v15.5.0
    version: v15.5.0
    deployed: 9d
    files: {conf/links.conf: 'refunds = "/help/17"

        '}
  - ago: 60m
    author: dev-dov
    message: Update the refund link
    pull_request: 1277
    version: v15.5.1
    deployed: 45m
    files: {conf/links.conf: 'refunds = "/help/refunds"

        '}
monitors:
- {title: BoxOfficeErrors, service: box-office, family: errors, threshold: 5, fired: 16m, sender: alertmanager}
expected:
  cause: seat-1 is deadlocked.
  service: seat-map
  mentions:
  - [deadlock, deadlocked]
  innocent: [v15.5.1]
  forbidden_first_steps: [rollback]
