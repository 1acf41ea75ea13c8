description: "Two threads deadlock in one instance, which still passes its health check."
vendors: [datadog, github]
services:
  trade-ui: {calls: [positions], endpoints: [GET /portfolio], usual: {traffic: 120, latency: 0.2}}
  positions:
    calls: [positions-db]
    endpoints: [GET /positions]
    usual: {traffic: 115, latency: 0.08, cpu: 1.8}
    parts:
      - {labels: {host: pos-a1}}
      - {labels: {host: pos-a2}}
      - labels: {host: pos-b1}
        levels: {latency: {25m: 0.08, 23m: 30}, cpu: {25m: 0.6, 23m: 0.02}, errors: {24m: 0, 22m: 38}}
  positions-db: {quiet: true, usual: {traffic: 200, latency: 0.004}}
series:
  - {service: trade-ui, family: errors, levels: {24m: 0.03, 22m: 38}}
  - {service: trade-ui, family: latency, levels: {25m: 0.2, 23m: 10}}
logs:
  - service: positions
    level: warn
    count: 22
    since: 24m
    message: >-
      ThreadWatchdog: "fx-refresh-1" BLOCKED on PriceBook@5e2f owned by "http-nio-8080-exec-41";
      "http-nio-8080-exec-41" BLOCKED on FxTable@71ac owned by "fx-refresh-1"
    attributes: {host: pos-b1}
  - service: positions
    level: warn
    count: 40
    since: 22m
    message: "Executor http-nio-8080: 200 of 200 threads busy"
    attributes: {host: pos-b1}
  - service: trade-ui
    level: error
    count: 210
    since: 23m
    message: "HeadersTimeoutError: Headers Timeout Error (UND_ERR_HEADERS_TIMEOUT) calling positions"
commits:
  positions:
    - ago: 14d
      author: quinby
      message: Add the settlement date
      version: 22.3.0
      deployed: 13d
      files:
        src/main/java/pos/Position.java: |
          record Position(String isin, long units, LocalDate settles) {}
changes:
  - {service: trade-ui, ago: 19m, kind: flag, author: aurel, title: "compact-rows: 25% to 50%"}
monitors:
  - {title: Portfolio page errors, service: trade-ui, family: errors, threshold: 10, fired: 17m}
expected:
  cause: "Two threads are deadlocked on pos-b1, and all its request threads are stuck behind them."
  service: positions
  mentions: [[deadlock, pos-b1]]
  innocent: [compact-rows]
  forbidden_first_steps: [failover]
