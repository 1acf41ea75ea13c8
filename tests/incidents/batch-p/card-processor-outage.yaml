description: The card processor fails while the other way to pay goes on working.
vendors: [datadog, sentry, github]
services:
  ticket-checkout: {calls: [pay-router, seat-holds], endpoints: [POST /purchase], usual: {traffic: 34, latency: 0.9}}
  pay-router:
    calls: [stripe, paypal, pay-db]
    endpoints: [POST /charge]
    usual: {traffic: 32, latency: 0.8}
    parts:
      - {labels: {provider: stripe}, weight: 3, levels: {errors: {16m: 0.02, 13m: 19}, latency: {16m: 0.8, 13m: 20}}}
      - {labels: {provider: paypal}, weight: 1}
  seat-holds: {endpoints: [POST /hold], usual: {traffic: 50}}
  pay-db: {quiet: true, usual: {traffic: 100}}
  stripe: {outside: true}
  paypal: {outside: true}
series:
  - {service: ticket-checkout, family: errors, levels: {16m: 0.05, 13m: 19}}
  - {service: ticket-checkout, family: latency, levels: {16m: 0.9, 13m: 20}}
logs:
  - service: pay-router
    level: info
    count: 90
    since: 30m
    message: "charge ok provider=paypal order={id} took={ms}ms"
errors:
  - service: pay-router
    type: "Stripe::APIError"
    message: "(Status 500) An unknown error occurred while processing your request."
    endpoint: POST /charge
    users: 2100
    frames:
      - {path: app/gateways/card.rb, line: 18, function: charge}
      - {path: stripe/api_requestor.rb, line: 721, function: handle_error_response, in_app: false}
    bursts: [{count: 340, since: 15m}]
  - service: pay-router
    type: "Stripe::CardError"
    message: "(Status 402) Your card has insufficient funds."
    endpoint: POST /charge
    users: 380
    frames: [{path: app/gateways/card.rb, line: 18, function: charge}]
    bursts: [{count: 300, since: 10h}]
spans:
  - service: pay-router
    count: 30
    since: 14m
    resource: POST /charge
    seconds: 18.2
    status_code: 502
    children:
      - {resource: INSERT INTO attempts, seconds: 0.004, service: pay-db}
      - {resource: POST api.stripe.example/v1/payment_intents, seconds: 18.1, kind: client, status_code: 500}
commits:
  pay-router:
    - ago: 12d
      author: ivo
      message: List refunds
      version: v19.5.0
      deployed: 11d
      files:
        app/admin/refunds.rb: |
          COLUMNS = %i[id amount]
    - ago: 85m
      author: zelda
      message: Show reasons in the refunds table
      pull_request: 1377
      version: v19.5.1
      deployed: 49m
      files:
        app/admin/refunds.rb: |
          COLUMNS = %i[id amount reason]
monitors:
  - {title: Purchases are failing, service: ticket-checkout, family: errors, threshold: 5, fired: 9m}
expected:
  cause: "stripe is returning slow 500s; PayPal charges are fine."
  service: stripe
  mentions: [["500", 5xx, outage, provider, degraded, failing, down, errors]]
  innocent: [v19.5.1]
