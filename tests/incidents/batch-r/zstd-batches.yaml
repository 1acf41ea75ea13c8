description: "A producer switches codec; one old consumer cannot read it and a page far downstream goes stale."
vendors: [datadog, gitlab]
config:
  services:
    kafka:
      metrics:
        kafka_net_bytes_in: {source: datadog, query: "avg:kafka.net.bytes_in{service:kafka,env:prod}", family: other}
    position-writer:
      metrics:
        kafka_consumer_lag:
          source: datadog
          query: "avg:kafka.consumer_lag{service:position-writer,env:prod}"
          family: saturation
    fleet-map:
      metrics:
        map_position_age_seconds:
          source: datadog
          query: "avg:map.position_age_seconds{service:fleet-map,env:prod}"
          family: other
services:
  fleet-map: {calls: [positions-api], endpoints: [GET /map], usual: {traffic: 80, latency: 0.2}}
  positions-api: {calls: [positions-db], endpoints: [GET /positions], usual: {traffic: 80, latency: 0.05}}
  position-writer:
    calls: [kafka, positions-db]
    endpoints: [consume pings]
    usual: {traffic: 900, latency: 0.02, cpu: 1.2}
  geofence: {calls: [kafka], endpoints: [consume pings], usual: {traffic: 900, latency: 0.03}}
  ping-ingest: {calls: [kafka], endpoints: [POST /ping], usual: {traffic: 900, latency: 0.02}}
  billing-miles: {calls: [kafka], endpoints: [consume pings], usual: {traffic: 900, latency: 0.01}}
  kafka: {quiet: true, usual: {traffic: 3600, latency: 0.004}}
  positions-db: {quiet: true, usual: {traffic: 1000, latency: 0.003}}
series:
  - {service: position-writer, family: traffic, levels: {36m: 900, 34m: 0}}
  - {service: position-writer, family: cpu, levels: {36m: 1.2, 34m: 0.1}}
  - {service: positions-db, family: traffic, levels: {36m: 1000, 34m: 95}}
  - {service: kafka, family: other, name: kafka.net.bytes_in, levels: {36m: 4200000, 34m: 2600000}}
  - {service: position-writer, family: saturation, name: kafka.consumer_lag, levels: {36m: 200, 1m: 1850000}}
  - {service: fleet-map, family: other, name: map.position_age_seconds, levels: {36m: 4, 1m: 2080}}
logs:
  - service: position-writer
    level: warn
    count: 200
    since: 35m
    message: >-
      kafka: error while consuming pings/{n}: kafka server: The requesting client does not support the compression
      type of given partition
  - {service: positions-api, level: error, count: 1900, since: 2d, message: "vehicle {id} has no last known position"}
commits:
  positions-api:
    - ago: 25d
      author: ike
      message: Release v6.1.0
      version: v6.1.0
      deployed: 25d
      files:
        api/names.go: |
          var names = lookupEach()
    - ago: 148m
      author: maike
      message: Cache vehicle names
      pull_request: 1204
      version: v6.2.0
      deployed: 41m
      files:
        api/names.go: |
          var names = lookupCached(10 * time.Minute)
changes:
  - service: ping-ingest
    ago: 36m
    kind: config
    author: zuberi
    title: "producer: compression.type snappy to zstd, linger.ms 5 to 20"
monitors:
  - title: Vehicle positions are stale
    service: fleet-map
    family: other
    metric: map.position_age_seconds
    threshold: 900
    fired: 19m
expected:
  cause: "ping-ingest now compresses with zstd, which position-writer's old client cannot fetch."
  service: ping-ingest
  mentions: [[zstd, compression, codec]]
  innocent: [v6.2.0]
