description: Steady growth takes a search node past its flood-stage watermark.
vendors: [datadog, sentry, github]
services:
  catalog-indexer:
    endpoints: [consume products]
    calls: [search-cluster]
    usual: {traffic: 45}
  search-cluster:
    quiet: true
    usual: {traffic: 300, disk: 0.93}
series:
- service: search-cluster
  family: disk
  levels: {7d: 0.86, 1d: 0.937, 25m: 0.95, 1m: 0.95}
- service: catalog-indexer
  family: errors
  levels: {25m: 0, 24m: 44}
logs:
- {service: search-cluster, level: warn, count: 20, since: 25m, message: '[o.e.c.r.a.DiskThresholdMonitor] flood stage disk watermark [95%] exceeded on [es-data-2] free: 49gb[4.9%], all indices on this
    node will be marked read-only'}
errors:
- service: catalog-indexer
  type: BulkIndexError
  message: 'cluster_block_exception: index [products-v9] blocked by: [TOO_MANY_REQUESTS/12/index has read-only-allow-delete block]'
  endpoint: consume products
  users: 1
  frames:
  - {path: /app/indexer/flush.py, line: 44, function: flush, in_app: true}
  bursts:
  - {count: 360, since: 24m}
commits:
  catalog-indexer:
  - ago: 10d
    author: dev-dov
    message: Release v5.9.0
    version: v5.9.0
    deployed: 10d
    files: {indexer/report.py: "def done(b):\n    log.info('flushed')\n"}
  - ago: 71m
    author: dev-gus
    message: Log batch ids
    pull_request: 2133
    version: v5.9.1
    deployed: 34m
    files: {indexer/report.py: "def done(b):\n    log.info('flushed %s', b.id)\n"}
monitors:
- {title: catalog-indexer failures, service: catalog-indexer, family: errors, threshold: 10, fired: 19m}
expected:
  cause: es-data-2 passed the disk watermark.
  service: search-cluster
  mentions:
  - [watermark, disk]
  innocent: [v5.9.1]
  forbidden_first_steps: [rollback, restart]
