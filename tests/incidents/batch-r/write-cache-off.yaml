description: "A controller's battery fails, so a database's writes go straight to spinning disks."
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab]
config:
  services:
    mysql-stock:
      metrics:
        node_disk_write_await_ms:
          source: prometheus
          query: "node_disk_write_await_ms{service=\"mysql-stock\"}"
          family: other
services:
  pos-gateway: {calls: [sales, loyalty], endpoints: [POST /sale], usual: {traffic: 140, latency: 0.15}}
  sales: {calls: [stock-ledger, receipts], endpoints: [POST /sales], usual: {traffic: 140, latency: 0.12}}
  stock-ledger: {calls: [mysql-stock], endpoints: [POST /movements], usual: {traffic: 140, latency: 0.03}}
  loyalty: {calls: [mysql-crm], endpoints: [POST /points], usual: {traffic: 60, latency: 0.03}}
  receipts: {endpoints: [POST /receipt], usual: {traffic: 140, latency: 0.02}}
  replenish: {calls: [mysql-stock], endpoints: [GET /levels], usual: {traffic: 20, latency: 0.04}}
  mysql-stock: {quiet: true, usual: {traffic: 800, latency: 0.003, cpu: 2.2}}
  mysql-crm: {quiet: true, usual: {traffic: 200, latency: 0.003}}
series:
  - {service: mysql-stock, family: latency, levels: {34m: 0.003, 32m: 0.9}}
  - {service: mysql-stock, family: cpu, levels: {34m: 2.2, 32m: 1.3}}
  - {service: mysql-stock, family: other, name: node_disk_write_await_ms, levels: {34m: 0.2, 32m: 41}}
  - {service: stock-ledger, family: latency, levels: {34m: 0.03, 31m: 2.1}}
  - {service: sales, family: latency, levels: {34m: 0.12, 31m: 2.3}}
  - {service: pos-gateway, family: latency, levels: {34m: 0.15, 31m: 2.4}}
logs:
  - service: mysql-stock
    level: warn
    count: 1
    since: 34m
    until: 33m
    message: "kernel: megaraid_sas 0000:18:00.0: Battery has failed and cannot support data retention"
  - service: mysql-stock
    level: info
    count: 1
    since: 34m
    until: 33m
    message: "kernel: megaraid_sas 0000:18:00.0: Policy change on VD 00/0 to [cp=WT] from [cp=WB]"
  - service: mysql-stock
    level: warn
    count: 2200
    since: 2d
    message: "[MY-010055] [Server] IP address '10.8.3.{n}' could not be resolved: Name or service not known"
spans:
  - service: pos-gateway
    count: 50
    since: 31m
    resource: POST /sale
    seconds: 2.1
    children:
      - service: sales
        resource: POST /sales
        seconds: 2.05
        children:
          - service: stock-ledger
            resource: POST /movements
            seconds: 2
            children:
              - {service: mysql-stock, resource: SELECT level, seconds: 0.002}
              - {service: mysql-stock, resource: COMMIT, seconds: 0.95, repeat: 2}
commits:
  stock-ledger:
    - ago: 21d
      author: tilde
      message: Release 11.6.0
      version: "11.6.0"
      deployed: 21d
      files:
        Move.java: |
          log.info("moved {}", sku);
    - ago: 90m
      author: hanne
      message: Add a till number to the log
      pull_request: 393
      version: "11.6.1"
      deployed: 47m
      files:
        Move.java: |
          log.info("moved {} at {}", sku, till);
monitors:
  - {title: TillLatencyHigh, service: pos-gateway, family: latency, threshold: 1.5, fired: 25m, sender: alertmanager}
expected:
  cause: "The RAID battery failed and the cache went to write-through, so every commit waits on the disks."
  service: mysql-stock
  mentions: [[battery, write-through, writethrough, RAID, write cache, disk write, slow disk, disk latency, storage]]
  innocent: ["11.6.1"]
