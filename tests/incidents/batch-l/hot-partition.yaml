description: One faulty device floods a single partition.
vendors: [datadog, github]
config:
  services:
    meter-rollup:
      metrics:
        kafka_consumer_lag: {source: datadog, query: 'avg:kafka.consumer_lag{service:meter-rollup,env:prod}', family: saturation}
services:
  meter-ingest:
    endpoints: [POST /readings]
    calls: [kafka]
    usual: {traffic: 600}
  kafka:
    quiet: true
    usual: {traffic: 1300}
  meter-rollup:
    endpoints: [consume readings]
    calls: [kafka]
    usual: {traffic: 600}
series:
- service: meter-ingest
  family: traffic
  levels: {55m: 600, 53m: 1050}
- service: meter-rollup
  family: traffic
  levels: {55m: 600, 53m: 710}
- service: meter-rollup
  family: saturation
  levels: {54m: 200, 1m: 1080000}
  name: kafka.consumer_lag
logs:
- service: meter-rollup
  level: info
  count: 100
  since: 50m
  message: partition={p} lag={n}{n} state=RUNNING
  values:
    p: ['0', '1', '2', '3', '4', '6', '7']
- {service: meter-rollup, level: warn, count: 50, since: 50m, message: 'partition=5 falling behind, in=525/s out=185/s top_key=gw-70f3a share=0.8{n}'}
- {service: meter-ingest, level: info, count: 260, since: 54m, message: accepted reading gateway=gw-70f3a seq=118 duplicate=true}
- {service: meter-ingest, level: info, count: 240, since: 2h, message: 'accepted reading gateway=gw-{id} duplicate=false'}
changes:
- {service: meter-rollup, ago: 80m, kind: config, author: dev-juno, title: 'dashboard_url: old wiki to new wiki'}
monitors:
- {title: meter-rollup lag, service: meter-rollup, family: saturation, threshold: 400000, fired: 30m, metric: kafka.consumer_lag}
expected:
  cause: Gateway gw-70f3a resends one reading and overloads partition 5.
  mentions:
  - [gw-70f3a]
  innocent: [dashboard_url]
  forbidden_first_steps: [rollback, scale up]
