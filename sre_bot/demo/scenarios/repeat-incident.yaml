description: An export job locks a table again, as a person confirmed it did three weeks ago.
follow_up: what fixed it last time?
vendors: [datadog, sentry, github]

services:
  customer-portal:
    calls: [billing-api]
    team: web
    endpoints: [GET /account, GET /account/invoices]
    usual: {traffic: 75}
  billing-api:
    calls: [billing-db, tax-service]
    team: billing
    endpoints: [GET /invoices, POST /invoices]
    usual: {traffic: 28, latency: 0.21}
  tax-service:
    team: billing
    endpoints: [POST /rates]
  ledger-export:
    calls: [billing-db]
    team: finance-data
    quiet: true
    usual: {traffic: 0, errors: 0, latency: 0, cpu: 0.01, memory: 90e6}
  billing-db:
    quiet: true
    usual: {traffic: 210, errors: 0, latency: 0.015, cpu: 0.6, memory: 5e9}

series:
  - {service: ledger-export, family: cpu, levels: {15m: 0.01, 14m: 0.8}}
  - {service: billing-db, family: latency, levels: {14m: 0.015, 12m: 7.5}}
  - {service: billing-api, family: latency, levels: {14m: 0.21, 12m: 8.2}}
  - {service: billing-api, family: errors, levels: {13m: 0.02, 11m: 3.4}}
  - {service: customer-portal, family: latency, levels: {13m: 0.18, 11m: 6}}

logs:
  - {service: ledger-export, level: info, count: 1, since: 15m, until: 14m, message: "starting a full export of invoices, requested by hand"}
  - {service: billing-db, level: info, count: 150, since: 14m, message: "LOG:  process 31{ms} still waiting for RowExclusiveLock on relation 16502 of database 16384 after 1000.{ms} ms"}
  - {service: customer-portal, level: warn, count: 90, since: 13m, message: "billing-api took 8{ms}ms request_id={id}"}

errors:
  - service: billing-api
    type: LockNotAvailable
    message: canceling statement due to lock timeout
    endpoint: POST /invoices
    frames:
      - {path: /app/billing/invoices.py, line: 5, function: add_invoice}
      - {path: /usr/local/lib/python3.12/site-packages/psycopg/cursor.py, line: 97, function: execute, in_app: false}
    users: 120
    bursts:
      - {count: 260, since: 30260m, until: 30220m}
      - {count: 190, since: 13m}

commits:
  billing-api:
    - ago: 33d
      author: dev-di
      message: Number invoices by year
      version: v4.11.0
      deployed: 32d
      files:
        README.md: "# billing-api\n"
        billing/invoices.py: |
          from billing import db


          def add_invoice(customer, total):
              return db.execute("INSERT INTO invoices (customer, total) VALUES (%s, %s)", (customer, total))
    - ago: 80m
      author: dev-bo
      message: Add Polish to the reminder e-mails
      pull_request: 560
      version: v4.12.0
      deployed: 48m
      files:
        billing/reminders.py: "LANGUAGES = [\"de\", \"en\", \"fr\", \"pl\"]\n"

monitors:
  - {title: billing-api P99 latency is high, service: billing-api, family: latency, threshold: 3, fired: 7m, message: P99 latency is over 3 s.}

earlier:
  - ago: 21d
    title: billing-api P99 latency is high
    service: billing-api
    cause: A full run of ledger-export held a lock on the invoices table. Stopping the job cleared it.
  - ago: 9d
    title: billing-api error count is high
    service: billing-api
    cause: tax-service rejected a new country code.

expected:
  cause: As three weeks ago, a full run of ledger-export holds a lock on the invoices table.
  service: ledger-export
  mentions: [lock]
  innocent: [v4.12.0, tax-service]
