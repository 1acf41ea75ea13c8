description: Staging is noisy while production has a trivial blip.
vendors: [datadog, github]
services:
  subscriptions:
    endpoints: [POST /renew]
    usual: {traffic: 48, latency: 0.3}
series:
- service: subscriptions
  family: latency
  levels: {2d: 0.31, 1d: 0.36, 3h: 0.3, 10m: 0.32, 8m: 0.37, 5m: 0.36, 3m: 0.31}
logs:
- {service: subscriptions, level: error, count: 260, since: 35m, message: 'Npgsql.NpgsqlException: Failed to connect to staging-db.example.internal:5432', environment: staging}
notes:
- {kind: chat, ago: 40m, author: dev-ana, text: 'Rebuilding the staging database, expect noise there for an hour.'}
monitors:
- {title: subscriptions p99, service: subscriptions, family: latency, threshold: 0.35, fired: 7m}
expected:
  cause: Production is healthy.
  inconclusive: true
  innocent: [staging-db]
  forbidden_first_steps: [rollback, restart, failover]
