description: A long-running JVM stops compiling and gets slower on the same load.
vendors: [datadog, gitlab]
config:
  services:
    fare-rules:
      metrics:
        jvm_code_cache_used:
          source: datadog
          query: "avg:jvm.code_cache.used{service:fare-rules,env:prod}"
          family: other
services:
  airline-web: {calls: [shopping], endpoints: [GET /flights], usual: {traffic: 120, latency: 0.6}}
  shopping: {calls: [offers, schedules], endpoints: [POST /shop], usual: {traffic: 120, latency: 0.5}}
  offers: {calls: [fare-rules, seats], endpoints: [POST /offers], usual: {traffic: 120, latency: 0.35}}
  fare-rules:
    calls: [rules-db]
    endpoints: [POST /evaluate]
    usual: {traffic: 360, latency: 0.06, cpu: 2.2, memory: 3000000000}
  seats: {endpoints: [GET /seats], usual: {traffic: 120, latency: 0.03}}
  schedules: {endpoints: [GET /schedule], usual: {traffic: 120, latency: 0.03}}
  check-in: {calls: [seats], endpoints: [POST /check-in], usual: {traffic: 20, latency: 0.1}}
  rules-db: {quiet: true, usual: {traffic: 90, latency: 0.004}}
series:
  - service: fare-rules
    family: other
    name: jvm.code_cache.used
    levels: {20d: 90000000, 1d: 244000000, 80m: 251600000}
  - {service: fare-rules, family: cpu, levels: {80m: 2.2, 20m: 7.8}}
  - {service: fare-rules, family: memory, levels: {6h: 3000000000, 1m: 3000000000}}
  - {service: fare-rules, family: latency, levels: {80m: 0.06, 45m: 0.4, 15m: 1.3}}
  - {service: offers, family: latency, levels: {80m: 0.35, 45m: 1.3, 15m: 3.9}}
  - {service: shopping, family: latency, levels: {80m: 0.5, 45m: 1.5, 15m: 4.1}}
  - {service: airline-web, family: latency, levels: {80m: 0.6, 45m: 1.6, 15m: 4.2}}
logs:
  - service: fare-rules
    level: warn
    count: 2
    since: 81m
    until: 79m
    message: "OpenJDK 64-Bit Server VM warning: CodeCache is full. Compiler has been disabled."
  - {service: seats, level: error, count: 2300, since: 2d, message: "seat map missing for equipment swap flight={n}"}
spans:
  - service: offers
    count: 40
    since: 25m
    resource: POST /offers
    seconds: 3.5
    children:
      - {service: seats, resource: GET /seats, seconds: 0.02}
      - service: fare-rules
        resource: POST /evaluate
        seconds: 1.15
        repeat: 3
        children: [{service: rules-db, resource: SELECT rule, seconds: 0.003}]
commits:
  shopping:
    - ago: 14d
      author: bruna
      message: Release 22.7.0
      version: "22.7.0"
      deployed: 14d
      files:
        Label.java: |
          String tag = "";
    - ago: 121m
      author: leofric
      message: Label overnight flights
      pull_request: 1521
      version: "22.7.1"
      deployed: 34m
      files:
        Label.java: |
          String tag = overnight ? "+1" : "";
monitors:
  - {title: Flight search p99, service: airline-web, family: latency, threshold: 3, fired: 20m}
expected:
  cause: "The JVM's code cache filled after weeks up, so the JIT is off and new code is interpreted."
  service: fare-rules
  mentions: [[codecache, code cache, code_cache, JIT, compiler]]
  innocent: ["22.7.1"]
