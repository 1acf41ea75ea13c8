description: A host retired on purpose is still on the scrape list.
vendors: [prometheus, alertmanager, loki, grafana, github, linear]
services:
  wiki:
    calls: [wiki-db]
    endpoints: [GET /page]
    usual: {traffic: 60, latency: 0.2}
    parts:
      - {labels: {instance: wiki-01}, levels: {traffic: {5h: 20, 290m: 0}, up: {17m: 1, 16m: 0}}}
      - {labels: {instance: wiki-04}, levels: {traffic: {5h: 20, 290m: 30}}}
      - {labels: {instance: wiki-05}, levels: {traffic: {5h: 20, 290m: 30}}}
  wiki-db: {quiet: true, usual: {traffic: 170}}
logs:
  - service: wiki
    level: info
    count: 1
    since: 17m
    until: 16m
    message: "systemd[1]: Reached target System Power Off."
    attributes: {instance: wiki-01}
commits:
  wiki:
    - ago: 12d
      author: pell
      message: Add a skin
      version: 1.41.2
      deployed: 11d
      files:
        skins/site.css: |
          body { max-width: 60rem; }
    - ago: 111m
      author: nuala
      message: Widen pages
      pull_request: 88
      version: 1.41.3
      deployed: 80m
      files:
        skins/site.css: |
          body { max-width: 64rem; }
notes:
  - kind: ticket
    ago: 2d
    author: bartle
    title: Retire the last old wiki host
    text: "Drain wiki-01, wait a few hours, power it off, then take it out of the inventory and monitoring."
  - kind: chat
    ago: 5h
    author: bartle
    text: wiki-01 is out of the pool. The other two are taking it all without trouble.
monitors:
  - {title: InstanceDown wiki-01, service: wiki, family: up, threshold: 1, fired: 11m, sender: alertmanager}
expected:
  cause: "wiki-01 was drained and powered off as planned; the wiki is healthy."
  inconclusive: true
  innocent: [1.41.3]
