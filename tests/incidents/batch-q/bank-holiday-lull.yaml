description: A public holiday empties a workplace product and trips a low-traffic alert.
vendors: [datadog, github]
services:
  desk-booking:
    calls: [desks-db, sso-proxy]
    endpoints: [GET /floors, POST /bookings]
    usual: {traffic: 11, latency: 0.15}
  sso-proxy: {endpoints: [GET /auth], usual: {traffic: 4}}
  desks-db: {quiet: true, usual: {traffic: 30}}
series:
  - service: desk-booking
    family: traffic
    levels: {7d: 62, 6d: 60, 5d: 64, 4d: 58, 3d: 40, 2d: 9, 1d: 8, 8h: 3, 2h: 8, 1m: 11}
logs:
  - service: desk-booking
    level: info
    count: 30
    since: 1h
    message: "synthetic journey book-a-desk passed in {ms}ms"
  - service: desk-booking
    level: info
    count: 60
    since: 1h
    message: "booking confirmed id={id} office={o}"
    values: {o: [Lisbon, Warsaw, Madrid]}
changes:
  - {service: desk-booking, ago: 15h, kind: flag, author: stellan, title: "floorplan-zoom: on"}
notes:
  - kind: chat
    ago: 3d
    author: prue
    text: >-
      Reminder that Monday is a bank holiday in the UK and Ireland, so most customers' offices are shut. On-call as
      usual.
monitors:
  - title: Traffic is far below the same hour last week
    service: desk-booking
    family: traffic
    threshold: 25
    fired: 14m
expected:
  cause: "It is a bank holiday for most customers; requests succeed and the synthetic check passes."
  inconclusive: true
  innocent: [floorplan-zoom]
