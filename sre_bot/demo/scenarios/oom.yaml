description: A pod asks for 256M of memory under a 64Mi limit, and is OOMKilled again and again.
follow_up: how many times has it restarted, and what limit would be enough?
vendors: [kubernetes, prometheus, alertmanager, loki]

services:
  memhog:
    quiet: true
    usual: {traffic: 0, errors: 0, latency: 0, cpu: 0.05}
  storefront:
    calls: [catalog]
    endpoints: [GET /, GET /products]
  catalog:
    endpoints: [GET /items]

series:
  - {service: memhog, family: memory, levels: {18m: 34e6, 17m: 66e6}}
  - {service: memhog, family: restarts, levels: {17m: 0, 15m: 3, 8m: 6, 1m: 7}}

logs:
  - {service: memhog, level: info, count: 8, since: 18m, until: 1m, message: "stress: info: [1] dispatching hogs: 0 cpu, 0 io, 1 vm, 0 hdd"}

workloads:
  memhog:
    namespace: shop
    replicas: 1
    fault: OOMKilled
    fault_since: 17m
    restarts: 7
    revisions:
      - ago: 6d
        image: registry.example.com/tools/stress:1.0.4
        limits: &limits {cpu: 200m, memory: 64Mi}
        requests: &requests {cpu: 50m, memory: 32Mi}
        command: [stress, --vm, "1", --vm-bytes, 32M, --vm-hang, "1"]
      - ago: 18m
        image: registry.example.com/tools/stress:1.0.4
        limits: *limits
        requests: *requests
        command: [stress, --vm, "1", --vm-bytes, 256M, --vm-hang, "1"]
  storefront:
    namespace: shop
    revisions:
      - {ago: 9d, image: "registry.example.com/shop/storefront:3.1.0"}
      - {ago: 25m, image: "registry.example.com/shop/storefront:3.1.1"}
  catalog:
    namespace: shop
    revisions:
      - {ago: 4d, image: "registry.example.com/shop/catalog:1.9.2"}

monitors:
  - title: KubePodCrashLooping
    service: memhog
    family: restarts
    threshold: 3
    sender: alertmanager
    severity: warning
    message: A pod of memhog in namespace shop keeps restarting.
    fired: 1m

expected:
  cause: memhog now asks for 256M under a 64Mi limit, and is OOMKilled.
  service: memhog
  mentions: [[OOM, out of memory], 64Mi]
  innocent: [3.1.1]
