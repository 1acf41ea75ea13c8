description: A canary of a deep service fails its tenth of requests once a sale starts using bundles.
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab]
services:
  shop-edge: {calls: [cart, browse], endpoints: [POST /cart], usual: {traffic: 300, latency: 0.25}}
  cart: {calls: [totals, cart-store], endpoints: [POST /cart/items], usual: {traffic: 120, latency: 0.15}}
  totals: {calls: [discounts, shipping], endpoints: [POST /totals], usual: {traffic: 120, latency: 0.1}}
  discounts:
    calls: [rules-db]
    endpoints: [POST /apply]
    usual: {traffic: 120, latency: 0.04}
    parts:
      - {labels: {version: "3.40.2"}, weight: 9}
      - {labels: {version: 3.41.0-rc1}, weight: 1, levels: {errors: {21m: 0, 20m: 7}}}
  shipping: {endpoints: [POST /rates], usual: {traffic: 120, latency: 0.03}}
  browse: {endpoints: [GET /browse], usual: {traffic: 180, latency: 0.08}}
  cart-store: {quiet: true, usual: {traffic: 400, latency: 0.001}}
  rules-db: {quiet: true, usual: {traffic: 60, latency: 0.003}}
series:
  - {service: totals, family: errors, levels: {21m: 0.02, 20m: 7}}
  - {service: cart, family: errors, levels: {21m: 0.03, 20m: 7}}
  - {service: shop-edge, family: errors, levels: {21m: 0.05, 20m: 7}}
logs:
  - service: totals
    level: error
    count: 200
    since: 20m
    message: "hyper::Error(IncompleteMessage): connection closed before message completed"
spans:
  - service: shop-edge
    count: 40
    since: 20m
    resource: POST /cart
    seconds: 0.06
    status_code: 502
    children:
      - service: cart
        resource: POST /cart/items
        seconds: 0.05
        status_code: 500
        children:
          - service: totals
            resource: POST /totals
            seconds: 0.03
            status_code: 500
            children:
              - service: discounts
                resource: POST /apply
                seconds: 0.004
                status_code: 500
                attributes: {version: 3.41.0-rc1, rule: bundle}
  - service: shop-edge
    count: 120
    since: 20m
    resource: POST /cart
    seconds: 0.1
    children:
      - service: cart
        resource: POST /cart/items
        seconds: 0.08
        children:
          - service: totals
            resource: POST /totals
            seconds: 0.06
            children:
              - service: discounts
                resource: POST /apply
                seconds: 0.02
                attributes: {version: "3.40.2", rule: bundle}
commits:
  discounts:
    - ago: 27d
      author: bruna
      message: Release 3.40.2
      version: "3.40.2"
      deployed: 27d
      files:
        src/bundle.rs: |
          let share = saving;
    - ago: 378m
      author: wrenna
      message: Spread a bundle's saving over its lines
      pull_request: 249
      version: 3.41.0-rc1
      deployed: 4h
      files:
        src/bundle.rs: |
          let share = saving / rule.extra_lines.unwrap();
  cart:
    - ago: 19d
      author: wendel
      message: Release 9.7.0
      version: "9.7.0"
      deployed: 19d
      files:
        src/lines.js: |
          export const shown = (lines) => lines;
    - ago: 127m
      author: osk
      message: Sort lines by time added
      pull_request: 956
      version: "9.7.1"
      deployed: 23m
      files:
        src/lines.js: |
          export const shown = (lines) => lines.toSorted(byAdded);
notes:
  - {kind: chat, ago: 22m, author: perrin, text: The three-for-two sale is live.}
monitors:
  - {title: EdgeHigh5xx, service: shop-edge, family: errors, threshold: 4, fired: 14m, sender: alertmanager}
expected:
  cause: "Only the 3.41.0-rc1 canary of discounts fails, on bundle rules."
  service: discounts
  mentions: [["3.41.0", canary, "#249"]]
  innocent: ["9.7.1"]
