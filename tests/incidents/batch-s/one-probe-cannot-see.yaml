description: "One of four outside probes fails for every target, while users are served."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
services:
  uptime-probes:
    calls: [booking-site, control-site]
    quiet: true
    usual: {traffic: 4, latency: 0.4}
    parts:
      - {labels: {location: oslo}}
      - {labels: {location: dublin}}
      - {labels: {location: madrid}}
      - {labels: {location: sydney}, levels: {errors: {15m: 0, 14m: 1, 5m: 1, 4m: 0}}}
  booking-site: {calls: [ferries, basket], endpoints: [GET /], usual: {traffic: 130, latency: 0.2}}
  ferries: {calls: [timetable-db], endpoints: [GET /sailings], usual: {traffic: 90, latency: 0.06}}
  basket: {calls: [payments], endpoints: [POST /basket], usual: {traffic: 25, latency: 0.1}}
  payments: {endpoints: [POST /pay], usual: {traffic: 8, latency: 0.3}}
  timetable-db: {quiet: true, usual: {traffic: 140, latency: 0.004}}
  control-site: {outside: true}
logs:
  - service: uptime-probes
    level: warn
    count: 40
    since: 14m
    until: 4m
    message: "location=sydney target={target} probe failed: connect: network is unreachable"
    values: {target: [booking-site, control-site]}
  - service: uptime-probes
    level: info
    count: 150
    since: 30m
    message: "location={place} target=booking-site status=200"
    values: {place: [oslo, dublin, madrid]}
  - service: booking-site
    level: info
    count: 90
    since: 30m
    message: "GET / 200 country={country}"
    values: {country: [AU, "False", IE, GB]}
changes:
  - {service: booking-site, ago: 18m, kind: config, author: thora, title: "HSTS max-age: 180 days to 365 days"}
monitors:
  - title: BookingSiteProbeFailed
    service: booking-site
    family: errors
    threshold: 0.01
    fired: 10m
    sender: alertmanager
    message: At least one location cannot reach the site.
expected:
  cause: >-
    One probe lost its own network for ten minutes and could not reach the control site either; users were fine.
  inconclusive: true
  innocent: [HSTS]
