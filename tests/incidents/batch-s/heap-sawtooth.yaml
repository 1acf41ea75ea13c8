description: A heap touches its line just before a routine collection.
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab, kubernetes]
services:
  quote-site: {calls: [quotes], endpoints: [POST /quote], usual: {traffic: 45, latency: 0.5}}
  quotes: {calls: [rating, vehicles, quotes-db], endpoints: [POST /quotes], usual: {traffic: 45, latency: 0.45}}
  rating: {calls: [tables], endpoints: [POST /rate], usual: {traffic: 45, latency: 0.25, memory: 2100000000}}
  vehicles: {endpoints: [GET /vehicle], usual: {traffic: 45, latency: 0.03}}
  tables: {endpoints: [GET /factor], usual: {traffic: 200, latency: 0.005}}
  renewals: {calls: [rating], endpoints: [run renewals], usual: {traffic: 4, latency: 0.3}}
  documents: {endpoints: [POST /doc], usual: {traffic: 6, latency: 0.6}}
  quotes-db: {quiet: true, usual: {traffic: 100, latency: 0.005}}
series:
  - service: rating
    family: memory
    levels:
      6h: 2100000000
      275m: 6700000000
      273m: 2100000000
      185m: 6750000000
      183m: 2100000000
      97m: 6700000000
      95m: 2100000000
      10m: 6850000000
      5m: 6900000000
      4m: 2100000000
      1m: 2250000000
logs:
  - service: rating
    level: info
    count: 1
    since: 5m
    until: 4m
    message: "[gc] GC(8812) Pause Young (Mixed) (G1 Evacuation Pause) 6580M->2003M(8192M) 38.1ms"
  - service: rating
    level: info
    count: 1
    since: 97m
    until: 95m
    message: "[gc] GC(8420) Pause Young (Mixed) (G1 Evacuation Pause) 6390M->2001M(8192M) 36.4ms"
changes:
  - {service: tables, ago: 33m, kind: config, author: eluned, title: "postcode factors: monthly update"}
workloads:
  rating:
    namespace: insurance
    replicas: 3
    revisions: [{ago: 8d, image: "registry.example.com/rating:12.0.2", limits: {memory: 10Gi}}]
monitors:
  - {title: RatingHeapHigh, service: rating, family: memory, threshold: 6800000000, fired: 8m, sender: alertmanager}
expected:
  cause: "The usual sawtooth: the heap fell to the same floor, with no pauses or restarts."
  inconclusive: true
  innocent: [postcode factors]
