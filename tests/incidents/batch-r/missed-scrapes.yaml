description: A service looks down for a few scrapes while its callers are served as usual.
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab, kubernetes]
services:
  kiosk: {calls: [tickets], endpoints: [POST /buy], usual: {traffic: 60, latency: 0.2}}
  tickets: {calls: [seatmap, payments, tickets-db], endpoints: [POST /tickets], usual: {traffic: 60, latency: 0.17}}
  seatmap: {calls: [seat-cache], endpoints: [GET /seats], usual: {traffic: 110, latency: 0.03}}
  payments: {endpoints: [POST /charge], usual: {traffic: 25, latency: 0.12}}
  gates: {calls: [tickets], endpoints: [POST /scan], usual: {traffic: 15, latency: 0.05}}
  prometheus-b: {quiet: true, usual: {traffic: 10, latency: 0.02}}
  seat-cache: {quiet: true, usual: {traffic: 300, latency: 0.001}}
  tickets-db: {quiet: true, usual: {traffic: 150, latency: 0.004}}
series:
  - {service: seatmap, family: up, levels: {9m: 1, 8m: 0, 4m: 0, 3m: 1}}
logs:
  - {service: seatmap, level: info, count: 420, since: 30m, message: "GET /seats 200 hall={n} in {n}ms"}
  - service: prometheus-b
    level: info
    count: 1
    since: 9m
    until: 8m
    message: "msg=\"Received SIGTERM, exiting gracefully...\" shard=seatmap"
  - service: prometheus-b
    level: info
    count: 1
    since: 4m
    until: 3m
    message: "msg=\"Server is ready to receive web requests.\" shard=seatmap"
spans:
  - service: kiosk
    count: 60
    since: 10m
    resource: POST /buy
    seconds: 0.15
    children:
      - service: tickets
        resource: POST /tickets
        seconds: 0.13
        children: [{service: seatmap, resource: GET /seats, seconds: 0.02}]
commits:
  tickets:
    - ago: 43d
      author: kofi
      message: Release 8.14.0
      version: "8.14.0"
      deployed: 43d
      files:
        print.py: |
          LINE = '{seat} {row}'
    - ago: 40m
      author: corwin
      message: Print the row before the seat
      pull_request: 1166
      version: "8.14.1"
      deployed: 17m
      files:
        print.py: |
          LINE = '{row} {seat}'
workloads:
  seatmap: {namespace: venue, replicas: 4, revisions: [{ago: 8d, image: "registry.example.com/seatmap:3.3.0"}]}
monitors:
  - {title: SeatmapTargetAbsent, service: seatmap, family: up, threshold: 1, fired: 6m, sender: alertmanager}
expected:
  cause: "The scraper was moved and missed five minutes; seatmap served every request."
  inconclusive: true
  innocent: ["8.14.1"]
