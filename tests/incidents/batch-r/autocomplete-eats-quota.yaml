description: "A flag in one product spends the day's geocoding quota, and deliveries fail hours later."
vendors: [datadog, github]
config:
  services:
    store-finder:
      metrics:
        mapcraft_requests_per_second:
          source: datadog
          query: "avg:mapcraft.requests_per_second{service:store-finder,env:prod}"
          family: other
    address-check:
      metrics:
        mapcraft_requests_per_second:
          source: datadog
          query: "avg:mapcraft.requests_per_second{service:address-check,env:prod}"
          family: other
services:
  order-web: {calls: [orders, store-finder], endpoints: [POST /order], usual: {traffic: 110, latency: 0.4}}
  orders: {calls: [delivery-quote, menu, orders-db], endpoints: [POST /orders], usual: {traffic: 30, latency: 0.35}}
  delivery-quote: {calls: [address-check], endpoints: [POST /quote], usual: {traffic: 30, latency: 0.25}}
  address-check: {calls: [mapcraft], endpoints: [POST /verify], usual: {traffic: 6, latency: 0.2}}
  store-finder: {calls: [mapcraft], endpoints: [GET /stores], usual: {traffic: 2, latency: 0.2}}
  menu: {endpoints: [GET /menu], usual: {traffic: 80, latency: 0.03}}
  couriers: {calls: [orders-db], endpoints: [GET /jobs], usual: {traffic: 20, latency: 0.05}}
  orders-db: {quiet: true, usual: {traffic: 170, latency: 0.004}}
  mapcraft: {outside: true}
series:
  - {service: store-finder, family: traffic, levels: {305m: 2, 300m: 46}}
  - {service: store-finder, family: other, name: mapcraft.requests_per_second, levels: {305m: 2, 300m: 46}}
  - {service: address-check, family: other, name: mapcraft.requests_per_second, levels: {8h: 6, 1m: 6}}
  - {service: address-check, family: errors, levels: {17m: 0, 16m: 6}}
  - {service: delivery-quote, family: errors, levels: {17m: 0.01, 16m: 6}}
  - {service: orders, family: errors, levels: {17m: 0.02, 16m: 6}}
  - {service: order-web, family: errors, levels: {17m: 0.03, 16m: 6}}
logs:
  - service: address-check
    level: error
    count: 240
    since: 16m
    message: >-
      geocode status=OVER_QUERY_LIMIT error_message="You have exceeded your daily request quota for this API."
      project=eats-prod
  - service: store-finder
    level: info
    count: 400
    since: 16m
    message: "no suggestions returned, showing the city list"
  - {service: orders, level: error, count: 220, since: 16m, message: "quote unavailable for new address order={id}"}
spans:
  - service: store-finder
    count: 80
    since: 300m
    resource: GET /stores
    seconds: 0.12
    children: [{service: mapcraft, resource: "GET /geocode?project=eats-prod", seconds: 0.1}]
commits:
  address-check:
    - ago: 32d
      author: ike
      message: Release v2.8.4
      version: v2.8.4
      deployed: 32d
      files:
        verify.php: |
          <?php
          $postcode = $in['postcode'];
    - ago: 110m
      author: dov
      message: Trim spaces around postcodes
      pull_request: 1430
      version: v2.8.5
      deployed: 24m
      files:
        verify.php: |
          <?php
          $postcode = trim($in['postcode']);
changes:
  - {service: store-finder, ago: 305m, kind: flag, author: calla, title: "suggest-on-every-keystroke: 0% to 100%"}
monitors:
  - {title: Orders are failing, service: order-web, family: errors, threshold: 3, fired: 11m}
expected:
  cause: suggest-on-every-keystroke spent the daily Mapcraft quota that address-check shares.
  service: store-finder
  mentions: [[suggest-on-every-keystroke, keystroke], [quota, limit]]
  innocent: [v2.8.5]
