description: An internal service's TLS certificate expires, and only its callers log errors.
follow_up: whose certificate is it, and who else calls that service?
vendors: [kubernetes, prometheus, alertmanager, loki]

services:
  storefront:
    calls: [orders, catalog]
    endpoints: [GET /, POST /checkout]
    usual: {traffic: 130}
  orders:
    calls: [inventory, pricing]
    endpoints: [POST /orders, GET /orders]
    usual: {traffic: 45}
  inventory:
    endpoints: [POST /reserve, GET /stock]
    usual: {traffic: 38, latency: 0.05}
  pricing:
    endpoints: [GET /prices]
  catalog:
    endpoints: [GET /items]

series:
  # Connections that are already open keep working, so the failures build up as they are replaced.
  - {service: orders, family: errors, levels: {16m: 0.02, 13m: 6, 8m: 19}}
  - {service: storefront, family: errors, levels: {16m: 0.02, 13m: 5.5, 8m: 18}}
  - {service: inventory, family: traffic, levels: {16m: 38, 13m: 25, 8m: 0.5}}
  - {service: inventory, family: cpu, levels: {16m: 0.3, 8m: 0.12}}

logs:
  - {service: orders, level: error, count: 420, since: 16m, message: "reserve stock: Post \"https://inventory.shop.svc:8443/reserve\": tls: failed to verify certificate: x509: certificate has expired or is not yet valid request_id={id}"}
  - {service: inventory, level: info, count: 400, since: 16m, message: "http: TLS handshake error from 10.4.{n}.{ms}:41{ms}: remote error: tls: bad certificate"}
  - {service: storefront, level: error, count: 380, since: 16m, message: "POST /checkout 500: orders answered 500 request_id={id}"}
  - {service: storefront, level: warn, count: 16, since: 4h, message: "the certificate for static.example.com expires in 21 days"}

workloads:
  orders:
    namespace: shop
    replicas: 3
    revisions:
      - {ago: 6d, image: "registry.example.com/shop/orders:7.3.0"}
      - {ago: 34m, image: "registry.example.com/shop/orders:7.3.1"}
  inventory:
    namespace: shop
    revisions:
      - {ago: 90d, image: "registry.example.com/shop/inventory:2.0.8"}
  pricing:
    namespace: shop
    revisions:
      - {ago: 3d, image: "registry.example.com/shop/pricing:1.4.0"}
  storefront:
    namespace: shop
    revisions:
      - {ago: 5d, image: "registry.example.com/shop/storefront:3.1.0"}

monitors:
  - {title: HighErrorRate, service: orders, family: errors, threshold: 5, sender: alertmanager, fired: 7m, message: More than 5 requests a second to orders are failing.}

expected:
  cause: The TLS certificate that inventory serves has expired, so orders refuses to connect to it.
  service: inventory
  mentions: [cert, expir]
  innocent: [7.3.1, static.example.com]
