description: "New JVM options leave out the heap size, and the collector thrashes."
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  library-search: {calls: [catalog-index], endpoints: [GET /search], usual: {traffic: 58, latency: 0.25}}
  catalog-index: {endpoints: [POST /query], usual: {traffic: 58, latency: 0.15, cpu: 1.3, memory: 5200000000}}
series:
  - {service: catalog-index, family: memory, levels: {42m: 5200000000, 39m: 2300000000}}
  - {service: catalog-index, family: cpu, levels: {42m: 1.3, 34m: 3.9}}
  - {service: catalog-index, family: latency, levels: {40m: 0.15, 30m: 5.5}}
  - {service: library-search, family: latency, levels: {40m: 0.25, 30m: 5.8}}
logs:
  - service: catalog-index
    level: info
    count: 20
    since: 3h
    until: 43m
    message: "[gc] GC({ms}) Pause Young (Normal) (G1 Evacuation Pause) 4410M->1960M(6144M) 2{n}.1ms"
  - service: catalog-index
    level: warn
    count: 200
    since: 37m
    message: "[gc] GC({ms}) Pause Full (G1 Compaction Pause) 2041M->1987M(2048M) 3{ms}.4ms"
workloads:
  catalog-index:
    namespace: library
    replicas: 2
    revisions:
      - ago: 19d
        image: "registry.example.com/catalog-index:8.11.2"
        limits: {cpu: "4", memory: 8Gi}
        env: {JAVA_TOOL_OPTIONS: "-Xmx6g -Xlog:gc"}
      - ago: 42m
        image: "registry.example.com/catalog-index:8.11.2"
        limits: {cpu: "4", memory: 8Gi}
        env: {JAVA_TOOL_OPTIONS: "-Duser.timezone=UTC -Xlog:gc"}
  library-search:
    namespace: library
    revisions:
      - {ago: 7d, image: "registry.example.com/library-search:1.30.0"}
      - {ago: 24m, image: "registry.example.com/library-search:1.30.1"}
monitors:
  - title: SearchLatencyHigh
    service: library-search
    family: latency
    threshold: 2
    fired: 28m
    sender: alertmanager
expected:
  cause: "catalog-index's new JAVA_TOOL_OPTIONS dropped -Xmx6g, leaving a 2 GB heap that is always full."
  service: catalog-index
  mentions: [[Xmx, heap, JAVA_TOOL_OPTIONS]]
  innocent: [1.30.1]
