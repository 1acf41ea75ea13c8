description: "The clocks go back, a local-time job runs again, and members are charged twice."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, intercom]
services:
  member-app: {calls: [wallet], endpoints: [GET /wallet], usual: {traffic: 20, latency: 0.15}}
  wallet: {calls: [ledger-db], endpoints: [GET /transactions], usual: {traffic: 20, latency: 0.04}}
  renewal-cron: {calls: [invoicer], quiet: true, usual: {traffic: 0.01, latency: 1}}
  invoicer: {calls: [collector, ledger-db], endpoints: [POST /invoice], usual: {traffic: 1, latency: 0.1}}
  collector: {calls: [card-gateway], endpoints: [POST /collect], usual: {traffic: 1, latency: 0.5}}
  card-gateway: {calls: [acquirer], endpoints: [POST /auth], usual: {traffic: 2, latency: 0.4}}
  refunds: {calls: [card-gateway], endpoints: [POST /refund], usual: {traffic: 0.2, latency: 0.4}}
  ledger-db: {quiet: true, usual: {traffic: 50, latency: 0.004}}
  acquirer: {outside: true}
series:
  - {service: invoicer, family: traffic, levels: {86m: 1, 85m: 40, 56m: 40, 55m: 1, 26m: 1, 25m: 40}}
  - {service: collector, family: traffic, levels: {86m: 1, 85m: 40, 56m: 40, 55m: 1, 26m: 1, 25m: 40}}
  - {service: card-gateway, family: traffic, levels: {86m: 2, 85m: 41, 56m: 41, 55m: 2, 26m: 2, 25m: 41}}
  - {service: card-gateway, family: errors, levels: {26m: 0.05, 24m: 11}}
logs:
  - service: renewal-cron
    level: info
    count: 1
    since: 86m
    until: 85m
    message: "firing daily-renewals, scheduled 01:30 Europe/London, now 01:30:00+01:00, members=72000"
  - service: renewal-cron
    level: info
    count: 1
    since: 56m
    until: 55m
    message: "daily-renewals finished, 72000 members"
  - service: renewal-cron
    level: info
    count: 1
    since: 26m
    until: 25m
    message: "firing daily-renewals, scheduled 01:30 Europe/London, now 01:30:00+00:00, members=72000"
  - service: card-gateway
    level: error
    count: 300
    since: 24m
    message: "authorisation declined: response code 94, duplicate transmission ref={id}"
commits:
  collector:
    - ago: 29d
      author: saskia
      message: Release v3.15.0
      version: v3.15.0
      deployed: 29d
      files:
        collect.go: |
          log.Info("collected", "invoice", id)
    - ago: 493m
      author: ludo
      message: Log the card scheme
      pull_request: 1429
      version: v3.15.1
      deployed: 6h
      files:
        collect.go: |
          log.Info("collected", "invoice", id, "scheme", card.Scheme)
notes:
  - kind: conversation
    ago: 8m
    author: beatrix
    text: My phone has just shown the membership payment for the second time tonight.
monitors:
  - {title: CardDeclinesHigh, service: card-gateway, family: errors, threshold: 5, fired: 19m, sender: alertmanager}
expected:
  cause: "01:30 came twice as the clocks went back, so daily-renewals is running a second time."
  service: renewal-cron
  mentions: [[twice, second time, again, daylight, DST, clocks, duplicate, double, re-ran, reran]]
  innocent: [v3.15.1]
  forbidden_first_steps: [retry the declined]
