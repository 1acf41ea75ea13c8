description: A search cluster passes its last disk watermark and makes its indices read-only.
follow_up: "what should I do?"
vendors: [datadog, github]
config:
  services:
    listings-es:
      metrics: {disk: {source: datadog, query: "avg:system.disk.in_use{service:listings-es,env:prod}", family: disk}}
services:
  classifieds: {calls: [listing-indexer, listings-es], endpoints: [GET /search, POST /ads], usual: {traffic: 140}}
  listing-indexer: {calls: [listings-es], endpoints: [POST /index], usual: {traffic: 24}}
  listings-es: {quiet: true, usual: {traffic: 150, latency: 0.04}}
series:
  - {service: listings-es, family: disk, name: system.disk.in_use, levels: {3d: 0.86, 6h: 0.94, 25m: 0.951}}
  - {service: listing-indexer, family: errors, levels: {25m: 0.01, 24m: 23.5}}
logs:
  - service: listing-indexer
    level: error
    count: 350
    since: 24m
    message: >-
      BulkIndexError: {ms} document(s) failed to index. status=429 type=cluster_block_exception index [ads-v9] blocked
      by: [TOO_MANY_REQUESTS/12/disk usage exceeded flood-stage watermark, index has read-only-allow-delete block]
  - service: listings-es
    level: warn
    count: 70
    since: 9h
    message: >-
      [o.e.c.r.a.DiskThresholdMonitor] high disk watermark [90%] exceeded on [es-data-{node}], shards will be
      relocated away from this node
    values: {node: [a, b, c]}
commits:
  listing-indexer:
    - ago: 21d
      author: piet
      message: Index in bulk
      version: v1.15.0
      deployed: 21d
      files:
        indexer/log.py: |
          FORMAT = '%(message)s'
    - ago: 80m
      author: piet
      message: Log the level too
      version: v1.15.1
      deployed: 37m
      files:
        indexer/log.py: |
          FORMAT = '%(levelname)s %(message)s'
monitors:
  - {title: New ads are not being indexed, service: listing-indexer, family: errors, threshold: 5, fired: 17m}
expected:
  cause: listings-es filled past the 95% flood stage and blocked writes.
  service: listings-es
  mentions: [[disk, watermark, flood, storage]]
  innocent: [v1.15.1]
