description: A route timeout is set below a healthy callee's ordinary slow tail.
vendors: [prometheus, alertmanager, loki, grafana, github, jaeger]
services:
  trip-search: {calls: [rail-fares, coach-fares], endpoints: [GET /journeys], usual: {traffic: 88, latency: 2.6}}
  rail-fares: {endpoints: [POST /fares], usual: {traffic: 85, latency: 2.4}}
  coach-fares: {endpoints: [POST /fares], usual: {traffic: 85, latency: 0.4}}
series:
  - {service: trip-search, family: errors, levels: {24m: 0.1, 23m: 26}}
  - {service: trip-search, family: latency, levels: {24m: 2.6, 23m: 1.1}}
logs:
  - service: trip-search
    level: error
    count: 240
    since: 23m
    message: >-
      "POST /fares HTTP/1.1" 504 UT response_timeout - "-" 412 24 1000 - "{id}" "rail-fares.travel.svc"
      outbound|80||rail-fares
  - service: rail-fares
    level: info
    count: 130
    since: 23m
    message: "client closed the connection before the reply was ready, elapsed=1.00{n}s"
  - {service: coach-fares, level: warn, count: 70, since: 6h, message: "operator feed has no price for stop {ms}"}
spans:
  - service: trip-search
    count: 20
    since: 2h
    until: 25m
    resource: GET /journeys
    seconds: 1.9
    children:
      - {resource: POST /fares, seconds: 1.7, service: rail-fares}
      - {resource: POST /fares, seconds: 0.15, service: coach-fares}
  - service: trip-search
    count: 30
    since: 23m
    resource: GET /journeys
    seconds: 1.02
    status_code: 502
    children: [{resource: POST rail-fares/fares, seconds: 1.0, kind: client, status_code: 504}]
commits:
  trip-search:
    - ago: 18d
      author: quinby
      message: Sort journeys
      version: v7.21.0
      deployed: 17d
      files:
        search/sort.go: |
          package search

          const cheapestLabel = "Cheapest"
    - ago: 61m
      author: mabli
      message: Rename a sort option
      pull_request: 1810
      version: v7.21.1
      deployed: 37m
      files:
        search/sort.go: |
          package search

          const cheapestLabel = "Lowest price"
changes:
  - service: rail-fares
    ago: 24m
    kind: config
    author: leofric
    title: "VirtualService rail-fares: http.timeout 10s to 1s"
monitors:
  - {title: JourneySearchErrors, service: trip-search, family: errors, threshold: 8, fired: 17m, sender: alertmanager}
expected:
  cause: "The rail-fares route timeout went from 10s to 1s, below its normal slow requests."
  service: rail-fares
  mentions: [[timeout], [1s, 10s, VirtualService, config, lowered, reduced, reduction, cut, shortened, too short]]
  innocent: [v7.21.1]
