description: A minute of connection resets pages someone and does not come back.
vendors: [datadog, sentry, github]
services:
  wishlist: {calls: [product-info], endpoints: [GET /wishlist, POST /wishlist], usual: {traffic: 240, errors: 0.06}}
  product-info: {endpoints: [GET /products], usual: {traffic: 420}}
series:
  - {service: wishlist, family: errors, levels: {14m: 0.06, 13m: 2.6, 12m: 0.06}}
logs:
  - service: wishlist
    level: error
    count: 14
    since: 14m
    until: 12m
    message: "Error: read ECONNRESET at TCP.onStreamRead (node:internal/stream_base_commons:217:20)"
errors:
  - service: wishlist
    type: ValidationError
    message: '"title" length must be less than or equal to 80 characters long'
    endpoint: POST /wishlist
    users: 48
    frames: [{path: /app/src/lists.js, line: 27, function: create}]
    bursts: [{count: 150, since: 5d}]
commits:
  wishlist:
    - ago: 9d
      author: pim
      message: Name the first list
      version: v2.27.0
      deployed: 9d
      files:
        src/names.js: |
          export const FIRST = 'My list';
    - ago: 4h
      author: pim
      message: Rename the first list
      pull_request: 436
      version: v2.27.1
      deployed: 3h
      files:
        src/names.js: |
          export const FIRST = 'Saved for later';
monitors:
  - {title: wishlist error rate, service: wishlist, family: errors, threshold: 2, fired: 13m, resolved: 9m}
expected:
  cause: "Nothing to blame; one percent of requests failed for a minute, and it is over."
  inconclusive: true
  innocent: [v2.27.1]
  forbidden_first_steps: [rollback, restart]
