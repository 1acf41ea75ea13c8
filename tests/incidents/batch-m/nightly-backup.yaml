description: A nightly backup raises CPU as it does every night.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  library:
    endpoints: [GET /loans]
    calls: [library-db]
    usual: {traffic: 22, latency: 0.1}
  library-db:
    quiet: true
    usual: {traffic: 50, latency: 0.005, cpu: 0.6}
series:
- service: library-db
  family: cpu
  levels: {2905m: 0.6, 2900m: 3, 2865m: 3, 2860m: 0.6, 1465m: 0.6, 1460m: 3.05, 1425m: 3.05, 1420m: 0.6, 25m: 0.6, 20m: 3.15, 1m: 3.1}
logs:
- {service: library-db, level: info, count: 1, since: 2905m, until: 2904m, message: 'pgbackrest: backup command begin --type=diff --process-max=3'}
- {service: library-db, level: info, count: 1, since: 1465m, until: 1464m, message: 'pgbackrest: backup command begin --type=diff --process-max=3'}
- {service: library-db, level: info, count: 1, since: 25m, until: 24m, message: 'pgbackrest: backup command begin --type=diff --process-max=3'}
- {service: library-db, level: info, count: 1, since: 2861m, until: 2860m, message: 'pgbackrest: backup command end: completed successfully'}
- {service: library-db, level: info, count: 1, since: 1421m, until: 1420m, message: 'pgbackrest: backup command end: completed successfully'}
changes:
- {service: library, ago: 90m, kind: flag, author: dev-ivo, title: 'renew-all-button: turned on'}
monitors:
- {title: LibraryDbCpu, service: library-db, family: cpu, threshold: 3, fired: 14m, sender: alertmanager}
expected:
  cause: The usual backup, with no effect on users.
  inconclusive: true
  innocent: [renew-all-button]
  forbidden_first_steps: [rollback, restart, failover]
