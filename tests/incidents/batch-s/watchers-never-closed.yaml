description: A flag from this morning leaks goroutines until pods die.
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, kubernetes]
config:
  services:
    quotes:
      metrics: {go_goroutines: {source: prometheus, query: "go_goroutines{service=\"quotes\"}", family: other}}
services:
  trader-web: {calls: [portfolio, news], endpoints: [GET /portfolio], usual: {traffic: 140, latency: 0.2}}
  portfolio: {calls: [valuation, holdings-db], endpoints: [GET /positions], usual: {traffic: 140, latency: 0.16}}
  valuation: {calls: [quotes], endpoints: [POST /value], usual: {traffic: 140, latency: 0.1}}
  quotes: {calls: [feed-handler], endpoints: [GET /quote], usual: {traffic: 600, latency: 0.01, memory: 400000000}}
  alerts: {calls: [quotes], endpoints: [run alerts], usual: {traffic: 30, latency: 0.03}}
  news: {endpoints: [GET /news], usual: {traffic: 50, latency: 0.05}}
  feed-handler: {quiet: true, usual: {traffic: 4000, latency: 0.001}}
  holdings-db: {quiet: true, usual: {traffic: 200, latency: 0.004}}
series:
  - service: quotes
    family: memory
    levels: {10h: 400000000, 7h: 400000000, 24m: 4200000000, 21m: 2300000000, 10m: 2400000000, 8m: 900000000}
  - service: quotes
    family: other
    name: go_goroutines
    levels: {10h: 900, 7h: 900, 24m: 610000, 21m: 320000, 10m: 335000, 8m: 90000}
  - {service: quotes, family: restarts, levels: {24m: 0, 8m: 3}}
  - {service: quotes, family: latency, levels: {2h: 0.01, 25m: 0.9}}
  - {service: valuation, family: errors, levels: {25m: 0.02, 22m: 33}}
  - {service: portfolio, family: errors, levels: {25m: 0.02, 22m: 31}}
  - {service: trader-web, family: errors, levels: {25m: 0.03, 22m: 31}}
logs:
  - service: valuation
    level: error
    count: 310
    since: 24m
    message: >-
      aiohttp.client_exceptions.ClientConnectorError: Cannot connect to host quotes:8443 ssl:default [Connect call
      failed]
  - {service: quotes, level: info, count: 200, since: 24m, message: "warming symbol table, not ready"}
commits:
  valuation:
    - ago: 38d
      author: saskia
      message: Release v2.30.0
      version: v2.30.0
      deployed: 38d
      files:
        value.py: |
          yield_pct = round(y, 2)
    - ago: 100m
      author: sanne
      message: Round yields to three places
      pull_request: 1040
      version: v2.30.1
      deployed: 33m
      files:
        value.py: |
          yield_pct = round(y, 3)
changes:
  - {service: quotes, ago: 7h, kind: flag, author: evert, title: "per-request-price-watch: turned on"}
workloads:
  quotes:
    namespace: markets
    replicas: 4
    fault: OOMKilled
    fault_since: 24m
    restarts: 3
    revisions: [{ago: 11d, image: "registry.example.com/quotes:7.7.0", limits: {memory: 4Gi}}]
monitors:
  - {title: PortfolioErrors, service: trader-web, family: errors, threshold: 10, fired: 17m, sender: alertmanager}
expected:
  cause: "Since per-request-price-watch was turned on, quotes leaks goroutines and is OOMKilled."
  service: quotes
  mentions: [per-request-price-watch]
  innocent: [v2.30.1]
