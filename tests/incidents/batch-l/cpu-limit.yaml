description: A cost-saving CPU limit throttles a callee once the day gets busy.
vendors: [kubernetes, prometheus, alertmanager, loki, grafana, github]
services:
  storefront:
    endpoints: [GET /product]
    calls: [renderer, reviews]
    usual: {traffic: 110, latency: 0.3}
  renderer:
    endpoints: [POST /render]
    usual: {traffic: 100, latency: 0.15, cpu: 1.1}
  reviews:
    endpoints: [GET /reviews]
    usual: {traffic: 60}
series:
- service: renderer
  family: cpu
  levels: {26h: 2.6, 20h: 2.8, 12h: 0.9, 4h: 0.9, 90m: 1.2, 40m: 1.5, 1m: 1.5}
- service: renderer
  family: traffic
  levels: {26h: 240, 20h: 255, 12h: 80, 4h: 80, 90m: 110, 40m: 150, 1m: 210}
- service: renderer
  family: latency
  levels: {42m: 0.15, 15m: 3.4}
- service: storefront
  family: latency
  levels: {42m: 0.3, 15m: 3.7}
logs:
- {service: renderer, level: warn, count: 80, since: 38m, message: 'slow render wall=2{ms}ms cpu=41ms cgroup nr_throttled=9{ms} template=product'}
workloads:
  renderer:
    namespace: shop
    replicas: 3
    revisions:
    - ago: 21d
      image: registry.example.com/renderer:6.4.0
      limits: {cpu: '2', memory: 1Gi}
    - ago: 5h
      image: registry.example.com/renderer:6.4.0
      limits: {cpu: 500m, memory: 1Gi}
  reviews:
    namespace: shop
    revisions:
    - {ago: 8d, image: 'registry.example.com/reviews:1.18.0'}
    - {ago: 29m, image: 'registry.example.com/reviews:1.18.1'}
  storefront:
    namespace: shop
    revisions:
    - {ago: 4d, image: 'registry.example.com/storefront:22.0.0'}
monitors:
- {title: StorefrontSlow, service: storefront, family: latency, threshold: 2, fired: 14m, sender: alertmanager}
expected:
  cause: renderer's CPU limit went from 2 to 500m five hours ago.
  service: renderer
  mentions:
  - [500m, cpu limit, limits.cpu, throttled, throttling]
  innocent: [1.18.1]
