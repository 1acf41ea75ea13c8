description: An app closes idle connections before its proxy expects it to.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  front-proxy: {calls: [listings, saved-searches], quiet: true, usual: {traffic: 620, errors: 0.1, latency: 0.22}}
  listings: {calls: [listings-db], endpoints: [GET /homes, POST /enquiries], usual: {traffic: 480, errors: 0.05}}
  saved-searches: {endpoints: [GET /saved], usual: {traffic: 140}}
  listings-db: {quiet: true, usual: {traffic: 900, latency: 0.005}}
series:
  - {service: front-proxy, family: errors, levels: {52m: 0.1, 48m: 5.2, 35m: 4.4, 20m: 6.1, 5m: 5.3}}
logs:
  - service: front-proxy
    level: error
    count: 170
    since: 51m
    message: >-
      [error] 31#31: *7{ms} upstream prematurely closed connection while reading response header from upstream,
      request: "POST /enquiries HTTP/1.1", upstream: "http://listings:8000/enquiries"
  - service: front-proxy
    level: error
    count: 90
    since: 51m
    message: >-
      [error] 31#31: *8{ms} recv() failed (104: Connection reset by peer) while reading response header from upstream,
      upstream: "http://listings:8000/enquiries"
  - service: front-proxy
    level: warn
    count: 140
    since: 8h
    message: "[warn] 31#31: an upstream response is buffered to a temporary file /var/cache/nginx/proxy_temp/{id}"
changes:
  - {service: listings, ago: 53m, kind: config, author: bruno, title: "gunicorn keepalive: 75 to 2"}
  - {service: saved-searches, ago: 19m, kind: flag, author: aiko, title: "weekly-digest-optin: on"}
commits:
  listings:
    - ago: 40d
      author: bruno
      message: Describe the runtime
      version: v14.0.0
      deployed: 40d
      files:
        docs/runtime.md: |
          Runs under gunicorn with gthread workers.
          nginx pools upstream connections for 60 seconds.
monitors:
  - {title: Proxy5xxBudgetBurn, service: front-proxy, family: errors, threshold: 3, sender: alertmanager, fired: 33m}
expected:
  cause: "listings' keepalive fell to 2 seconds, below the proxy's 60, so the proxy reuses closing connections."
  service: listings
  mentions: [[keepalive, keep-alive, keep alive]]
  innocent: [weekly-digest-optin]
