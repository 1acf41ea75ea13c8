description: A release from hours ago keeps an entry for every request until the pods are killed.
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  rider-api: {calls: [eta-engine, fares], endpoints: [GET /trip/estimate], usual: {traffic: 95, latency: 0.3}}
  eta-engine: {endpoints: [POST /eta], usual: {traffic: 95, latency: 0.12, memory: 9.0e+8}}
  fares: {endpoints: [POST /fare], usual: {traffic: 90}}
series:
  - service: eta-engine
    family: memory
    levels: {5h: 9.0e+8, 18m: 4.2e+9, 17m: 2.9e+9, 11m: 3.0e+9, 10m: 2.0e+9, 4m: 2.1e+9, 3m: 1.0e+9}
  - {service: eta-engine, family: restarts, levels: {18m: 0, 17m: 1, 11m: 1, 10m: 2, 4m: 2, 3m: 3}}
  - {service: eta-engine, family: latency, levels: {50m: 0.12, 18m: 1.5, 3m: 1.2}}
  - {service: rider-api, family: errors, levels: {19m: 0.05, 17m: 17, 13m: 9, 10m: 19, 6m: 8, 3m: 16}}
logs:
  - service: rider-api
    level: error
    count: 160
    since: 18m
    message: "io.grpc.StatusRuntimeException: UNAVAILABLE: io exception target=eta-engine:9090 trip={id}"
  - {service: eta-engine, level: info, count: 6, since: 17m, message: "Started EtaApplicationKt in 41.{n} seconds"}
workloads:
  eta-engine:
    namespace: trips
    replicas: 3
    restarts: 3
    fault: OOMKilled
    fault_since: 18m
    revisions:
      - {ago: 13d, image: "registry.example.com/eta-engine:v6.7.1", limits: {memory: 4Gi}}
      - {ago: 5h, image: "registry.example.com/eta-engine:v6.8.0", limits: {memory: 4Gi}}
commits:
  eta-engine:
    - ago: 13d
      author: noor
      message: Compute routes
      version: v6.7.1
      deployed: 13d
      files:
        src/Routes.kt: |
          fun route(q: Query): Route = planner.plan(q)
    - ago: 7h
      author: felix
      message: Reuse the route when a call is retried
      pull_request: 562
      version: v6.8.0
      deployed: 5h
      files:
        src/Routes.kt: |
          private val seen = ConcurrentHashMap<String, Route>()

          fun route(q: Query): Route = seen.getOrPut(q.requestId) { planner.plan(q) }
  rider-api:
    - ago: 8d
      author: sana
      message: Add labels
      version: v22.1.0
      deployed: 8d
      files:
        messages.properties: |
          eta=Arrives in
    - ago: 2h
      author: sana
      message: Reword the ETA label
      pull_request: 2044
      version: v22.1.1
      deployed: 32m
      files:
        messages.properties: |
          eta=Pickup in
monitors:
  - {title: RiderApiErrors, service: rider-api, family: errors, threshold: 5, sender: alertmanager, fired: 12m}
expected:
  cause: "eta-engine v6.8.0 keeps every route in a map that is never emptied, so its pods are OOMKilled."
  service: eta-engine
  mentions: [[v6.8.0, "6.8.0", "#562"]]
  innocent: [v22.1.1]
