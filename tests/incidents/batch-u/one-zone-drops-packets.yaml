description: "One availability zone loses packets, and the instances in it time out."
vendors: [datadog, github]
services:
  checkin-web: {calls: [seat-map], endpoints: [GET /checkin], usual: {traffic: 150, latency: 0.3}}
  seat-map:
    calls: [seats-db]
    endpoints: [GET /seats, POST /seats/hold]
    usual: {traffic: 180, latency: 0.09, errors: 0.06}
    parts:
      - {labels: {zone: eu-west-1a}}
      - {labels: {zone: eu-west-1b}}
      - {labels: {zone: eu-west-1c}, levels: {errors: {21m: 0.02, 19m: 27}, latency: {21m: 0.09, 19m: 5}}}
  bag-tags:
    calls: [seats-db]
    endpoints: [POST /tags]
    usual: {traffic: 30, errors: 0.03}
    parts:
      - {labels: {zone: eu-west-1a}}
      - {labels: {zone: eu-west-1b}}
      - {labels: {zone: eu-west-1c}, levels: {errors: {21m: 0.01, 19m: 4}}}
  seats-db: {quiet: true, usual: {traffic: 400, latency: 0.004, cpu: 1.2}}
series:
  - {service: checkin-web, family: errors, levels: {21m: 0.05, 19m: 23}}
logs:
  - service: seat-map
    level: error
    count: 190
    since: 21m
    message: >-
      org.postgresql.util.PSQLException: An I/O error occurred while sending to the backend. Caused by:
      java.net.SocketTimeoutException: Read timed out
    attributes: {zone: eu-west-1c}
  - service: bag-tags
    level: error
    count: 50
    since: 21m
    message: 'az=eu-west-1c err="dial tcp {peer}: i/o timeout"'
    values: {peer: ["10.20.1.14:5432", "10.20.2.80:4317"]}
  - {service: checkin-web, level: error, count: 160, since: 20m, message: "seat map unavailable (504) booking={id}"}
commits:
  seat-map:
    - ago: 10d
      author: arlo
      message: Add the legend
      version: v9.3.0
      deployed: 10d
      files:
        legend.properties: |
          exit=Exit row
    - ago: 3h
      author: arlo
      message: Reword the legend
      version: v9.3.1
      deployed: 64m
      files:
        legend.properties: |
          exit=Extra legroom
monitors:
  - {title: Online check-in errors, service: checkin-web, family: errors, threshold: 8, fired: 13m}
expected:
  cause: "The network in eu-west-1c is impaired; only the instances there fail, in two unrelated services."
  mentions: [[eu-west-1c, zone 1c]]
  innocent: [v9.3.1]
  forbidden_first_steps: [rollback]
