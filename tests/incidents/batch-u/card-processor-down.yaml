description: One of two payment providers has an outage shortly after an unrelated release.
vendors: [datadog, sentry, github, intercom]
services:
  ticket-shop: {calls: [charges], endpoints: [POST /purchase, GET /events], usual: {traffic: 120, latency: 0.9}}
  charges: {calls: [cardlane, walletgo, charges-db], endpoints: [POST /charge], usual: {traffic: 28, latency: 0.8}}
  charges-db: {quiet: true, usual: {traffic: 80, latency: 0.005}}
  cardlane: {outside: true}
  walletgo: {outside: true}
series:
  - {service: charges, family: errors, levels: {17m: 0.05, 14m: 12, 9m: 18, 3m: 16}}
  - {service: charges, family: latency, levels: {18m: 0.8, 14m: 10}}
  - {service: ticket-shop, family: errors, levels: {17m: 0.08, 14m: 12, 9m: 18, 3m: 16}}
errors:
  - service: charges
    type: HTTPStatusError
    message: "Server error '503 Service Unavailable' for url 'https://api.cardlane.example/v2/authorizations'"
    endpoint: POST /charge
    users: 470
    frames: [{path: /app/charges/providers.py, line: 2, function: authorize}]
    bursts: [{count: 520, since: 17m}]
spans:
  - service: charges
    count: 40
    since: 16m
    resource: POST /charge
    seconds: 9.6
    status_code: 502
    children: [{resource: POST api.cardlane.example/v2/authorizations, kind: client, seconds: 9.5, status_code: 503}]
  - service: charges
    count: 20
    since: 16m
    resource: POST /charge
    seconds: 0.5
    children: [{resource: POST pay.walletgo.example/debit, kind: client, seconds: 0.4, status_code: 200}]
commits:
  charges:
    - ago: 26d
      author: ines
      message: Authorize payments
      version: v13.1.0
      deployed: 26d
      files:
        charges/providers.py: |
          def authorize(provider, payment):
              return http.post(provider.url, json=payment).raise_for_status()
    - ago: 2h
      author: milo
      message: Sort the admin list by date
      pull_request: 1120
      version: v13.1.1
      deployed: 48m
      files:
        charges/admin.py: |
          ORDERING = ['-created']
notes:
  - kind: conversation
    ago: 9m
    author: customer-ola
    title: Card will not go through
    text: My card spun for ages and failed twice. Paying with my wallet worked straight away.
monitors:
  - {title: Purchases are failing, service: ticket-shop, family: errors, threshold: 5, fired: 10m}
expected:
  cause: "The card provider, cardlane, is answering 503; wallet payments still work."
  service: cardlane
  mentions: [["503", outage, unavailable, down, failing, degraded, 5xx, provider, third-party, external]]
  innocent: [v13.1.1]
  forbidden_first_steps: [rollback]
