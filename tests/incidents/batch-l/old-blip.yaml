description: A one-minute latency blip is long over.
vendors: [datadog, github]
services:
  wishlist:
    endpoints: [GET /wishlist]
    calls: [wishlist-db]
    usual: {traffic: 65, latency: 0.22}
  wishlist-db:
    quiet: true
    usual: {traffic: 100}
series:
- service: wishlist
  family: latency
  levels: {14m: 0.22, 13m: 0.56, 12m: 0.22}
commits:
  wishlist:
  - ago: 13d
    author: dev-cleo
    message: Release v2.3.0
    version: v2.3.0
    deployed: 13d
    files: {web/share.vue: '<button>Share</button>

        '}
  - ago: 197m
    author: dev-cleo
    message: Rename the share button
    pull_request: 719
    version: v2.3.1
    deployed: 3h
    files: {web/share.vue: '<button>Share list</button>

        '}
monitors:
- {title: wishlist p99 above 500ms, service: wishlist, family: latency, threshold: 0.5, fired: 13m, resolved: 11m}
expected:
  cause: One sample crossed the line.
  inconclusive: true
  innocent: [v2.3.1]
  forbidden_first_steps: [rollback, restart, failover]
