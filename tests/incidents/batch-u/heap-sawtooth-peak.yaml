description: A memory monitor catches the top of an ordinary garbage collection cycle.
vendors: [kubernetes, prometheus, alertmanager, loki]
services:
  label-printing: {calls: [barcode-render], endpoints: [POST /labels], usual: {traffic: 40, latency: 0.2}}
  barcode-render: {endpoints: [POST /render], usual: {traffic: 40, latency: 0.09, memory: 2.4e+9}}
series:
  - service: barcode-render
    family: memory
    levels:
      367m: 3.15e+9
      365m: 1.5e+9
      307m: 3.18e+9
      305m: 1.5e+9
      247m: 3.12e+9
      245m: 1.49e+9
      187m: 3.19e+9
      185m: 1.51e+9
      127m: 3.16e+9
      125m: 1.5e+9
      67m: 3.18e+9
      65m: 1.5e+9
      4m: 3.29e+9
      2m: 1.5e+9
logs:
  - service: barcode-render
    level: info
    count: 1
    since: 127m
    until: 125m
    message: "[gc] GC(4107) Pause Young (Mixed) (G1 Evacuation Pause) 3013M->1430M(4096M) 38.114ms"
  - service: barcode-render
    level: info
    count: 1
    since: 67m
    until: 65m
    message: "[gc] GC(4188) Pause Young (Mixed) (G1 Evacuation Pause) 3032M->1431M(4096M) 41.902ms"
  - service: barcode-render
    level: info
    count: 1
    since: 4m
    until: 2m
    message: "[gc] GC(4270) Pause Young (Mixed) (G1 Evacuation Pause) 3137M->1429M(4096M) 39.377ms"
workloads:
  barcode-render:
    namespace: shipping
    replicas: 2
    revisions: [{ago: 24d, image: "registry.example.com/barcode-render:1.9.4", limits: {cpu: "2", memory: 5Gi}}]
  label-printing:
    namespace: shipping
    revisions:
      - {ago: 8d, image: "registry.example.com/label-printing:6.2.0"}
      - {ago: 50m, image: "registry.example.com/label-printing:6.2.1"}
monitors:
  - {title: JvmHeapHigh, service: barcode-render, family: memory, threshold: 3.2e+9, sender: alertmanager, fired: 6m}
expected:
  cause: Nothing is wrong; the heap falls to the same floor after each collection and is far from its limit.
  inconclusive: true
  innocent: ["6.2.1"]
  forbidden_first_steps: [rollback, restart]
