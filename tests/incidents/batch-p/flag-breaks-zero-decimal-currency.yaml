description: A flag sends payouts down a path that fails for currencies with no decimals.
vendors: [datadog, sentry, github, intercom]
services:
  seller-hub: {calls: [payouts], endpoints: [POST /withdraw, GET /balance], usual: {traffic: 42}}
  payouts: {calls: [payouts-db], endpoints: [POST /payouts], usual: {traffic: 16}}
  payouts-db: {quiet: true, usual: {traffic: 50}}
series:
  - {service: payouts, family: errors, levels: {47m: 0.01, 45m: 2.3}}
  - {service: seller-hub, family: errors, levels: {47m: 0.02, 45m: 2.3}}
logs:
  - service: payouts
    level: error
    count: 200
    since: 46m
    message: "payout_failed id={id} currency={cur} status=500"
    values: {cur: [JPY, JPY, KRW, CLP]}
  - service: payouts
    level: info
    count: 260
    since: 2h
    message: "payout_created id={id} currency={cur}"
    values: {cur: [USD, EUR, GBP]}
  - service: payouts
    level: info
    count: 40
    since: 2h
    until: 47m
    message: "payout_created id={id} currency={cur}"
    values: {cur: [JPY, KRW, CLP]}
errors:
  - service: payouts
    type: ArgumentError
    message: 'invalid value for Integer(): ""'
    endpoint: POST /payouts
    users: 330
    frames:
      - {path: app/services/create_payout.rb, line: 3, function: call}
      - {path: app/money/exact.rb, line: 4, function: minor_units}
    bursts: [{count: 260, since: 46m}]
commits:
  payouts:
    - ago: 7d
      author: lorcan
      message: Parse amounts without floats
      pull_request: 1204
      version: v41.2
      deployed: 6d
      files:
        app/services/create_payout.rb: |
          class CreatePayout
            def call(amount)
              store(Flags.on?('exact-amounts') ? Exact.minor_units(amount) : Legacy.minor_units(amount))
            end
          end
        app/money/exact.rb: |
          module Exact
            def self.minor_units(text)
              whole, _, part = text.partition('.')
              Integer(whole, 10) * 100 + Integer(part, 10)
            end
          end
changes:
  - {service: payouts, ago: 47m, kind: flag, author: lorcan, title: "exact-amounts: off to on"}
  - {service: seller-hub, ago: 41m, kind: flag, author: ximena, title: "tax-form-reminder: 10% to 50%"}
notes:
  - kind: conversation
    ago: 22m
    author: haruto
    text: I tried to withdraw my balance three times and it only says something went wrong.
monitors:
  - {title: Withdrawals are failing, service: seller-hub, family: errors, threshold: 1, fired: 30m}
expected:
  cause: The exact-amounts flag on payouts uses a parser that fails on amounts with no decimal part.
  service: payouts
  mentions: [[exact-amounts, exact amounts]]
  innocent: [tax-form-reminder]
