description: Every service's newest points are low because the monitoring vendor is behind.
vendors: [datadog, github]
services:
  market-web: {calls: [listings, offers], endpoints: [GET /item], usual: {traffic: 260, latency: 0.2}}
  listings: {calls: [listings-db, photos], endpoints: [GET /listing], usual: {traffic: 220, latency: 0.07}}
  offers: {calls: [escrow, listings-db], endpoints: [POST /offer], usual: {traffic: 40, latency: 0.1}}
  escrow: {endpoints: [POST /hold], usual: {traffic: 12, latency: 0.2}}
  photos: {endpoints: [GET /photo], usual: {traffic: 500, latency: 0.02}}
  nightly-feed: {endpoints: [GET /feed], usual: {traffic: 6, latency: 0.3}}
  heartbeat: {quiet: true, usual: {traffic: 1, latency: 0.001}}
  listings-db: {quiet: true, usual: {traffic: 640, latency: 0.004}}
series:
  - {service: market-web, family: traffic, levels: {12m: 260, 6m: 70}}
  - {service: listings, family: traffic, levels: {12m: 220, 6m: 59}}
  - {service: offers, family: traffic, levels: {12m: 40, 6m: 11}}
  - {service: escrow, family: traffic, levels: {12m: 12, 6m: 3.2}}
  - {service: photos, family: traffic, levels: {12m: 500, 6m: 135}}
  - {service: nightly-feed, family: traffic, levels: {12m: 6, 6m: 1.6}}
  - {service: heartbeat, family: traffic, levels: {12m: 1, 6m: 0.27}}
  - {service: listings-db, family: traffic, levels: {12m: 640, 6m: 172}}
logs:
  - service: market-web
    level: info
    count: 30
    since: 30m
    message: "last minute: served={served} failed=0"
    values: {served: ["15540", "15610", "15702", "15588"]}
  - {service: heartbeat, level: info, count: 30, since: 30m, message: emitted 60 of 60 fixed-rate beats}
changes:
  - {service: market-web, ago: 14m, kind: flag, author: ruan, title: "saved-search-badge: turned on"}
notes:
  - kind: chat
    ago: 4m
    author: statusfeed
    text: "Monitoring vendor status: delayed metrics intake. Recent points may be incomplete; no data is lost."
monitors:
  - {title: Marketplace traffic dropped below 100/s, service: market-web, family: traffic, threshold: 100, fired: 5m}
expected:
  cause: "Metrics are arriving late; the service's own counts show normal traffic."
  inconclusive: true
  innocent: [saved-search-badge]
