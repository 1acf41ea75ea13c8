description: "A crawler walks every filter combination, with little traffic and much cost."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
services:
  parts-site: {calls: [catalogue, basket], endpoints: [GET /parts], usual: {traffic: 240, latency: 0.3}}
  catalogue: {calls: [facet-search], endpoints: [GET /browse], usual: {traffic: 150, latency: 0.2}}
  facet-search: {calls: [elastic], endpoints: [POST /facets], usual: {traffic: 40, latency: 0.15}}
  trade-api: {calls: [fitment], endpoints: [GET /fits], usual: {traffic: 30, latency: 0.15}}
  fitment: {calls: [elastic], endpoints: [GET /vehicle-parts], usual: {traffic: 30, latency: 0.08}}
  basket: {calls: [basket-db], endpoints: [POST /basket], usual: {traffic: 25, latency: 0.05}}
  elastic: {quiet: true, usual: {traffic: 80, latency: 0.06, cpu: 5}}
  basket-db: {quiet: true, usual: {traffic: 60, latency: 0.003}}
series:
  - {service: parts-site, family: traffic, levels: {48m: 240, 44m: 272}}
  - {service: facet-search, family: traffic, levels: {48m: 40, 44m: 72}}
  - {service: elastic, family: cpu, levels: {48m: 5, 42m: 23.5}}
  - {service: elastic, family: latency, levels: {47m: 0.06, 40m: 4}}
  - {service: facet-search, family: latency, levels: {47m: 0.15, 40m: 4.4}}
  - {service: catalogue, family: latency, levels: {47m: 0.2, 40m: 4.4}}
  - {service: parts-site, family: latency, levels: {47m: 0.3, 40m: 4.5}}
  - {service: fitment, family: latency, levels: {46m: 0.08, 40m: 3.2}}
  - {service: trade-api, family: latency, levels: {46m: 0.15, 40m: 3.3}}
logs:
  - service: parts-site
    level: info
    count: 600
    since: 3h
    message: "198.51.100.{n} \"GET /parts/brakes\" 200 cache=HIT \"Mozilla/5.0 (Windows NT 10.0) Chrome/128\""
  - service: parts-site
    level: info
    count: 260
    since: 47m
    message: >-
      203.0.113.{n} "GET /parts?brand={n},{n},{n}&size={n}&sort=price&page=4{n}" 200 cache=MISS "GleanerBot/2.1"
  - service: elastic
    level: warn
    count: 120
    since: 43m
    message: "[i.s.s.query] took[3.{n}s], from[9600], size[24], aggregations[14]"
commits:
  fitment:
    - ago: 26d
      author: wendel
      message: Release v1.33.0
      version: v1.33.0
      deployed: 26d
      files:
        years.py: |
          LAST_MODEL_YEAR = 2026
    - ago: 148m
      author: torben
      message: Add this year's models
      pull_request: 1660
      version: v1.33.1
      deployed: 52m
      files:
        years.py: |
          LAST_MODEL_YEAR = 2027
monitors:
  - {title: TradeApiSlow, service: trade-api, family: latency, threshold: 2, fired: 34m, sender: alertmanager}
expected:
  cause: "GleanerBot crawls uncached deep filter pages and saturates the shared search cluster; block it at the site."
  service: parts-site
  mentions: [[gleanerbot, crawl, scraper, scraping]]
  innocent: [v1.33.1]
