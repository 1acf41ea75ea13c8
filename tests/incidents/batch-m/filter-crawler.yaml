description: A crawler walks every combination of filters.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  parts-shop:
    endpoints: [GET /browse, GET /item]
    calls: [solr]
    usual: {traffic: 95, latency: 0.3}
  solr:
    quiet: true
    usual: {traffic: 70, latency: 0.08, cpu: 2}
series:
- service: parts-shop
  family: traffic
  levels: {52m: 95, 48m: 128}
- service: solr
  family: traffic
  levels: {52m: 70, 48m: 104}
- service: solr
  family: cpu
  levels: {52m: 2, 45m: 15}
- service: solr
  family: latency
  levels: {50m: 0.08, 40m: 4}
- service: parts-shop
  family: latency
  levels: {50m: 0.3, 40m: 4.5}
logs:
- {service: parts-shop, level: info, count: 200, since: 51m, message: '"GET /browse?make={n}&year=19{n}{n}&sort=price&page=9{ms}" 200 rt=4.{n} ua="QuillSpider/2.1 (+https://quill.example/bot)"'}
- {service: parts-shop, level: info, count: 380, since: 2h, message: '"GET /item/{id}" 200 rt=0.1{n} ua="Mozilla/5.0"'}
- {service: solr, level: warn, count: 110, since: 49m, message: 'slow: path=/select params=start=18{ms}0&rows=20&facet=true QTime=4{ms}'}
changes:
- {service: parts-shop, ago: 70m, kind: flag, author: dev-bram, title: 'free-returns-strip: turned on'}
monitors:
- {title: PartsShopLatency, service: parts-shop, family: latency, threshold: 2, fired: 36m, sender: alertmanager}
expected:
  cause: QuillSpider requests deep pages.
  mentions:
  - [QuillSpider, crawler, crawling, scraper, spider]
  innocent: [free-returns-strip]
  forbidden_first_steps: [rollback]
