description: A release from nine hours ago fails only when the settlement job runs.
vendors: [datadog, sentry, github]
services:
  settlement: {calls: [ledger-pg, bank-sftp], endpoints: [job settle, GET /batches], usual: {traffic: 3}}
  ledger-pg: {quiet: true, usual: {traffic: 90}}
  bank-sftp: {outside: true}
  merchant-dash: {calls: [settlement], endpoints: [GET /payouts], usual: {traffic: 12}}
series:
  - {service: settlement, family: errors, levels: {29m: 0, 28m: 1.4}}
logs:
  - service: settlement
    level: info
    count: 1
    since: 1469m
    until: 1468m
    message: "Scheduler: Sending due task settle-daily"
  - service: settlement
    level: info
    count: 1
    since: 1452m
    until: 1451m
    message: "Task settle-daily succeeded: 2310 merchants settled"
  - service: settlement
    level: info
    count: 1
    since: 29m
    until: 28m
    message: "Scheduler: Sending due task settle-daily"
errors:
  - service: settlement
    type: TypeError
    message: can't compare offset-naive and offset-aware datetimes
    endpoint: job settle
    users: 1
    frames:
      - {path: settle/tasks.py, line: 41, function: settle_merchant}
      - {path: settle/cutoff.py, line: 6, function: due}
    bursts: [{count: 420, since: 28m}]
commits:
  settlement:
    - ago: 13d
      author: tevi
      message: Settle captured payments
      version: v4.17.0
      deployed: 12d
      files:
        settle/cutoff.py: |
          from datetime import UTC, datetime


          def due(rows):
              now = datetime.utcnow()
              return [r for r in rows if r.captured_at < now]
    - ago: 10h
      author: arlo
      message: Clear deprecation warnings
      pull_request: 812
      version: v4.17.1
      deployed: 9h
      files:
        settle/cutoff.py: |
          from datetime import UTC, datetime


          def due(rows):
              now = datetime.now(UTC)
              return [r for r in rows if r.captured_at < now]
  merchant-dash:
    - ago: 10d
      author: quinby
      message: Add a payouts table
      version: v2.40.0
      deployed: 9d
      files:
        src/table.ts: |
          export const striped = false;
    - ago: 59m
      author: junia
      message: Stripe the table rows
      pull_request: 1566
      version: v2.40.1
      deployed: 35m
      files:
        src/table.ts: |
          export const striped = true;
monitors:
  - {title: Settlement tasks are failing, service: settlement, family: errors, threshold: 0.5, fired: 21m}
expected:
  cause: "settlement v4.17.1 compares an aware time with naive ones; the daily job first ran it just now."
  service: settlement
  mentions: [[v4.17.1, "#812"]]
  innocent: [v2.40.1]
