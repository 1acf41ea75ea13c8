description: "A back-office flag scans a shared Redis, and checkout stalls behind it."
vendors: [datadog, github]
services:
  storefront: {calls: [checkout, catalog], endpoints: [POST /checkout], usual: {traffic: 210, latency: 0.3}}
  checkout: {calls: [sessions, tax, orders-db], endpoints: [POST /orders], usual: {traffic: 60, latency: 0.22}}
  catalog: {calls: [catalog-db], endpoints: [GET /products], usual: {traffic: 150, latency: 0.06}}
  sessions: {calls: [redis-main], endpoints: [GET /session], usual: {traffic: 300, latency: 0.008}}
  tax: {endpoints: [POST /quote], usual: {traffic: 60, latency: 0.05}}
  merch-admin: {calls: [redis-main, catalog-db], endpoints: [PUT /products], usual: {traffic: 0.02, latency: 0.15}}
  redis-main: {quiet: true, usual: {traffic: 5200, latency: 0.001, cpu: 0.2}}
  orders-db: {quiet: true, usual: {traffic: 190, latency: 0.006}}
  catalog-db: {quiet: true, usual: {traffic: 330, latency: 0.005}}
series:
  - {service: redis-main, family: cpu, levels: {27m: 0.2, 25m: 0.99}}
  - {service: redis-main, family: latency, levels: {27m: 0.001, 25m: 1.7}}
  - {service: redis-main, family: traffic, levels: {27m: 5200, 25m: 4100}}
  - {service: sessions, family: latency, levels: {27m: 0.008, 25m: 1.8}}
  - {service: checkout, family: latency, levels: {27m: 0.22, 25m: 3.6}}
  - {service: storefront, family: latency, levels: {27m: 0.3, 25m: 3.8}}
  - {service: merch-admin, family: latency, levels: {27m: 0.15, 25m: 2.1}}
  - {service: merch-admin, family: traffic, levels: {27m: 0.02, 26m: 0.5}}
logs:
  - service: tax
    level: warn
    count: 1500
    since: 2d
    message: "jurisdiction table is older than 24h, using cached rates"
spans:
  - service: storefront
    count: 50
    since: 25m
    resource: POST /checkout
    seconds: 3.5
    children:
      - service: checkout
        resource: POST /orders
        seconds: 3.4
        children:
          - service: sessions
            resource: GET /session
            seconds: 1.6
            repeat: 2
            children: [{service: redis-main, resource: HGETALL, seconds: 1.59}]
  - service: merch-admin
    count: 30
    since: 26m
    resource: PUT /products
    seconds: 1.75
    children:
      - {service: catalog-db, resource: UPDATE products, seconds: 0.01}
      - {service: redis-main, resource: "KEYS frag:product:*", seconds: 1.66}
      - {service: redis-main, resource: DEL, seconds: 0.002}
commits:
  checkout:
    - ago: 33d
      author: joao
      message: Release v7.30.0
      version: v7.30.0
      deployed: 33d
      files:
        app/order.rb: |
          def buyer
            Sess.fetch(token)
          end
    - ago: 140m
      author: idris
      message: Rename the session helper
      pull_request: 1915
      version: v7.30.1
      deployed: 31m
      files:
        app/order.rb: |
          def buyer
            SessionClient.fetch(token)
          end
changes:
  - {service: merch-admin, ago: 3h, kind: flag, author: tove, title: "purge-fragments-on-save: turned on"}
notes:
  - kind: chat
    ago: 28m
    author: bexley
    text: "Starting on the spring price list in the admin, about 900 products to go through."
monitors:
  - {title: Checkout p99 above 2s, service: storefront, family: latency, threshold: 2, fired: 18m}
expected:
  cause: "With purge-fragments-on-save, every product save runs KEYS on redis-main and blocks session reads."
  service: merch-admin
  mentions: [[purge-fragments-on-save, KEYS]]
  innocent: [v7.30.1]
