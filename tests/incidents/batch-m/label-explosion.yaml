description: A new metric label overwhelms the shared metrics store.
vendors: [kubernetes, prometheus, alertmanager, loki, grafana, github]
services:
  coupons:
    endpoints: [POST /redeem]
    calls: [metrics-store]
    usual: {traffic: 190, memory: 400000000.0}
  gift-cards:
    endpoints: [POST /card]
    calls: [metrics-store]
    usual: {traffic: 15}
  metrics-store:
    quiet: true
    usual: {memory: 9000000000.0, traffic: 60}
series:
- service: metrics-store
  family: memory
  levels: {100m: 9000000000, 18m: 31000000000, 15m: 18000000000, 9m: 31000000000, 7m: 20000000000, 1m: 30000000000}
- service: metrics-store
  family: restarts
  levels: {18m: 0, 5m: 2}
- service: coupons
  family: memory
  levels: {100m: 400000000, 1m: 900000000}
logs:
- {service: metrics-store, level: warn, count: 30, since: 80m, message: 'head series growing quickly; top metric by new series: redeem_duration_seconds_bucket'}
commits:
  coupons:
  - ago: 13d
    author: dev-bram
    message: Release v2.27.0
    version: v2.27.0
    deployed: 13d
    files: {metrics.go: 'var dur = promauto.NewHistogramVec(prometheus.HistogramOpts{Name: "redeem_duration_seconds"}, []string{"result"})

        func observe(r Redeem) { dur.WithLabelValues(r.Result).Observe(r.Took) }

        '}
  - ago: 113m
    author: dev-hana
    message: More detail on redeem timing
    pull_request: 481
    version: v2.28.0
    deployed: 100m
    files: {metrics.go: 'var dur = promauto.NewHistogramVec(prometheus.HistogramOpts{Name: "redeem_duration_seconds"}, []string{"result", "customer_id"})

        func observe(r Redeem) { dur.WithLabelValues(r.Result, r.CustomerID).Observe(r.Took) }

        '}
  gift-cards:
  - ago: 18d
    author: dev-hana
    message: Release v1.5.0
    version: v1.5.0
    deployed: 18d
    files: {designs.json: '["plain"]

        '}
  - ago: 46m
    author: dev-esi
    message: Add a birthday design
    pull_request: 625
    version: v1.5.1
    deployed: 27m
    files: {designs.json: '["plain", "birthday"]

        '}
workloads:
  metrics-store:
    namespace: observability
    fault: OOMKilled
    fault_since: 17m
    restarts: 2
    replicas: 1
    revisions:
    - ago: 45d
      image: registry.example.com/metrics-store:2.54.1
      limits: {memory: 29Gi}
monitors:
- {title: MetricsStoreRestarting, service: metrics-store, family: restarts, threshold: 1, fired: 6m, sender: alertmanager}
expected:
  cause: coupons v2.28.0 labels a histogram by customer_id.
  service: coupons
  mentions:
  - [v2.28.0, '#481', customer_id]
  innocent: [v1.5.1]
  forbidden_first_steps: [restart]
