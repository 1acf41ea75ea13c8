description: A card processor goes down six minutes after an innocent deploy of the service that calls it.
follow_up: should we roll back checkout-api?
vendors: [datadog, sentry, github]

services:
  web-shop:
    calls: [checkout-api, catalog-api]
    team: web
    endpoints: [GET /, POST /checkout]
    usual: {traffic: 140, errors: 0.1}
  checkout-api:
    calls: [cardpay, checkout-db]
    team: payments
    endpoints: [POST /pay, GET /receipts]
    usual: {traffic: 32, latency: 0.7}
  subscription-biller:
    calls: [cardpay]
    team: payments
    endpoints: [POST /renewals]
    usual: {traffic: 3, errors: 0.004, latency: 0.8}
  catalog-api:
    endpoints: [GET /items]
  checkout-db:
    quiet: true
    usual: {traffic: 160, latency: 0.009, memory: 2.2e9}
  cardpay: {outside: true}

series:
  - {service: checkout-api, family: latency, levels: {13m: 0.7, 11m: 10.1}}
  - {service: checkout-api, family: errors, levels: {13m: 0.02, 10m: 9, 6m: 7.5, 2m: 11}}
  - {service: checkout-api, family: memory, levels: {20m: 420e6, 19m: 350e6, 8m: 470e6}}
  - {service: checkout-db, family: traffic, levels: {13m: 160, 10m: 115}}
  - {service: subscription-biller, family: latency, levels: {13m: 0.8, 11m: 15}}
  - {service: subscription-biller, family: errors, levels: {13m: 0.004, 10m: 1.9}}
  - {service: web-shop, family: latency, levels: {12m: 0.18, 10m: 9.4}}
  - {service: web-shop, family: errors, levels: {12m: 0.1, 9m: 8.6}}

logs:
  - {service: checkout-api, level: info, count: 3, since: 19m, until: 18m, message: "starting checkout-api v5.2.0"}
  - {service: checkout-api, level: warn, count: 210, since: 13m, message: "retrying POST https://api.cardpay.example/v2/charges after status 503, attempt {n}"}
  - {service: subscription-biller, level: error, count: 70, since: 13m, message: "renewal {id} postponed: api.cardpay.example answered 503 Service Unavailable"}
  - {service: web-shop, level: error, count: 260, since: 12m, message: "POST /checkout 502: checkout-api failed after 10{ms}ms request_id={id}"}

errors:
  - service: checkout-api
    type: ReadTimeout
    message: "HTTPSConnectionPool(host='api.cardpay.example', port=443): Read timed out. (read timeout=10)"
    endpoint: POST /pay
    frames:
      - {path: /app/checkout/cards.py, line: 7, function: charge}
      - {path: /usr/local/lib/python3.12/site-packages/requests/adapters.py, line: 713, function: send, in_app: false}
    users: 290
    bursts:
      - {count: 14, since: 25d, until: 2d}
      - {count: 380, since: 13m}

commits:
  checkout-api:
    - ago: 27d
      author: dev-cy
      message: Charge cards through the v2 API
      version: v5.1.4
      deployed: 26d
      files:
        README.md: "# checkout-api\n"
        checkout/cards.py: |
          import requests

          CHARGES = "https://api.cardpay.example/v2/charges"


          def charge(order):
              return requests.post(CHARGES, json=order.as_charge(), timeout=10).json()
        checkout/receipts.py: |
          def footer(order):
              return f"Order {order.number}"
    - ago: 41m
      author: dev-ada
      message: Show the VAT number on payment receipts
      pull_request: 733
      version: v5.2.0
      deployed: 19m
      files:
        checkout/receipts.py: |
          def footer(order):
              return f"Order {order.number}, VAT {order.seller.vat_number}"

monitors:
  - {title: checkout-api error rate is high, service: checkout-api, family: errors, threshold: 5, fired: 4m, message: Payments are failing.}

notes:
  - {kind: chat, ago: 20m, author: dev-ada, text: "checkout-api v5.2.0 is rolling out."}

expected:
  cause: The card processor, cardpay, is timing out and answering 503 to both of its callers.
  mentions: [cardpay, [outage, down, unavailable, "503", timeout, timing out, timed out, failing]]
  innocent: [v5.2.0, "#733"]
