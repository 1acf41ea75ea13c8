description: A rollout names an image tag that does not exist.
follow_up: which image was running before?
vendors: [kubernetes, prometheus, alertmanager, loki]

services:
  storefront:
    calls: [checkout, catalog]
    endpoints: [GET /, POST /checkout]
    usual: {traffic: 110}
  checkout:
    endpoints: [POST /orders, GET /basket]
  catalog:
    endpoints: [GET /items]

series:
  - {service: checkout, family: latency, levels: {14m: 0.18, 10m: 1.4}}
  - {service: checkout, family: errors, levels: {14m: 0.02, 9m: 3.2}}
  - {service: storefront, family: latency, levels: {13m: 0.18, 9m: 1.1}}
  - {service: storefront, family: errors, levels: {13m: 0.02, 9m: 2.9}}

logs:
  - {service: storefront, level: error, count: 140, since: 13m, message: "POST /checkout 503: no healthy upstream for checkout request_id={id}"}

workloads:
  checkout:
    namespace: shop
    replicas: 3
    fault: ImagePullBackOff
    fault_since: 14m
    revisions:
      - {ago: 8d, image: "registry.example.com/shop/checkout:4.6.2"}
      - {ago: 2d, image: "registry.example.com/shop/checkout:4.7.0"}
      - {ago: 15m, image: "registry.example.com/shop/checkout:4.7.1-rc"}
  storefront:
    namespace: shop
    revisions:
      - {ago: 5d, image: "registry.example.com/shop/storefront:3.1.0"}
  catalog:
    namespace: shop
    revisions:
      - {ago: 4d, image: "registry.example.com/shop/catalog:1.9.2"}
      - {ago: 19m, image: "registry.example.com/shop/catalog:1.9.3"}

monitors:
  - title: HighErrorRate
    service: checkout
    family: errors
    threshold: 2
    sender: alertmanager
    message: More than 2 requests a second to checkout are failing.
    fired: 2m

expected:
  cause: The rollout of checkout names the tag 4.7.1-rc, which cannot be pulled.
  service: checkout
  mentions: [4.7.1-rc, [pull, does not exist, not found, missing]]
  innocent: [1.9.3]
