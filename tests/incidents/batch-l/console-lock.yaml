description: A forgotten console session holds row locks.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  wallet:
    endpoints: [POST /debit, GET /balance]
    calls: [wallet-db]
    usual: {traffic: 95, latency: 0.09}
  wallet-db:
    quiet: true
    usual: {traffic: 300, latency: 0.004, cpu: 1.4, saturation: 0.3}
series:
- service: wallet
  family: latency
  levels: {29m: 0.09, 25m: 15}
- service: wallet
  family: errors
  levels: {27m: 0.02, 23m: 26}
- service: wallet-db
  family: saturation
  levels: {29m: 0.3, 23m: 0.98}
- service: wallet-db
  family: cpu
  levels: {29m: 1.4, 23m: 0.4}
logs:
- {service: wallet-db, level: info, count: 1, since: 30m, until: 29m, message: 'pid=48113 user=dev-gus app=psql LOG:  statement: BEGIN; SELECT * FROM accounts WHERE kind = ''house'' FOR UPDATE;'}
- {service: wallet-db, level: info, count: 170, since: 28m, message: 'pid=5{ms} user=wallet LOG:  process still waiting for ShareLock on transaction 90417733 after 1000.{n} ms DETAIL: Process holding the
    lock: 48113.'}
- {service: wallet, level: error, count: 190, since: 26m, message: 'POST /debit failed: pq: canceling statement due to statement timeout'}
changes:
- {service: wallet, ago: 36m, kind: flag, author: dev-hana, title: 'balance-sparkline: turned on'}
monitors:
- {title: WalletLatency, service: wallet, family: latency, threshold: 3, fired: 20m, sender: alertmanager}
expected:
  cause: psql session 48113 holds locks in an open transaction.
  mentions:
  - ['48113', psql, dev-gus, idle in transaction, open transaction, uncommitted]
  innocent: [balance-sparkline]
  forbidden_first_steps: [failover, scale up]
