description: A newsletter triples traffic and everything copes.
vendors: [datadog, kubernetes, github]
services:
  seed-shop: {calls: [product-api], endpoints: [GET /, GET /product], usual: {traffic: 120, latency: 0.22, cpu: 2}}
  product-api: {calls: [product-db], endpoints: [GET /products], usual: {traffic: 100, latency: 0.06}}
  product-db: {quiet: true, usual: {traffic: 150, cpu: 0.5}}
series:
  - {service: seed-shop, family: traffic, levels: {26m: 120, 18m: 410, 8m: 380, 1m: 340}}
  - {service: seed-shop, family: cpu, levels: {26m: 2, 18m: 6.2, 1m: 5.3}}
  - {service: product-api, family: traffic, levels: {26m: 100, 18m: 330, 1m: 280}}
  - {service: product-db, family: traffic, levels: {26m: 150, 18m: 290, 1m: 260}}
logs:
  - service: seed-shop
    level: info
    count: 220
    since: 25m
    message: "GET /product?utm_source=newsletter&utm_campaign=spring-bulbs 200 {ms}ms"
  - service: seed-shop
    level: info
    count: 1
    since: 23m
    until: 22m
    message: "SuccessfulRescale horizontalpodautoscaler/seed-shop New size: 10 (maximum 40)"
workloads:
  seed-shop:
    namespace: shop
    replicas: 10
    revisions:
      - {ago: 4d, image: "registry.example.com/seed-shop:27.0.0"}
      - {ago: 2h, image: "registry.example.com/seed-shop:27.0.1"}
notes:
  - {kind: chat, ago: 50m, author: fern, text: The bulb mailing goes to the whole list in about twenty minutes.}
monitors:
  - {title: Unusual request rate, service: seed-shop, family: traffic, threshold: 300, fired: 15m, severity: warning}
expected:
  cause: "Planned newsletter traffic, served with normal latency and no errors."
  inconclusive: true
  innocent: [27.0.1]
