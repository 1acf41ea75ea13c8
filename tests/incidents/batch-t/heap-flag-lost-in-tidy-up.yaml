description: "A tidy-up of JVM options drops the heap size, and the collector runs without pause."
follow_up: "what should I do?"
vendors: [kubernetes, prometheus, alertmanager, loki]
services:
  broker-portal: {calls: [underwriting, documents], endpoints: [POST /quotes], usual: {traffic: 28, latency: 0.6}}
  underwriting:
    calls: [risk-db]
    endpoints: [POST /assess]
    usual: {traffic: 26, latency: 0.35, cpu: 1.1, memory: 4_900_000_000}
  documents: {endpoints: [POST /pdf], usual: {traffic: 7}}
  risk-db: {quiet: true, usual: {traffic: 80, latency: 0.008}}
series:
  - {service: underwriting, family: memory, levels: {27m: 4_900_000_000, 24m: 2_400_000_000}}
  - {service: underwriting, family: cpu, levels: {26m: 1.1, 21m: 3.9}}
  - {service: underwriting, family: latency, levels: {26m: 0.35, 20m: 8.5}}
  - {service: broker-portal, family: latency, levels: {26m: 0.6, 20m: 9}}
logs:
  - service: underwriting
    level: info
    count: 25
    since: 3h
    until: 28m
    message: "[gc] GC({ms}) Pause Young (Normal) (G1 Evacuation Pause) 4310M->1960M(6144M) 2{n}.4ms"
  - service: underwriting
    level: info
    count: 240
    since: 24m
    message: "[gc] GC({ms}) Pause Full (G1 Compaction Pause) 2041M->198{n}M(2048M) 31{n}{n}.7ms"
  - service: documents
    level: warn
    count: 60
    since: 8h
    message: PDType1Font - Using fallback font LiberationSans for Helvetica
workloads:
  underwriting:
    namespace: insurance
    replicas: 3
    revisions:
      - ago: 19d
        image: "registry.example.com/underwriting:11.2.0"
        limits: {cpu: "4", memory: 8Gi}
        env: {JAVA_TOOL_OPTIONS: "-Xms2g -Xmx6g -XX:+UseG1GC -Xlog:gc"}
      - ago: 27m
        image: "registry.example.com/underwriting:11.2.0"
        limits: {cpu: "4", memory: 8Gi}
        env: {JAVA_TOOL_OPTIONS: "-XX:+UseG1GC -Xlog:gc"}
  broker-portal:
    namespace: insurance
    revisions:
      - {ago: 8d, image: "registry.example.com/broker-portal:6.5.0"}
      - {ago: 85m, image: "registry.example.com/broker-portal:6.5.1"}
monitors:
  - {title: QuoteLatencyHigh, service: broker-portal, family: latency, threshold: 4, fired: 16m, sender: alertmanager}
expected:
  cause: "underwriting lost -Xmx6g, so its heap is 2 GB and it spends its time in full collections."
  service: underwriting
  mentions: [[Xmx, heap, JAVA_TOOL_OPTIONS]]
  innocent: [6.5.1]
