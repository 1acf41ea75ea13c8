description: "A crawler walks every combination of filters, and none of them is cached."
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  varnish: {calls: [auction-web], endpoints: [GET /lots], usual: {traffic: 210, latency: 0.1}}
  auction-web: {calls: [solr], endpoints: [GET /lots], usual: {traffic: 35, latency: 0.4, cpu: 1.5}}
  solr: {quiet: true, usual: {traffic: 35, latency: 0.1, cpu: 1.2}}
series:
  - {service: varnish, family: traffic, levels: {36m: 210, 33m: 370}}
  - {service: auction-web, family: traffic, levels: {36m: 35, 33m: 195}}
  - {service: solr, family: traffic, levels: {36m: 35, 33m: 190}}
  - {service: solr, family: cpu, levels: {36m: 1.2, 31m: 8}}
  - {service: solr, family: latency, levels: {35m: 0.1, 29m: 5}}
  - {service: auction-web, family: latency, levels: {35m: 0.4, 29m: 6}}
logs:
  - service: varnish
    level: info
    count: 300
    since: 35m
    message: >-
      198.51.100.{n} "GET /lots?maker={ms}&era={n}&sort=price&page={ms}" 200 miss "Mozilla/5.0 (compatible;
      GleanerBot/2.1)"
  - service: varnish
    level: info
    count: 300
    since: 2h
    message: '81.{n}.{ms}.{n} "GET /lots" 200 hit "Mozilla/5.0 {ua}"'
    values: {ua: [Safari/605.1, Chrome/129.0, Firefox/131.0]}
  - service: solr
    level: warn
    count: 110
    since: 32m
    message: >-
      o.a.s.c.S.SlowRequest slow: [lots] path=/select params={facet=true&start={ms}0&rows=48} status=0 QTime=4{ms}
commits:
  auction-web:
    - ago: 20d
      author: jorun
      message: Show lots
      version: v9.14.0
      deployed: 19d
      files:
        templates/lot.html: |
          <span>Estimate</span>
    - ago: 88m
      author: barnaby
      message: Say guide price
      pull_request: 1040
      version: v9.14.1
      deployed: 44m
      files:
        templates/lot.html: |
          <span>Guide price</span>
monitors:
  - {title: LotPagesSlow, service: auction-web, family: latency, threshold: 3, fired: 24m, sender: alertmanager}
expected:
  cause: GleanerBot requests uncached filter pages from auction-web and overloads solr.
  service: auction-web
  mentions: [[GleanerBot, crawler, scraper, crawling, bot traffic]]
  innocent: [v9.14.1]
