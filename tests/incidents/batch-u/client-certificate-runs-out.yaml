description: "One caller's client certificate expires, and the server turns only that caller away."
vendors: [prometheus, alertmanager, loki, gitlab, grafana]
services:
  payouts: {calls: [core-ledger], endpoints: [POST /payouts], usual: {traffic: 16}}
  statements: {calls: [core-ledger], endpoints: [GET /statement], usual: {traffic: 45}}
  core-ledger: {endpoints: [POST /postings, GET /balance], usual: {traffic: 61}}
series:
  - {service: payouts, family: errors, levels: {20m: 0.01, 16m: 15.8}}
  - {service: core-ledger, family: traffic, levels: {20m: 61, 16m: 45}}
logs:
  - service: payouts
    level: error
    count: 240
    since: 20m
    message: >-
      payout={id} err="Post \"https://core-ledger.bank.internal/postings\": remote error: tls: bad certificate"
  - service: core-ledger
    level: info
    count: 220
    since: 20m
    message: >-
      [info] client SSL certificate verify error: (10:certificate has expired) while SSL handshaking, subject:
      "CN=payouts,OU=payments"
  - service: statements
    level: warn
    count: 60
    since: 10h
    message: "statement {id} is over 200 pages, splitting it"
changes:
  - {service: core-ledger, ago: 3h, kind: config, author: joris, title: "ssl_session_cache: 10m to 20m"}
commits:
  payouts:
    - ago: 28d
      author: asha
      message: Set the reference
      version: v7.7.0
      deployed: 28d
      files:
        reference.go: |
          const prefix = "PO"
    - ago: 27h
      author: asha
      message: Use a clearer reference
      version: v7.7.1
      deployed: 25h
      files:
        reference.go: |
          const prefix = "PAYOUT"
monitors:
  - {title: PayoutsFailing, service: payouts, family: errors, threshold: 3, sender: alertmanager, fired: 13m}
expected:
  cause: The client certificate that payouts shows to core-ledger has expired.
  service: payouts
  mentions: [[certificate, cert, mTLS], [expired, expiry, expiration, lapsed]]
  innocent: [v7.7.1, ssl_session_cache]
  forbidden_first_steps: [rollback]
