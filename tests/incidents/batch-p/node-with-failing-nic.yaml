description: Pods of two services fail only where they share one node.
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  booking-edge: {calls: [seat-map, baggage], endpoints: [GET /seats, GET /bags], usual: {traffic: 200}}
  seat-map:
    calls: [inventory-db]
    endpoints: [GET /map]
    usual: {traffic: 130, latency: 0.1}
    parts:
      - {labels: {node: gke-pool2-h7xq}}
      - {labels: {node: gke-pool2-m3vd}, levels: {errors: {28m: 0, 26m: 13}, latency: {28m: 0.1, 26m: 5}}}
      - {labels: {node: gke-pool2-r9ta}}
      - {labels: {node: gke-pool2-b1kc}}
  baggage:
    calls: [inventory-db]
    endpoints: [GET /allowance]
    usual: {traffic: 70}
    parts:
      - {labels: {node: gke-pool2-m3vd}, levels: {errors: {28m: 0, 26m: 8}}}
      - {labels: {node: gke-pool2-r9ta}}
      - {labels: {node: gke-pool2-h7xq}}
  inventory-db: {quiet: true, usual: {traffic: 380, latency: 0.004}}
  node-problem-detector: {quiet: true}
series:
  - {service: booking-edge, family: errors, levels: {28m: 0.1, 26m: 21}}
logs:
  - service: seat-map
    level: error
    count: 150
    since: 27m
    message: "read tcp 10.12.6.{n}:5{ms}->10.90.0.3:5432: i/o timeout"
    attributes: {node: gke-pool2-m3vd}
  - service: baggage
    level: error
    count: 90
    since: 27m
    message: "org.postgresql.util.PSQLException: An I/O error occurred while sending to the backend."
    attributes: {node: gke-pool2-m3vd}
  - service: node-problem-detector
    level: warn
    count: 22
    since: 28m
    message: "kernel: NETDEV WATCHDOG: eth0 (gve): transmit queue {n} timed out"
    attributes: {node: gke-pool2-m3vd}
commits:
  seat-map:
    - ago: 8d
      author: ivo
      message: Add a legend
      version: 5.5.1
      deployed: 7d
      files:
        legend.go: |
          package main

          const exitRow = "Exit"
    - ago: 74m
      author: saffi
      message: Reword the legend
      pull_request: 470
      version: 5.5.2
      deployed: 55m
      files:
        legend.go: |
          package main

          const exitRow = "Exit row"
workloads:
  seat-map:
    namespace: air
    replicas: 4
    revisions:
      - {ago: 7d, image: "registry.example.com/seat-map:5.5.1"}
      - {ago: 55m, image: "registry.example.com/seat-map:5.5.2"}
  baggage: {namespace: air, replicas: 3, revisions: [{ago: 10d, image: "registry.example.com/baggage:2.0.7"}]}
monitors:
  - {title: Edge5xxHigh, service: booking-edge, family: errors, threshold: 8, fired: 20m, sender: alertmanager}
expected:
  cause: "The network interface of node gke-pool2-m3vd is failing; only pods there have errors."
  mentions: [[m3vd]]
  innocent: [5.5.2]
