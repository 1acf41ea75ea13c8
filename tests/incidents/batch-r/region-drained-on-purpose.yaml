description: "One region's traffic falls because it was moved, and the other serves it all."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, linear]
services:
  global-lb: {calls: [api-dublin, api-frankfurt], quiet: true, usual: {traffic: 600, latency: 0.12}}
  api-dublin: {calls: [notes-dublin], endpoints: [GET /notes], usual: {traffic: 300, latency: 0.1}}
  api-frankfurt: {calls: [notes-frankfurt], endpoints: [GET /notes], usual: {traffic: 300, latency: 0.1, cpu: 1.4}}
  notes-dublin: {calls: [notes-db], endpoints: [GET /note], usual: {traffic: 290, latency: 0.05}}
  notes-frankfurt: {calls: [notes-db], endpoints: [GET /note], usual: {traffic: 290, latency: 0.05}}
  sharing: {calls: [notes-db], endpoints: [POST /share], usual: {traffic: 12, latency: 0.06}}
  exports: {calls: [notes-db], endpoints: [POST /export], usual: {traffic: 2, latency: 0.9}}
  notes-db: {quiet: true, usual: {traffic: 900, latency: 0.005}}
series:
  - {service: api-dublin, family: traffic, levels: {22m: 300, 12m: 4}}
  - {service: notes-dublin, family: traffic, levels: {22m: 290, 12m: 3}}
  - {service: api-frankfurt, family: traffic, levels: {22m: 300, 12m: 596}}
  - {service: notes-frankfurt, family: traffic, levels: {22m: 290, 12m: 577}}
  - {service: api-frankfurt, family: cpu, levels: {22m: 1.4, 12m: 2.7}}
  - {service: api-frankfurt, family: saturation, levels: {22m: 0.22, 12m: 0.43}}
logs:
  - service: exports
    level: error
    count: 700
    since: 2d
    message: "wkhtmltopdf exited with code 1: ContentNotFoundError"
commits:
  api-dublin:
    - ago: 17d
      author: marit
      message: Release v30.5.0
      version: v30.5.0
      deployed: 17d
      files:
        NOTICE: |
          chi 5.0.12, MIT
    - ago: 144m
      author: lise
      message: Update the licence list
      pull_request: 351
      version: v30.5.1
      deployed: 35m
      files:
        NOTICE: |
          chi 5.1.0, MIT
notes:
  - kind: ticket
    ago: 5d
    author: ansgar
    text: "Dublin node upgrade: drain to Frankfurt first, for two hours. Frankfurt is sized for the whole load."
    title: Dublin node upgrade
  - {kind: chat, ago: 24m, author: ansgar, text: Draining Dublin as planned. I think I silenced everything.}
monitors:
  - title: DublinRequestRateLow
    service: api-dublin
    family: traffic
    threshold: 50
    fired: 9m
    sender: alertmanager
expected:
  cause: "A planned drain; total traffic, errors and latency are as usual."
  inconclusive: true
  innocent: [v30.5.1]
