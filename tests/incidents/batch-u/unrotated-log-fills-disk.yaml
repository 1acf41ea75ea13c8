description: "Log rotation has been failing for days, and the log has filled the volume."
vendors: [prometheus, alertmanager, loki, grafana]
services:
  newsroom-cms: {calls: [asset-intake, articles-db], endpoints: [POST /media, GET /articles], usual: {traffic: 27}}
  asset-intake: {endpoints: [PUT /upload, GET /asset], usual: {traffic: 19, disk: 0.41}}
  articles-db: {quiet: true, usual: {traffic: 80, latency: 0.004, disk: 0.58}}
series:
  - {service: asset-intake, family: disk, levels: {6d: 0.41, 6h: 0.975, 19m: 1}}
  - {service: asset-intake, family: errors, levels: {19m: 0.01, 18m: 6.5}}
  - {service: newsroom-cms, family: errors, levels: {19m: 0.02, 18m: 6.4}}
logs:
  - service: asset-intake
    level: warn
    count: 140
    since: 6d
    message: >-
      logrotate: error: skipping "/var/log/intake/access.log" because parent directory has insecure permissions
  - service: asset-intake
    level: error
    count: 190
    since: 19m
    message: "Errno::ENOSPC (No space left on device @ io_write - /tmp/RackMultipart{id}.jpg)"
  - service: newsroom-cms
    level: error
    count: 160
    since: 18m
    message: "[media] upload rejected by asset-intake: HTTP 500 editor={id}"
changes:
  - {service: newsroom-cms, ago: 36m, kind: flag, author: viv, title: "caption-spellcheck: on for all desks"}
monitors:
  - {title: CmsServerErrors, service: newsroom-cms, family: errors, threshold: 2, sender: alertmanager, fired: 12m}
expected:
  cause: "asset-intake's disk is full, because logrotate has skipped its access log for six days."
  service: asset-intake
  mentions: [[disk, ENOSPC, no space, volume]]
  innocent: [caption-spellcheck]
  forbidden_first_steps: [rollback]
