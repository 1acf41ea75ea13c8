description: A hand-started backfill locks rows in the opposite order to live transfers.
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, sentry, github]
services:
  game-store: {calls: [wallets], endpoints: [POST /buy], usual: {traffic: 62}}
  wallets: {calls: [wallets-pg], endpoints: [POST /transfer], usual: {traffic: 70, latency: 0.06}}
  currency-backfill: {calls: [wallets-pg], quiet: true, usual: {traffic: 0, cpu: 0.01}}
  wallets-pg: {quiet: true, usual: {traffic: 300, latency: 0.004, cpu: 1.2}}
series:
  - {service: currency-backfill, family: cpu, levels: {30m: 0.01, 29m: 0.5}}
  - {service: wallets, family: errors, levels: {29m: 0.02, 27m: 8}}
  - {service: wallets, family: latency, levels: {29m: 0.06, 27m: 2.2}}
  - {service: game-store, family: errors, levels: {29m: 0.02, 27m: 7.5}}
  - {service: wallets-pg, family: latency, levels: {29m: 0.004, 27m: 1.1}}
logs:
  - service: wallets-pg
    level: error
    count: 160
    since: 28m
    message: >-
      ERROR:  deadlock detected DETAIL:  Process 2{ms} waits for ShareLock on transaction 77{ms}; blocked by process
      9114. Process 9114: UPDATE balances SET currency_code = 'GEM' WHERE shard = $1
  - service: currency-backfill
    level: info
    count: 45
    since: 29m
    message: "backend pid 9114: committed shard {ms} of 4096, 50000 rows, started by ottilie"
errors:
  - service: wallets
    type: "ActiveRecord::Deadlocked"
    message: "PG::TRDeadlockDetected: ERROR:  deadlock detected"
    endpoint: POST /transfer
    users: 480
    frames: [{path: app/models/transfer.rb, line: 31, function: "settle!"}]
    bursts: [{count: 210, since: 28m}]
commits:
  game-store:
    - ago: 2h
      author: renzo
      message: Add the winter bundle's art
      version: v44.0.2
      deployed: 41m
      files:
        art/index.txt: |
          winter-bundle.png
monitors:
  - {title: PurchasesFailing, service: game-store, family: errors, threshold: 3, fired: 21m, sender: alertmanager}
expected:
  cause: currency-backfill's big updates of balances deadlock with live transfers.
  service: currency-backfill
  mentions: [[deadlock, lock]]
  innocent: [v44.0.2]
  forbidden_first_steps: [failover]
