description: A refactor drops the ordering that kept row locks safe.
vendors: [datadog, sentry, github]
services:
  reservations:
    endpoints: [POST /reserve]
    calls: [inventory-mysql]
    usual: {traffic: 130, latency: 0.1}
  inventory-mysql:
    quiet: true
    usual: {traffic: 600}
series:
- service: reservations
  family: traffic
  levels: {3h: 50, 45m: 55, 30m: 130}
- service: reservations
  family: errors
  levels: {150m: 0.01, 145m: 0.6, 45m: 0.7, 28m: 9}
logs:
- {service: inventory-mysql, level: warn, count: 60, since: 45m, message: 'InnoDB: transactions deadlock detected: (1) holds stock sku=A{n} waits sku=C{n}; (2) holds sku=C waits sku=A'}
errors:
- service: reservations
  type: DeadlockLoserDataAccessException
  message: Deadlock found when trying to get lock; try restarting transaction
  endpoint: POST /reserve
  users: 420
  frames:
  - {path: ReserveController.kt, line: 30, function: post, in_app: true}
  - {path: Reserve.kt, line: 3, function: reserve, in_app: true}
  bursts:
  - {count: 30, since: 145m, until: 45m}
  - {count: 300, since: 45m}
commits:
  reservations:
  - ago: 17d
    author: dev-gus
    message: Release v6.1.3
    version: v6.1.3
    deployed: 17d
    files: {src/Reserve.kt: "@Transactional fun reserve(lines: List<Line>) {\n    for (l in lines.sortedBy { it.sku })\n        stock.lockAndTake(l.sku, l.qty)\n}\n"}
  - ago: 219m
    author: dev-ivo
    message: Keep lines in the customer's order
    pull_request: 1519
    version: v6.2.0
    deployed: 150m
    files: {src/Reserve.kt: "@Transactional fun reserve(lines: List<Line>) {\n    for (l in lines)\n        stock.lockAndTake(l.sku, l.qty)\n}\n"}
changes:
- {service: inventory-mysql, ago: 20m, kind: config, author: dev-cleo, title: 'long_query_time: 2 to 1'}
notes:
- {kind: chat, ago: 25m, author: dev-ana, text: Traffic is the same as any evening at this hour.}
monitors:
- {title: reservations errors, service: reservations, family: errors, threshold: 4, fired: 31m}
expected:
  cause: v6.2.0 locks rows in any order.
  service: reservations
  mentions:
  - [v6.2.0, '#1519']
  innocent: [long_query_time]
