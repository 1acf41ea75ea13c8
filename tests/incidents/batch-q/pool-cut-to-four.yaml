description: A pool is shrunk in the quiet hours and starves when the day's traffic comes.
vendors: [datadog, github]
services:
  locker-kiosk: {calls: [reservations], endpoints: [POST /open], usual: {traffic: 30, latency: 0.2}}
  reservations:
    calls: [lockers-db]
    endpoints: [GET /reservations, POST /reservations]
    usual: {traffic: 35, latency: 0.09}
  lockers-db: {quiet: true, usual: {traffic: 100, latency: 0.03, cpu: 0.6}}
series:
  - {service: reservations, family: traffic, levels: {25h: 35, 24h: 150, 20h: 140, 10h: 35, 70m: 35, 20m: 145}}
  - {service: locker-kiosk, family: traffic, levels: {25h: 30, 24h: 130, 20h: 120, 10h: 30, 70m: 30, 20m: 125}}
  - {service: lockers-db, family: traffic, levels: {25h: 100, 24h: 430, 20h: 400, 10h: 100, 70m: 100, 35m: 290}}
  - {service: reservations, family: latency, levels: {36m: 0.1, 22m: 5}}
  - {service: reservations, family: errors, levels: {27m: 0, 18m: 41}}
  - {service: locker-kiosk, family: errors, levels: {27m: 0, 18m: 38}}
logs:
  - service: reservations
    level: error
    count: 250
    since: 26m
    message: >-
      java.sql.SQLTransientConnectionException: HikariPool-1 - Connection is not available, request timed out after
      5000ms (total=4, active=4, idle=0, waiting={ms})
spans:
  - service: reservations
    count: 30
    since: 20m
    resource: GET /reservations
    seconds: 4.3
    children:
      - {resource: HikariDataSource.getConnection, seconds: 4.25}
      - {resource: "SELECT * FROM reservation WHERE code = ?", seconds: 0.02, service: lockers-db}
changes:
  - service: reservations
    ago: 4h
    kind: config
    author: ingram
    title: "spring.datasource.hikari.maximum-pool-size: 40 to 4"
  - {service: locker-kiosk, ago: 30m, kind: flag, author: polly, title: "large-keypad: on"}
monitors:
  - {title: Lockers fail to open, service: locker-kiosk, family: errors, threshold: 10, fired: 19m}
expected:
  cause: "reservations' pool was cut from 40 to 4, too few for the morning's usual traffic."
  service: reservations
  mentions: [[pool], [maximum-pool-size, "40", config, reduced, reduction, cut, shrunk, shrank, lowered]]
  innocent: [large-keypad]
