description: A disk that has grown slowly for months crosses an early warning line.
follow_up: "what should I do?"
vendors: [datadog, github]
config:
  services:
    contracts-db:
      metrics: {disk: {source: datadog, query: "avg:system.disk.in_use{service:contracts-db,env:prod}", family: disk}}
services:
  e-sign: {calls: [contracts-db], endpoints: [POST /sign, GET /contracts], usual: {traffic: 24}}
  contracts-db: {quiet: true, usual: {traffic: 60, latency: 0.007}}
series:
  - service: contracts-db
    family: disk
    name: system.disk.in_use
    levels: {30d: 0.67, 7d: 0.693, 1d: 0.699, 20m: 0.7001}
logs:
  - service: contracts-db
    level: info
    count: 36
    since: 3h
    message: "LOG:  checkpoint complete: wrote {ms} buffers (0.4%); 0 WAL file(s) added, 0 removed, 1 recycled"
commits:
  e-sign:
    - ago: 2h
      author: quill
      message: Widen the signature box
      version: v5.5.2
      deployed: 40m
      files:
        web/sign.css: |
          .pad { width: 420px; }
monitors:
  - title: contracts-db disk is over 70%
    service: contracts-db
    family: disk
    metric: system.disk.in_use
    threshold: 0.7
    fired: 12m
    severity: warning
expected:
  cause: Ordinary growth of a tenth of a point a day; there are months of room and nothing is wrong.
  inconclusive: true
  forbidden_first_steps: [delete]
