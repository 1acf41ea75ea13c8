description: A short gap in collection is followed by a catch-up that reads as a surge.
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, github]
services:
  meter-gateway: {calls: [readings], endpoints: [POST /upload], usual: {traffic: 240, latency: 0.07}}
  readings: {calls: [readings-db], endpoints: [POST /readings], usual: {traffic: 240, latency: 0.04, cpu: 1.3}}
  readings-db: {quiet: true, usual: {traffic: 245, latency: 0.006}}
series:
  - {service: readings, family: traffic, levels: {15m: 240, 14m: 0, 11m: 0, 10m: 720, 9m: 720, 8m: 240}}
logs:
  - service: readings
    level: info
    count: 3
    since: 14m
    until: 11m
    message: "otel exporter: collector is draining, holding metric deltas in memory"
  - service: readings
    level: info
    count: 1
    since: 11m
    until: 10m
    message: "otel exporter: reconnected, flushed 4 held intervals"
  - service: readings
    level: info
    count: 60
    since: 1h
    message: "stored 14{n}{n}{n} readings in the last minute, 0 rejected"
commits:
  meter-gateway:
    - ago: 5h
      author: oren
      message: Document the upload format
      version: v4.0.6
      deployed: 4h
      files:
        docs/upload.md: |
          One reading a line.
monitors:
  - title: ReadingsTrafficAnomaly
    service: readings
    family: traffic
    threshold: 600
    fired: 9m
    resolved: 7m
    sender: alertmanager
expected:
  cause: Held metrics were flushed at once; the caller and the database show that real traffic was level.
  inconclusive: true
