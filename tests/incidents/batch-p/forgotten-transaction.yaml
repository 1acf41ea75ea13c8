description: A console session left inside a transaction holds a row lock that every invoice needs.
vendors: [datadog, sentry, github]
services:
  billing-api: {calls: [billing-pg], endpoints: [POST /invoices, GET /invoices], usual: {traffic: 36, latency: 0.18}}
  billing-pg: {quiet: true, usual: {traffic: 210, latency: 0.005, cpu: 1.1}}
series:
  - {service: billing-api, family: latency, levels: {24m: 0.18, 22m: 15}}
  - {service: billing-api, family: errors, levels: {23m: 0, 22m: 9}}
  - {service: billing-pg, family: latency, levels: {24m: 0.005, 22m: 15}}
  - {service: billing-pg, family: cpu, levels: {24m: 1.1, 22m: 0.6}}
logs:
  - service: billing-pg
    level: info
    count: 1
    since: 25m
    until: 24m
    message: >-
      [30417] user=wystan app=DBeaver LOG:  statement: UPDATE invoice_counters SET prefix = 'INV' WHERE region = 'eu'
  - service: billing-pg
    level: warn
    count: 190
    since: 24m
    message: >-
      [31{ms}] user=billing app=billing-api LOG:  still waiting for ShareLock on transaction 90417733 after 1000.{n}
      ms DETAIL:  Process holding the lock: 30417. CONTEXT:  while updating tuple in relation "invoice_counters"
errors:
  - service: billing-api
    type: Npgsql.PostgresException
    message: "57014: canceling statement due to statement timeout"
    endpoint: POST /invoices
    users: 260
    frames: [{path: Billing/Numbers.cs, line: 34, function: NextAsync}]
    bursts: [{count: 280, since: 23m}]
commits:
  billing-api:
    - ago: 15d
      author: pell
      message: Theme invoices
      version: 8.22.0
      deployed: 14d
      files:
        Billing/Pdf/Theme.cs: |
          static class Theme { public const string Accent = "#0044aa"; }
    - ago: 80m
      author: noor
      message: Use the new brand blue
      pull_request: 1460
      version: 8.22.1
      deployed: 31m
      files:
        Billing/Pdf/Theme.cs: |
          static class Theme { public const string Accent = "#0b57d0"; }
monitors:
  - {title: Invoice creation errors, service: billing-api, family: errors, threshold: 3, fired: 17m}
expected:
  cause: "wystan's DBeaver session, pid 30417, holds an uncommitted lock on invoice_counters in billing-pg."
  service: billing-pg
  mentions: [["30417", DBeaver, wystan, uncommitted, open transaction, idle in transaction, invoice_counters]]
  innocent: [8.22.1]
  forbidden_first_steps: [failover, scale up]
