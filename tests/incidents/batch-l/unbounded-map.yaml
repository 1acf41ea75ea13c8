description: Last night's release keeps every quote in a map until the heap is gone.
vendors: [datadog, kubernetes, github]
services:
  quotes:
    endpoints: [POST /quote]
    calls: [tariffs]
    usual: {traffic: 45, latency: 0.2, memory: 1100000000.0}
  tariffs:
    endpoints: [GET /tariff]
    usual: {traffic: 50}
series:
- service: quotes
  family: memory
  levels: {14h: 1100000000, 7h: 2500000000, 30m: 3900000000, 1m: 4000000000}
- service: quotes
  family: latency
  levels: {50m: 0.2, 25m: 1.1, 12m: 6}
- service: quotes
  family: cpu
  levels: {50m: 0.7, 15m: 3.6}
- service: quotes
  family: errors
  levels: {16m: 0.02, 10m: 7}
logs:
- {service: quotes, level: warn, count: 90, since: 35m, message: '[gc] GC(4{ms}) Pause Full (G1 Compaction Pause) 3891M->3874M(3900M) 4{ms}.2ms'}
- {service: quotes, level: error, count: 45, since: 14m, message: "java.lang.OutOfMemoryError: Java heap space\n\tat com.fasterxml.jackson.core.util.TextBuffer.expand(TextBuffer.java:871)\n\tat example.quotes.QuoteController.create(QuoteController.java:52)"}
commits:
  quotes:
  - ago: 7d
    author: dev-ivo
    message: Release v11.2.4
    version: v11.2.4
    deployed: 7d
    files: {src/main/java/example/quotes/QuoteService.java: "class QuoteService {\n  Quote price(Request r) {\n    Quote q = engine.run(r);\n    return q;\n  }\n}\n"}
  - ago: 865m
    author: dev-ana
    message: Remember quotes for the audit view
    pull_request: 907
    version: v11.3.0
    deployed: 14h
    files: {src/main/java/example/quotes/QuoteService.java: "class QuoteService {\n  static final Map<UUID, Quote> SEEN = new ConcurrentHashMap<>();\n  Quote price(Request r) {\n    Quote q = engine.run(r);\n\
        \    SEEN.put(UUID.randomUUID(), q);\n    return q;\n  }\n}\n"}
  tariffs:
  - ago: 8d
    author: dev-gus
    message: Release v4.0.7
    version: v4.0.7
    deployed: 8d
    files: {api/openapi.yaml: "info:\n  title: Tarrifs\n"}
  - ago: 76m
    author: dev-bram
    message: Correct a label in the API docs
    pull_request: 1085
    version: v4.0.8
    deployed: 38m
    files: {api/openapi.yaml: "info:\n  title: Tariffs\n"}
workloads:
  quotes:
    namespace: insurance
    replicas: 3
    revisions:
    - ago: 9d
      image: registry.example.com/quotes:v11.2.4
      limits: {memory: 5Gi}
    - ago: 14h
      image: registry.example.com/quotes:v11.3.0
      limits: {memory: 5Gi}
monitors:
- {title: quotes latency is high, service: quotes, family: latency, threshold: 3, fired: 11m}
expected:
  cause: v11.3.0 keeps every quote in a static map.
  service: quotes
  mentions:
  - [v11.3.0, '#907']
  innocent: [v4.0.8]
