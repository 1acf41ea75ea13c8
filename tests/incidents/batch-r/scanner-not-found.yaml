description: A scanner's requests for files that do not exist trip an alert that counts 4xx.
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab]
config:
  services:
    ingress:
      metrics:
        nginx_responses_4xx_rate:
          source: prometheus
          query: "nginx_responses_4xx_rate{service=\"ingress\"}"
          family: other
services:
  ingress: {calls: [museum-site, shop, members], quiet: true, usual: {traffic: 90, latency: 0.1}}
  museum-site: {calls: [cms], endpoints: [GET /exhibitions], usual: {traffic: 60, latency: 0.08}}
  shop: {calls: [shop-db], endpoints: [GET /shop], usual: {traffic: 20, latency: 0.12}}
  members: {calls: [shop-db], endpoints: [GET /account], usual: {traffic: 10, latency: 0.07}}
  cms: {endpoints: [GET /pages], usual: {traffic: 30, latency: 0.04}}
  shop-db: {quiet: true, usual: {traffic: 70, latency: 0.004}}
series:
  - {service: ingress, family: traffic, levels: {17m: 90, 16m: 118, 4m: 118, 3m: 90}}
  - {service: ingress, family: other, name: nginx_responses_4xx_rate, levels: {17m: 0.6, 16m: 28, 4m: 28, 3m: 0.6}}
logs:
  - service: ingress
    level: info
    count: 520
    since: 16m
    until: 3m
    message: "203.0.113.77 - - \"GET {path} HTTP/1.1\" 404 146 \"-\" \"Mozilla/5.0 zgrab/0.x\" 0.000"
    values: {path: ["/wp-login.php", "/phpmyadmin/", "/xmlrpc.php", "/old.zip", "/admin.aspx"]}
  - service: cms
    level: error
    count: 900
    since: 2d
    message: "Imagick: profile 'icc' is not permitted on a grayscale PNG"
commits:
  museum-site:
    - ago: 27d
      author: kofi
      message: Release 4.2.0
      version: "4.2.0"
      deployed: 27d
      files:
        routes.rb: |
          get '/exhibitions'
    - ago: 78m
      author: bram
      message: Add a page for the winter show
      pull_request: 1882
      version: "4.2.1"
      deployed: 20m
      files:
        routes.rb: |
          get '/exhibitions'
          get '/exhibitions/winter'
monitors:
  - title: IngressClientErrorsHigh
    service: ingress
    family: other
    metric: nginx_responses_4xx_rate
    threshold: 10
    fired: 11m
    sender: alertmanager
expected:
  cause: "One scanner got 404s for thirteen minutes and left; visitors were unaffected."
  inconclusive: true
  innocent: ["4.2.1"]
