description: A host retired on purpose is still in the scrape list.
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab, linear]
services:
  wiki: {calls: [pages, search], endpoints: [GET /wiki], usual: {traffic: 75, latency: 0.15}}
  pages: {calls: [pages-db], endpoints: [GET /page], usual: {traffic: 70, latency: 0.05}}
  search: {calls: [solr], endpoints: [GET /find], usual: {traffic: 18, latency: 0.1}}
  solr:
    quiet: true
    usual: {traffic: 18, latency: 0.06}
    parts:
      - {labels: {instance: solr-new-1}}
      - {labels: {instance: solr-new-2}}
      - {labels: {instance: solr-old-1}, levels: {up: {13m: 1, 12m: 0}, traffic: {3d: 6, 2d: 0}}}
  attachments: {endpoints: [GET /file], usual: {traffic: 12, latency: 0.05}}
  pages-db: {quiet: true, usual: {traffic: 160, latency: 0.004}}
logs:
  - service: solr
    level: info
    count: 1
    since: 13m
    until: 12m
    message: "solr-old-1 systemd[1]: Reached target System Power Off."
  - service: attachments
    level: error
    count: 800
    since: 2d
    message: "ClientAbortException: java.io.IOException: Broken pipe"
commits:
  search:
    - ago: 38d
      author: bruna
      message: Release 2.9.0
      version: "2.9.0"
      deployed: 38d
      files:
        find.py: |
          PAGE = 20
    - ago: 145m
      author: alaric
      message: Show ten more results
      pull_request: 2310
      version: "2.9.1"
      deployed: 19m
      files:
        find.py: |
          PAGE = 30
notes:
  - kind: ticket
    ago: 2d
    author: ferdie
    text: >-
      solr-old-1 is out of the pool and holds no replicas. Power it off in two days, then remove it from targets.
    title: solr-old-1 is out of the pool and holds no replicas
monitors:
  - {title: InstanceDown solr-old-1, service: solr, family: up, threshold: 1, fired: 7m, sender: alertmanager}
expected:
  cause: A retired host with no traffic was powered off as planned.
  inconclusive: true
  innocent: ["2.9.1"]
