description: Database credentials read once at start reach their longest life.
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab, kubernetes]
services:
  grid-portal: {calls: [usage, tariffs], endpoints: [GET /usage], usual: {traffic: 70, latency: 0.3}}
  usage: {calls: [meter-reads], endpoints: [GET /daily], usual: {traffic: 70, latency: 0.2}}
  meter-reads: {calls: [reads-pg, vault], endpoints: [GET /reads], usual: {traffic: 90, latency: 0.08}}
  forecasts: {calls: [reads-pg, vault], endpoints: [run forecast], usual: {traffic: 4, latency: 0.6}}
  tariffs: {endpoints: [GET /tariff], usual: {traffic: 40, latency: 0.02}}
  outages: {endpoints: [GET /outages], usual: {traffic: 15, latency: 0.04}}
  vault: {quiet: true, usual: {traffic: 3, latency: 0.01}}
  reads-pg: {quiet: true, usual: {traffic: 200, latency: 0.01}}
series:
  - {service: meter-reads, family: errors, levels: {29m: 0.01, 27m: 30, 12m: 88}}
  - {service: usage, family: errors, levels: {29m: 0.02, 27m: 24, 12m: 68}}
  - {service: grid-portal, family: errors, levels: {29m: 0.02, 27m: 24, 12m: 68}}
  - {service: reads-pg, family: traffic, levels: {29m: 200, 12m: 25}}
logs:
  - service: meter-reads
    level: warn
    count: 6
    since: 5h
    until: 35m
    message: "lease renewal: TTL of \"1h\" exceeded the effective max_ttl; TTL value is capped accordingly"
  - service: vault
    level: info
    count: 1
    since: 30m
    until: 29m
    message: "expiration: revoked lease: lease_id=database/creds/meter-reads/{id} age=768h"
  - service: meter-reads
    level: error
    count: 330
    since: 28m
    message: "pq: password authentication failed for user \"v-k8s-meter-re-h2Lq\""
  - service: usage
    level: error
    count: 290
    since: 28m
    message: "Faraday::ServerError: the server responded with status 500 for GET /reads"
commits:
  usage:
    - ago: 44d
      author: saskia
      message: Release 7.1.0
      version: "7.1.0"
      deployed: 44d
      files:
        daily.rb: |
          kwh.round(2)
    - ago: 122m
      author: jesper
      message: Show kWh to one place
      pull_request: 2300
      version: "7.1.1"
      deployed: 33m
      files:
        daily.rb: |
          kwh.round(1)
changes:
  - {service: reads-pg, ago: 42m, kind: config, author: ottoline, title: "work_mem: 16MB to 24MB"}
workloads:
  meter-reads:
    namespace: energy
    replicas: 1
    revisions: [{ago: 32d, image: "registry.example.com/meter-reads:2.4.0"}]
monitors:
  - {title: UsagePageErrors, service: grid-portal, family: errors, threshold: 20, fired: 22m, sender: alertmanager}
expected:
  cause: "meter-reads has run for 32 days, and its Vault lease reached max_ttl; it needs fresh credentials."
  service: meter-reads
  mentions: [[lease, max_ttl, max ttl, vault, expired]]
  innocent: ["7.1.1", work_mem]
