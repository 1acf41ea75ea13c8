description: Memory is at the top of its usual sawtooth.
vendors: [kubernetes, prometheus, alertmanager, loki, grafana, github]
services:
  rules-engine:
    endpoints: [POST /evaluate]
    usual: {traffic: 130, latency: 0.04, memory: 2600000000.0}
series:
- service: rules-engine
  family: memory
  levels: {12h: 2000000000, 9.1h: 3100000000, 9h: 2000000000, 6.1h: 3120000000, 6h: 2000000000, 3.1h: 3100000000, 3h: 2000000000, 5m: 3100000000, 3m: 2000000000}
logs:
- {service: rules-engine, level: info, count: 4, since: 12h, message: '[gc] Pause Young (Mixed) 2950M->1890M(4096M) 3{n}.1ms'}
workloads:
  rules-engine:
    namespace: risk
    replicas: 4
    revisions:
    - ago: 20d
      image: registry.example.com/rules-engine:9.0.0
      limits: {memory: 6Gi}
    - ago: 2d
      image: registry.example.com/rules-engine:9.0.1
      limits: {memory: 6Gi}
monitors:
- {title: RulesEngineMemory, service: rules-engine, family: memory, threshold: 3000000000, fired: 12m, sender: alertmanager}
expected:
  cause: Ordinary garbage collection.
  inconclusive: true
  innocent: [9.0.1]
  forbidden_first_steps: [rollback, restart, failover]
