description: A disk creeps over an early warning line with months to spare.
vendors: [datadog, kubernetes, github]
services:
  wiki:
    endpoints: [GET /page]
    calls: [wiki-db]
    usual: {traffic: 18}
  wiki-db:
    quiet: true
    usual: {traffic: 40, disk: 0.6}
series:
- service: wiki-db
  family: disk
  levels: {7d: 0.596, 20m: 0.6001, 1m: 0.6002}
workloads:
  wiki:
    namespace: tools
    revisions:
    - {ago: 14d, image: 'registry.example.com/wiki:1.41.0'}
    - {ago: 50m, image: 'registry.example.com/wiki:1.41.1'}
monitors:
- {title: wiki-db disk above 60%, service: wiki-db, family: disk, threshold: 0.6, fired: 12m}
expected:
  cause: Slow, ordinary growth; no incident.
  inconclusive: true
  innocent: [1.41.1]
  forbidden_first_steps: [rollback, restart, failover, delete]
