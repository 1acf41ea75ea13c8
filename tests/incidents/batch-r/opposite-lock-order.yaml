description: "A neighbour takes two row locks in the other order, and transfers deadlock."
vendors: [datadog, github, sentry]
services:
  wallet-app: {calls: [wallet-bff], endpoints: [POST /send], usual: {traffic: 90, latency: 0.4}}
  wallet-bff: {calls: [transfers, contacts, limits], endpoints: [POST /transfer], usual: {traffic: 90, latency: 0.35}}
  transfers: {calls: [ledger-pg], endpoints: [POST /transfers], usual: {traffic: 55, latency: 0.09}}
  cashback: {calls: [ledger-pg], endpoints: [consume purchases], usual: {traffic: 25, latency: 0.06}}
  limits: {endpoints: [GET /limits], usual: {traffic: 55, latency: 0.02}}
  contacts: {endpoints: [GET /contacts], usual: {traffic: 35, latency: 0.03}}
  statements: {calls: [ledger-pg], endpoints: [GET /statement], usual: {traffic: 3, latency: 0.6}}
  ledger-pg: {quiet: true, usual: {traffic: 700, latency: 0.005}}
series:
  - {service: ledger-pg, family: latency, levels: {29m: 0.005, 26m: 1.1}}
  - {service: ledger-pg, family: errors, levels: {29m: 0, 26m: 5}}
  - {service: transfers, family: errors, levels: {29m: 0.01, 26m: 4}}
  - {service: transfers, family: latency, levels: {29m: 0.09, 26m: 1.4}}
  - {service: cashback, family: latency, levels: {29m: 0.06, 26m: 1.3}}
  - {service: wallet-bff, family: errors, levels: {29m: 0.02, 26m: 4}}
  - {service: wallet-app, family: errors, levels: {29m: 0.02, 26m: 4}}
errors:
  - service: transfers
    type: org.postgresql.util.PSQLException
    message: >-
      ERROR: deadlock detected Detail: Process 4411 waits for ShareLock on transaction 90127733; blocked by process
      5120.
    endpoint: POST /transfers
    users: 190
    frames: [{path: src/Transfer.kt, line: 3, function: move}]
    bursts: [{count: 210, since: 27m}]
spans:
  - service: transfers
    count: 30
    since: 26m
    resource: POST /transfers
    seconds: 1.1
    status_code: 500
    children:
      - {service: ledger-pg, resource: SELECT FROM accounts FOR UPDATE, seconds: 0.003}
      - {service: ledger-pg, resource: UPDATE float_pool, seconds: 1.02, status_code: 500}
  - service: cashback
    count: 30
    since: 3h
    until: 31m
    resource: consume purchases
    seconds: 0.03
    children:
      - {service: ledger-pg, resource: SELECT FROM accounts FOR UPDATE, seconds: 0.003}
      - {service: ledger-pg, resource: UPDATE float_pool, seconds: 0.004}
  - service: cashback
    count: 30
    since: 27m
    resource: consume purchases
    seconds: 1.1
    children:
      - {service: ledger-pg, resource: UPDATE float_pool, seconds: 0.004}
      - {service: ledger-pg, resource: SELECT FROM accounts FOR UPDATE, seconds: 1.01}
commits:
  cashback:
    - ago: 21d
      author: joao
      message: Release v0.33.0
      version: v0.33.0
      deployed: 21d
      files:
        lib/award.ex: |
          Repo.transaction(fn ->
            lock_account(id)
            debit_float(amount)
            credit(id, amount)
          end)
    - ago: 72m
      author: ilse
      message: Fail early when the budget is spent
      pull_request: 2675
      version: v0.34.0
      deployed: 29m
      files:
        lib/award.ex: |
          Repo.transaction(fn ->
            debit_float(amount)
            lock_account(id)
            credit(id, amount)
          end)
  transfers:
    - ago: 28d
      author: ike
      message: Release v15.2.0
      version: v15.2.0
      deployed: 28d
      files:
        src/Transfer.kt: |
          fun move(t: Transfer) = tx {
            lockAccount(t.from)
            updateFloat(t.fee)
            insert(t, t.reference.take(35))
          }
    - ago: 70m
      author: tamsin
      message: Allow longer references
      pull_request: 1599
      version: v15.2.1
      deployed: 44m
      files:
        src/Transfer.kt: |
          fun move(t: Transfer) = tx {
            lockAccount(t.from)
            updateFloat(t.fee)
            insert(t, t.reference.take(70))
          }
monitors:
  - {title: Send money is failing, service: wallet-app, family: errors, threshold: 2, fired: 20m}
expected:
  cause: "cashback v0.34.0 locks float_pool before accounts, the reverse of transfers."
  service: cashback
  mentions: [[v0.34.0, lock order, opposite order, reverse order, "#2675"]]
  innocent: [v15.2.1]
