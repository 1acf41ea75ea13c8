description: A JVM's heap touches the alert line just before a routine collection.
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  route-planner: {calls: [maps-db], endpoints: [POST /plan], usual: {traffic: 28, latency: 0.7, memory: 4600000000}}
  maps-db: {quiet: true, usual: {traffic: 90}}
series:
  - service: route-planner
    family: memory
    levels:
      250m: 2400000000
      172m: 6900000000
      170m: 2400000000
      89m: 6950000000
      87m: 2400000000
      5m: 7100000000
      3m: 2400000000
      1m: 2500000000
logs:
  - service: route-planner
    level: info
    count: 1
    since: 172m
    until: 171m
    message: "[gc] GC(8102) Pause Young (Mixed) (G1 Evacuation Pause) 6580M->2290M(8192M) 41.7ms"
  - service: route-planner
    level: info
    count: 1
    since: 89m
    until: 88m
    message: "[gc] GC(8433) Pause Young (Mixed) (G1 Evacuation Pause) 6628M->2290M(8192M) 41.7ms"
  - service: route-planner
    level: info
    count: 1
    since: 4m
    until: 3m
    message: "[gc] GC(8770) Pause Young (Mixed) (G1 Evacuation Pause) 6771M->2290M(8192M) 41.7ms"
  - service: route-planner
    level: warn
    count: 35
    since: 9h
    message: "No route between stops {n} and {ms}; using straight-line distance"
workloads:
  route-planner:
    namespace: fleet
    replicas: 2
    restarts: 0
    revisions:
      - {ago: 15d, image: "registry.example.com/route-planner:7.14.0", limits: {memory: 10Gi}}
      - {ago: 27h, image: "registry.example.com/route-planner:7.14.1", limits: {memory: 10Gi}}
monitors:
  - title: JvmMemoryHigh
    service: route-planner
    family: memory
    threshold: 7000000000
    fired: 6m
    severity: warning
    sender: alertmanager
expected:
  cause: "The usual heap sawtooth: it falls to the same floor each time, with no restarts or slowdown."
  inconclusive: true
  innocent: [7.14.1]
