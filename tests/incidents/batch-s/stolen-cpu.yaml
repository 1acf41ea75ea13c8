description: A hypervisor's other guests take the CPU from one broker.
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab]
config:
  services:
    nats:
      metrics:
        node_cpu_steal_percent_max:
          source: prometheus
          query: "node_cpu_steal_percent_max{service=\"nats\"}"
          family: other
services:
  auction-web: {calls: [bids, lots], endpoints: [POST /bid], usual: {traffic: 160, latency: 0.15}}
  bids: {calls: [bid-sequencer, fraud], endpoints: [POST /bids], usual: {traffic: 110, latency: 0.1}}
  bid-sequencer: {calls: [nats], endpoints: [POST /sequence], usual: {traffic: 110, latency: 0.03}}
  notifier: {calls: [nats], endpoints: [consume outbid], usual: {traffic: 70, latency: 0.02}}
  fraud: {endpoints: [POST /screen], usual: {traffic: 110, latency: 0.03}}
  lots: {calls: [lots-db], endpoints: [GET /lot], usual: {traffic: 50, latency: 0.04}}
  nats:
    quiet: true
    usual: {traffic: 900, latency: 0.002}
    parts:
      - {labels: {instance: nats-a}, levels: {latency: {1h: 0.002, 1m: 0.002}}}
      - {labels: {instance: nats-b}, levels: {latency: {33m: 0.002, 30m: 1.1}, cpu: {33m: 1.6, 30m: 0.7}}}
      - {labels: {instance: nats-c}, levels: {latency: {1h: 0.002, 1m: 0.002}}}
  lots-db: {quiet: true, usual: {traffic: 90, latency: 0.004}}
series:
  - {service: nats, family: other, name: node_cpu_steal_percent_max, levels: {33m: 0.3, 30m: 64}}
  - {service: bid-sequencer, family: latency, levels: {33m: 0.03, 30m: 1.3}}
  - {service: notifier, family: latency, levels: {33m: 0.02, 30m: 1.1}}
  - {service: bids, family: latency, levels: {33m: 0.1, 30m: 1.4}}
  - {service: auction-web, family: latency, levels: {33m: 0.15, 30m: 1.5}}
logs:
  - {service: nats, level: warn, count: 45, since: 31m, message: "[WRN] nats-b: Readloop processing time: 1.{ms}s"}
  - service: nats
    level: info
    count: 6
    since: 30m
    message: "nats-b sar: %user 17.1 %system 4.0 %iowait 0.2 %steal 63.8 %idle 14.9"
spans:
  - service: bids
    count: 40
    since: 30m
    resource: POST /bids
    seconds: 1.2
    children:
      - {service: fraud, resource: POST /screen, seconds: 0.02}
      - service: bid-sequencer
        resource: POST /sequence
        seconds: 1.15
        children: [{service: nats, resource: publish BIDS, seconds: 1.1, attributes: {server: nats-b}}]
changes:
  - {service: fraud, ago: 36m, kind: flag, author: orsolya, title: "velocity-check-v3: turned on"}
monitors:
  - {title: BidLatencyHigh, service: auction-web, family: latency, threshold: 1, fired: 24m, sender: alertmanager}
expected:
  cause: nats-b is losing two thirds of its CPU to steal on its host.
  service: nats
  mentions: [[steal, stolen, noisy neighb, nats-b]]
  innocent: [velocity-check-v3]
