description: "A storefront bundle throws in browsers, so orders fall while servers look well."
vendors: [datadog, sentry, github]
services:
  shop-frontend: {calls: [order-api, catalogue], endpoints: [GET /, GET /checkout], usual: {traffic: 220}}
  order-api: {calls: [order-db, adyen], endpoints: [POST /orders], usual: {traffic: 14, latency: 0.6}}
  catalogue: {endpoints: [GET /products], usual: {traffic: 190}}
  order-db: {quiet: true, usual: {traffic: 70}}
  adyen: {outside: true}
series:
  - {service: order-api, family: traffic, levels: {38m: 14, 33m: 6, 24m: 2.1}}
  - {service: order-db, family: traffic, levels: {38m: 70, 24m: 12}}
errors:
  - service: shop-frontend
    type: TypeError
    message: Cannot read properties of undefined (reading 'push')
    endpoint: GET /checkout
    users: 2840
    frames: [{path: src/checkout/PayButton.tsx, line: 3, function: onPay}]
    bursts: [{count: 520, since: 36m}]
  - service: shop-frontend
    type: Error
    message: ResizeObserver loop completed with undelivered notifications.
    endpoint: GET /
    users: 900
    frames: [{path: src/ui/Carousel.tsx, line: 41, function: measure}]
    bursts: [{count: 400, since: 9h}]
commits:
  shop-frontend:
    - ago: 8d
      author: quinby
      message: Extract the pay button
      version: web-412
      deployed: 7d
      files:
        src/checkout/PayButton.tsx: |
          export function PayButton({ cart }: Props) {
            const onPay = async () => {
              await api.createOrder(cart);
            };
            return <Button onClick={onPay}>Pay</Button>;
          }
    - ago: 54m
      author: calla
      message: Track clicks on Pay
      pull_request: 3310
      version: web-413
      deployed: 37m
      files:
        src/checkout/PayButton.tsx: |
          export function PayButton({ cart }: Props) {
            const onPay = async () => {
              window.dataLayer.push({ event: 'pay_click' });
              await api.createOrder(cart);
            };
            return <Button onClick={onPay}>Pay</Button>;
          }
  order-api:
    - ago: 8d
      author: tevi
      message: Redact logs
      version: v8.7.0
      deployed: 7d
      files:
        src/log.ts: |
          export const redact = ['card'];
    - ago: 86m
      author: dunstan
      message: Keep phone numbers out of logs
      pull_request: 1189
      version: v8.7.1
      deployed: 52m
      files:
        src/log.ts: |
          export const redact = ['card', 'phone'];
monitors:
  - title: Orders per second are below normal
    service: order-api
    family: traffic
    threshold: 5
    fired: 17m
    message: Order rate has been under 5 a second for 10 minutes.
expected:
  cause: shop-frontend web-413 throws on window.dataLayer before it creates the order.
  service: shop-frontend
  mentions: [[web-413, "#3310", dataLayer]]
  innocent: [v8.7.1]
