description: Only the canary of a Go service panics.
vendors: [kubernetes, prometheus, alertmanager, loki, github, tempo]
services:
  rider-gateway: {calls: [fare-quote, eta], endpoints: [POST /v2/quote, GET /v2/eta], usual: {traffic: 310}}
  fare-quote:
    calls: [zones-db]
    endpoints: [POST /quote]
    usual: {traffic: 200}
    parts:
      - {labels: {track: stable, version: 2.61.0}, weight: 9}
      - {labels: {track: canary, version: 2.62.0}, weight: 1, levels: {errors: {18m: 0, 17m: 11}}}
  eta: {endpoints: [GET /eta], usual: {traffic: 110}}
  zones-db: {quiet: true, usual: {traffic: 240, latency: 0.003}}
series:
  - {service: rider-gateway, family: errors, levels: {18m: 0.1, 17m: 11}}
logs:
  - service: fare-quote
    level: error
    count: 190
    since: 17m
    message: |-
      http: panic serving 10.8.3.{n}:4{ms}: assignment to entry in nil map
      goroutine {ms} [running]:
      fare/quote.(*Quote).AddToll(...)
      	/src/quote/quote.go:9
    attributes: {pod: fare-quote-canary-6d7b9-x2lqp}
  - service: rider-gateway
    level: error
    count: 170
    since: 17m
    message: >-
      level=error msg="upstream failed" upstream=fare-quote err="Post \"http://fare-quote/quote\": EOF" req={id}
  - service: eta
    level: warn
    count: 80
    since: 4h
    message: 'level=warn msg="traffic tile is stale, using the previous one" tile={id}'
commits:
  fare-quote:
    - ago: 7d
      author: ansa
      message: Add tolls to quotes
      version: 2.61.0
      deployed: 6d
      files:
        quote/quote.go: |
          package quote

          type Quote struct {
          	Total int
          }

          func (q *Quote) AddToll(name string, cents int) {
          	q.Total += cents
          }
    - ago: 42m
      author: bexley
      message: Itemise tolls on the receipt
      pull_request: 1502
      version: 2.62.0
      deployed: 18m
      files:
        quote/quote.go: |
          package quote

          type Quote struct {
          	Total int
          	Tolls map[string]int
          }

          func (q *Quote) AddToll(name string, cents int) {
          	q.Tolls[name] = cents
          	q.Total += cents
          }
  rider-gateway:
    - ago: 14d
      author: tevi
      message: Add Portuguese
      version: 9.3.4
      deployed: 13d
      files:
        i18n/pt.json: |
          {"quote.title": "Sua corida"}
    - ago: 52m
      author: luzia
      message: Fix a Portuguese typo
      pull_request: 977
      version: 9.3.5
      deployed: 11m
      files:
        i18n/pt.json: |
          {"quote.title": "Sua corrida"}
monitors:
  - title: GatewayErrorBudgetBurn
    service: rider-gateway
    family: errors
    threshold: 5
    fired: 9m
    sender: alertmanager
expected:
  cause: The fare-quote 2.62.0 canary writes to a nil map on any route with a toll.
  service: fare-quote
  mentions: [[2.62.0, "#1502", canary]]
  innocent: [9.3.5]
