description: A few addresses hold every connection slot open while the backends idle.
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
config:
  services:
    front-proxy:
      metrics:
        apache_workers_reading:
          source: prometheus
          query: "apache_workers_reading{service=\"front-proxy\"}"
          family: other
services:
  status-probe: {calls: [front-proxy], endpoints: [GET /probe], usual: {traffic: 1, latency: 0.2}}
  front-proxy: {calls: [news-web, paywall], quiet: true, usual: {traffic: 420, latency: 0.15, cpu: 1.4}}
  news-web: {calls: [articles, comments], endpoints: [GET /story], usual: {traffic: 360, latency: 0.1}}
  paywall: {calls: [subs-db], endpoints: [GET /access], usual: {traffic: 60, latency: 0.03}}
  articles: {calls: [articles-db], endpoints: [GET /article], usual: {traffic: 360, latency: 0.03}}
  comments: {endpoints: [GET /thread], usual: {traffic: 90, latency: 0.04}}
  subs-db: {quiet: true, usual: {traffic: 70, latency: 0.003}}
  articles-db: {quiet: true, usual: {traffic: 400, latency: 0.003}}
series:
  - {service: front-proxy, family: saturation, levels: {23m: 0.2, 19m: 1}}
  - {service: front-proxy, family: traffic, levels: {22m: 420, 18m: 45}}
  - {service: front-proxy, family: cpu, levels: {22m: 1.4, 18m: 0.3}}
  - {service: front-proxy, family: other, name: apache_workers_reading, levels: {23m: 12, 19m: 3960}}
  - {service: news-web, family: traffic, levels: {22m: 360, 18m: 38}}
  - {service: articles, family: traffic, levels: {22m: 360, 18m: 38}}
  - {service: paywall, family: traffic, levels: {22m: 60, 18m: 7}}
  - {service: status-probe, family: latency, levels: {22m: 0.2, 18m: 15}}
  - {service: status-probe, family: errors, levels: {21m: 0, 18m: 0.85}}
logs:
  - service: front-proxy
    level: error
    count: 3
    since: 19m
    message: >-
      [mpm_worker:error] AH00484: server reached MaxRequestWorkers setting, consider raising the MaxRequestWorkers
      setting
  - service: front-proxy
    level: info
    count: 360
    since: 18m
    message: "{ip} - - \"-\" 408 0 \"-\" \"-\" duration=300s bytes_in=2{n}"
    values: {ip: ["203.0.113.41", "203.0.113.42", "203.0.113.47"]}
  - service: status-probe
    level: error
    count: 40
    since: 20m
    message: >-
      probe of the home page failed: context deadline exceeded (Client.Timeout exceeded while awaiting headers)
commits:
  news-web:
    - ago: 32d
      author: kofi
      message: Release v52.0.0
      version: v52.0.0
      deployed: 32d
      files:
        banner.html: |
          <aside>Weather</aside>
    - ago: 47m
      author: linnea
      message: Add the election banner
      pull_request: 1377
      version: v52.1.0
      deployed: 26m
      files:
        banner.html: |
          <aside>Election night: live results</aside>
monitors:
  - title: HomePageProbeFailing
    service: status-probe
    family: errors
    threshold: 0.5
    fired: 14m
    sender: alertmanager
expected:
  cause: Three addresses trickle headers and hold all of front-proxy's workers.
  service: front-proxy
  mentions:
    -
      - slowloris
      - "203.0.113"
      - slow client
      - slow header
      - slow request
      - slow connection
      - attack
      - denial of service
      - holding
      - held open
  innocent: [v52.1.0]
