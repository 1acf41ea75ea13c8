description: A routine dependency bump starts sending internal calls through the egress proxy.
follow_up: "what should I do?"
vendors: [datadog, sentry, github]
services:
  trip-planner:
    calls: [timetables, fares]
    endpoints: [GET /journeys, GET /stations]
    usual: {traffic: 64, latency: 0.35}
  timetables: {endpoints: [GET /departures], usual: {traffic: 110}}
  fares: {endpoints: [POST /quote], usual: {traffic: 41}}
  egress-proxy: {quiet: true, usual: {traffic: 18}}
series:
  - {service: trip-planner, family: errors, levels: {18m: 0.05, 15m: 38}}
  - {service: fares, family: traffic, levels: {18m: 41, 15m: 3}}
  - {service: egress-proxy, family: traffic, levels: {18m: 18, 15m: 56}}
logs:
  - service: egress-proxy
    level: info
    count: 260
    since: 17m
    message: "{ms} 10.42.3.1{n} TCP_DENIED/403 3912 POST http://fares.internal:8080/quote - HIER_NONE/- text/html"
  - service: timetables
    level: warn
    count: 70
    since: 6h
    message: "feed row skipped: platform missing for stop {ms}"
errors:
  - service: trip-planner
    type: AxiosError
    message: Request failed with status code 403
    endpoint: GET /journeys
    users: 870
    frames:
      - {path: /srv/src/journeys.ts, line: 41, function: priceJourneys}
      - {path: "/srv/node_modules/@railco/fares-client/dist/index.js", line: 88, function: quote, in_app: false}
    bursts: [{count: 450, since: 17m}]
commits:
  trip-planner:
    - ago: 9d
      author: wenna
      message: Show step-free routes
      version: 14.6.2
      deployed: 9d
      files:
        package.json: |
          {
            "dependencies": {
              "@railco/fares-client": "3.9.4",
              "fastify": "4.28.1"
            }
          }
    - ago: 55m
      author: depbot
      message: |-
        chore(deps): update @railco/fares-client to 3.10.0

        Upstream notes: the transport moves from undici to axios.
      pull_request: 2207
      version: 14.6.3
      deployed: 18m
      files:
        package.json: |
          {
            "dependencies": {
              "@railco/fares-client": "3.10.0",
              "fastify": "4.28.1"
            }
          }
changes:
  - {service: fares, ago: 3h, kind: flag, author: okoro, title: "railcard-labels: 50% to 100%"}
monitors:
  - {title: trip-planner is failing requests, service: trip-planner, family: errors, threshold: 6, fired: 11m}
expected:
  cause: trip-planner 14.6.3 took a fares client that honours the proxy variables; the proxy denies the calls.
  service: trip-planner
  mentions: [[14.6.3, "#2207", fares-client]]
  innocent: [railcard-labels]
