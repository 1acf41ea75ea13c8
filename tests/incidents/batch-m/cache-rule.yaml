description: A cache rule stops ignoring a tracking parameter.
vendors: [datadog, github]
config:
  services:
    cdn:
      metrics:
        cdn_hit_ratio: {source: datadog, query: 'avg:cdn.hit_ratio{service:cdn,env:prod}', family: other}
services:
  cdn:
    endpoints: [GET /article]
    calls: [articles]
    usual: {traffic: 2400}
  articles:
    endpoints: [GET /article]
    calls: [articles-db]
    usual: {traffic: 120, latency: 0.2, cpu: 1.5}
  articles-db:
    quiet: true
    usual: {traffic: 250}
series:
- service: cdn
  family: other
  levels: {29m: 0.95, 23m: 0.38}
  name: cdn.hit_ratio
- service: articles
  family: traffic
  levels: {29m: 120, 23m: 1490}
- service: articles
  family: cpu
  levels: {29m: 1.5, 23m: 12}
- service: articles
  family: latency
  levels: {28m: 0.2, 21m: 4.8}
logs:
- {service: cdn, level: info, count: 300, since: 28m, message: 'MISS /article/harbour-bridge-reopens?click_id={id}'}
- {service: cdn, level: info, count: 200, since: 2h, until: 29m, message: 'HIT /article/harbour-bridge-reopens?click_id={id}'}
changes:
- {service: cdn, ago: 30m, kind: config, author: dev-hana, title: 'cache key query string: ignore to include-all'}
- {service: articles, ago: 37m, kind: flag, author: dev-esi, title: 'reading-time: turned on'}
notes:
- {kind: chat, ago: 15m, author: dev-hana, text: 'Did a story go viral? The audience dashboard looks ordinary.'}
monitors:
- {title: articles p99, service: articles, family: latency, threshold: 2, fired: 19m}
expected:
  cause: The CDN cache key now includes query strings.
  service: cdn
  mentions:
  - [cache key, cache-key, query string, include-all]
  innocent: [reading-time]
