description: A supplier's truncated file empties the price table.
vendors: [datadog, sentry, github]
services:
  fuel-prices:
    endpoints: [GET /price]
    calls: [prices-db]
    usual: {traffic: 115}
  feed-loader:
    endpoints: [load feed]
    calls: [prices-db, petrolink]
    usual: {traffic: 0.02}
  prices-db:
    quiet: true
    usual: {traffic: 130}
  petrolink: {outside: true}
series:
- service: fuel-prices
  family: errors
  levels: {22m: 0.03, 21m: 108}
logs:
- {service: feed-loader, level: info, count: 9, since: 10h, until: 1h, message: 'fetched petrolink stations.csv bytes=48{ms}11 rows=412{n}{n}; table replaced'}
- {service: feed-loader, level: info, count: 1, since: 23m, until: 22m, message: fetched petrolink stations.csv bytes=212 rows=2; table replaced}
errors:
- service: fuel-prices
  type: NoSuchElementException
  message: None.get
  endpoint: GET /price
  users: 2100
  frames:
  - {path: PriceRoutes.scala, line: 34, function: price, in_app: true}
  - {path: Option.scala, line: 627, function: get, in_app: false}
  bursts:
  - {count: 460, since: 21m}
commits:
  fuel-prices:
  - ago: 7d
    author: dev-juno
    message: Release v5.5.2
    version: v5.5.2
    deployed: 7d
    files: {conf/messages: 'unit=L

        '}
  - ago: 82m
    author: dev-juno
    message: Show litres in lower case
    pull_request: 1560
    version: v5.5.3
    deployed: 36m
    files: {conf/messages: 'unit=l

        '}
monitors:
- {title: fuel-prices errors, service: fuel-prices, family: errors, threshold: 20, fired: 17m}
expected:
  cause: Petrolink delivered a two-row file, which replaced the table.
  mentions:
  - [petrolink, stations.csv, truncated, rows=2, 2 rows, two rows]
  innocent: [v5.5.3]
  forbidden_first_steps: [restart, scale up]
