description: A release reads a loyalty tier that guests do not have.
vendors: [datadog, sentry, github]
services:
  kiosk-gateway: {calls: [order-desk], endpoints: [POST /kiosk/order], usual: {traffic: 58}}
  order-desk:
    calls: [kitchen-queue, orders-mysql]
    endpoints: [POST /orders, GET /orders/status]
    usual: {traffic: 85}
  kitchen-queue: {endpoints: [POST /tickets], usual: {traffic: 55}}
  orders-mysql: {quiet: true, usual: {traffic: 240, latency: 0.004}}
series:
  - {service: order-desk, family: errors, levels: {13m: 0.04, 11m: 19}}
  - {service: kiosk-gateway, family: errors, levels: {13m: 0.04, 11m: 19}}
  - {service: kitchen-queue, family: traffic, levels: {13m: 55, 11m: 36}}
errors:
  - service: order-desk
    type: Error
    message: Call to a member function tier() on null
    endpoint: POST /orders
    users: 380
    frames:
      - path: /var/www/vendor/laravel/framework/src/Illuminate/Routing/Controller.php
        line: 54
        function: callAction
        in_app: false
      - {path: /var/www/app/Receipt.php, line: 3, function: footer}
    bursts: [{count: 390, since: 12m}]
  - service: kitchen-queue
    type: PrinterOffline
    message: printer at store 212 did not answer
    endpoint: POST /tickets
    users: 1
    frames: [{path: /srv/print.rb, line: 40, function: dispatch}]
    bursts: [{count: 520, since: 2d}]
commits:
  order-desk:
    - ago: 7d
      author: paolo
      message: Add a receipt footer
      version: v18.6.0
      deployed: 7d
      files:
        app/Receipt.php: |
          <?php
          function footer(Order $order): string {
              return __('receipt.thanks');
          }
    - ago: 75m
      author: yara
      message: Thank members by tier
      pull_request: 1907
      files:
        app/Receipt.php: |
          <?php
          function footer(Order $order): string {
              return __('receipt.thanks.' . $order->member->tier());
          }
    - ago: 50m
      author: paolo
      message: Fix a typo in the setup guide
      pull_request: 1909
      version: v18.7.0
      deployed: 13m
      files:
        docs/setup.md: |
          Run composer install first.
changes:
  - {service: kiosk-gateway, ago: 26m, kind: config, author: jonas, title: "screensaver_after: 60s to 90s"}
monitors:
  - {title: Kiosk orders are failing, service: kiosk-gateway, family: errors, threshold: 5, fired: 6m}
expected:
  cause: order-desk v18.7.0 shipped a footer that calls tier() on the null member of a guest order.
  service: order-desk
  mentions: [[v18.7.0, "18.7.0", "#1907"]]
  innocent: [screensaver_after]
