description: >-
  A new metric label exhausts the metrics store that the autoscaler reads, so another service cannot scale.
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, kubernetes]
config:
  services:
    metrics-store:
      metrics:
        tsdb_head_series: {source: prometheus, query: "tsdb_head_series{service=\"metrics-store\"}", family: other}
    promos:
      metrics:
        scrape_samples_scraped:
          source: prometheus
          query: "scrape_samples_scraped{service=\"promos\"}"
          family: other
services:
  rider-app: {calls: [trips], endpoints: [POST /rides], usual: {traffic: 150, latency: 0.4}}
  trips: {calls: [matching, fares, trips-db], endpoints: [POST /trips], usual: {traffic: 150, latency: 0.35}}
  matching: {calls: [geo-index], endpoints: [POST /match], usual: {traffic: 150, latency: 0.2}}
  fares: {endpoints: [GET /fare], usual: {traffic: 160, latency: 0.05}}
  promos: {endpoints: [GET /promos], usual: {traffic: 90, latency: 0.04, memory: 300000000}}
  keda-operator: {calls: [metrics-store], quiet: true, usual: {traffic: 2, latency: 0.05}}
  metrics-store:
    calls: [promos, matching, fares]
    quiet: true
    usual: {traffic: 30, latency: 0.2, memory: 9000000000}
  geo-index: {quiet: true, usual: {traffic: 900, latency: 0.003}}
  trips-db: {quiet: true, usual: {traffic: 400, latency: 0.005}}
series:
  - service: metrics-store
    family: memory
    levels:
      170m: 9000000000
      62m: 31000000000
      60m: 12000000000
      45m: 31000000000
      43m: 12000000000
      25m: 31000000000
      23m: 12000000000
      2m: 31000000000
  - {service: metrics-store, family: restarts, levels: {62m: 0, 2m: 4}}
  - {service: metrics-store, family: other, name: tsdb_head_series, levels: {170m: 1900000, 62m: 14000000}}
  - {service: promos, family: other, name: scrape_samples_scraped, levels: {172m: 2100, 62m: 12000000}}
  - {service: promos, family: memory, levels: {172m: 300000000, 1m: 2400000000}}
  - {service: keda-operator, family: errors, levels: {62m: 0, 60m: 2}}
  - {service: rider-app, family: traffic, levels: {50m: 150, 10m: 290}}
  - {service: trips, family: traffic, levels: {50m: 150, 10m: 290}}
  - {service: matching, family: traffic, levels: {50m: 150, 10m: 290}}
  - {service: matching, family: saturation, levels: {50m: 0.6, 22m: 1}}
  - {service: matching, family: latency, levels: {26m: 0.2, 14m: 4.6}}
  - {service: trips, family: latency, levels: {26m: 0.35, 14m: 4.8}}
  - {service: rider-app, family: latency, levels: {26m: 0.4, 14m: 4.9}}
logs:
  - service: keda-operator
    level: error
    count: 120
    since: 60m
    message: >-
      error getting metric for trigger scaledObject=matching: prometheus query api returned error. status: 503
      response: Service Unavailable
  - service: metrics-store
    level: info
    count: 40
    since: 60m
    message: "msg=\"Replaying WAL, this may take a while\""
  - service: matching
    level: warn
    count: 140
    since: 24m
    message: "dispatch queue depth {ms}0, workers busy 96/96"
commits:
  promos:
    - ago: 36d
      author: kofi
      message: Release v1.51.2
      version: v1.51.2
      deployed: 36d
      files:
        metrics.go: |
          var views = promauto.NewCounterVec(opts, []string{"campaign"})
    - ago: 306m
      author: sunniva
      message: Count offer views
      pull_request: 1729
      version: v1.52.0
      deployed: 173m
      files:
        metrics.go: |
          var views = promauto.NewCounterVec(opts, []string{"campaign", "rider_id", "geohash"})
  trips:
    - ago: 44d
      author: kofi
      message: Release v12.4.0
      version: v12.4.0
      deployed: 44d
      files:
        trips/match.go: |
          log.Info("matching", "trip", t.ID)
    - ago: 165m
      author: oduya
      message: Log the match attempt number
      pull_request: 1755
      version: v12.4.1
      deployed: 29m
      files:
        trips/match.go: |
          log.Info("matching", "trip", t.ID, "attempt", n)
workloads:
  matching: {namespace: mobility, replicas: 6, revisions: [{ago: 9d, image: "registry.example.com/matching:8.2.0"}]}
  metrics-store:
    namespace: observability
    replicas: 1
    fault: OOMKilled
    fault_since: 62m
    restarts: 4
    revisions: [{ago: 70d, image: "registry.example.com/prometheus:2.53.1", limits: {memory: 30Gi}}]
notes:
  - kind: chat
    ago: 11m
    author: oduya
    text: "Ordinary evening peak by the numbers, but matching is normally on 14 pods by now and I count 6."
monitors:
  - {title: RideRequestSlow, service: rider-app, family: latency, threshold: 3, fired: 13m, sender: alertmanager}
expected:
  cause: >-
    promos v1.52.0 labels a counter by rider, which kills metrics-store; the autoscaler is blind and matching stays
    small.
  service: promos
  mentions: [[v1.52.0, cardinality, rider_id, "#1729"]]
  innocent: [v12.4.1]
