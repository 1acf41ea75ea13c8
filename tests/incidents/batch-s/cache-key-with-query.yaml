description: "The CDN starts keying on tracking parameters, and the origin's database takes the load."
vendors: [datadog, github]
config:
  services:
    cdn:
      metrics: {cdn_hit_ratio: {source: datadog, query: "avg:cdn.hit_ratio{service:cdn,env:prod}", family: other}}
services:
  cdn: {calls: [site-origin], quiet: true, usual: {traffic: 3000, latency: 0.05}}
  site-origin: {calls: [pages, prices], endpoints: [GET /hotel], usual: {traffic: 150, latency: 0.25}}
  pages: {calls: [reviews, content-db], endpoints: [GET /page], usual: {traffic: 150, latency: 0.15}}
  reviews: {calls: [reviews-db], endpoints: [GET /reviews], usual: {traffic: 150, latency: 0.05}}
  prices: {endpoints: [GET /from-price], usual: {traffic: 150, latency: 0.04}}
  moderation: {calls: [reviews-db], endpoints: [GET /queue], usual: {traffic: 3, latency: 0.1}}
  content-db: {quiet: true, usual: {traffic: 300, latency: 0.004}}
  reviews-db: {quiet: true, usual: {traffic: 170, latency: 0.01, cpu: 1}}
series:
  - {service: cdn, family: other, name: cdn.hit_ratio, levels: {44m: 0.95, 38m: 0.52}}
  - {service: site-origin, family: traffic, levels: {44m: 150, 38m: 1440}}
  - {service: pages, family: traffic, levels: {44m: 150, 38m: 1440}}
  - {service: prices, family: traffic, levels: {44m: 150, 38m: 1440}}
  - {service: reviews, family: traffic, levels: {44m: 150, 38m: 1440}}
  - {service: reviews-db, family: traffic, levels: {44m: 170, 38m: 1400}}
  - {service: reviews-db, family: cpu, levels: {44m: 1, 38m: 7.9}}
  - {service: reviews-db, family: latency, levels: {41m: 0.01, 35m: 1.9}}
  - {service: reviews, family: latency, levels: {41m: 0.05, 35m: 2.4}}
  - {service: site-origin, family: latency, levels: {41m: 0.25, 35m: 2.7}}
  - {service: moderation, family: latency, levels: {41m: 0.1, 35m: 2.2}}
logs:
  - {service: site-origin, level: info, count: 420, since: 42m, message: "GET /hotel/{n}?gclid={id} 200 via=cdn"}
  - {service: reviews, level: warn, count: 160, since: 37m, message: "Knex: acquiring a connection took 1{ms}ms"}
commits:
  reviews:
    - ago: 28d
      author: saskia
      message: Release v5.14.0
      version: v5.14.0
      deployed: 28d
      files:
        i18n/pt.json: |
          {"helpful": "Helpful"}
    - ago: 95m
      author: barnaby
      message: Translate the Helpful button
      pull_request: 2445
      version: v5.14.1
      deployed: 50m
      files:
        i18n/pt.json: |
          {"helpful": "Útil"}
changes:
  - service: cdn
    ago: 45m
    kind: config
    author: yevgenia
    title: "policy hotel-pages: QueryStringBehavior none to all"
monitors:
  - {title: Moderation queue is slow, service: moderation, family: latency, threshold: 1.5, fired: 28m}
expected:
  cause: "The cache key now includes query strings, so ad clicks all miss and the origin's load is tenfold."
  service: cdn
  mentions: [[QueryStringBehavior, query string, querystring, query-string, cache key, query param]]
  innocent: [v5.14.1]
