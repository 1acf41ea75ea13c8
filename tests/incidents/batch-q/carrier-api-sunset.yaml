description: A carrier turns off the API version that a service still calls.
vendors: [datadog, sentry, github]
services:
  checkout-web: {calls: [shipping-rates], endpoints: [GET /delivery-options], usual: {traffic: 46}}
  shipping-rates: {calls: [parcelio], endpoints: [POST /rates], usual: {traffic: 44}}
  parcelio: {outside: true}
series:
  - {service: shipping-rates, family: errors, levels: {39m: 0.02, 38m: 43}}
  - {service: checkout-web, family: errors, levels: {39m: 0.04, 38m: 43}}
logs:
  - service: shipping-rates
    level: warn
    count: 40
    since: 3d
    until: 39m
    message: "parcelio response carried headers Deprecation: true and Sunset"
  - service: checkout-web
    level: error
    count: 180
    since: 38m
    message: "no delivery options for basket {id}: shipping-rates 502"
errors:
  - service: shipping-rates
    type: HTTPError
    message: "Response code 410 (Gone): POST https://api.parcelio.example/v2/rates: version_retired, use /v3"
    endpoint: POST /rates
    users: 3100
    frames:
      - {path: src/carrier.ts, line: 4, function: fetchRates}
      - {path: node_modules/got/dist/source/as-promise/index.js, line: 92, function: onResponse, in_app: false}
    bursts: [{count: 420, since: 38m}]
commits:
  shipping-rates:
    - ago: 201d
      author: jorun
      message: Fetch rates
      version: v5.0.8
      deployed: 200d
      files:
        src/carrier.ts: |
          const BASE = 'https://api.parcelio.example/v2';
          const AGENT = 'rates-client';
          export const fetchRates = (json) =>
            got.post(`${BASE}/rates`, { json, headers: { 'user-agent': AGENT } });
    - ago: 6h
      author: ferelith
      message: Name ourselves in the user agent
      pull_request: 362
      version: v5.0.9
      deployed: 5h
      files:
        src/carrier.ts: |
          const BASE = 'https://api.parcelio.example/v2';
          const AGENT = 'tinderbox-rates';
          export const fetchRates = (json) =>
            got.post(`${BASE}/rates`, { json, headers: { 'user-agent': AGENT } });
monitors:
  - {title: Delivery options are failing, service: checkout-web, family: errors, threshold: 8, fired: 32m}
expected:
  cause: "Parcelio retired its v2 API, which shipping-rates still calls."
  service: shipping-rates
  mentions: [[retired, sunset, deprecated, "410", version_retired, /v2, v2 API]]
  innocent: [v5.0.9]
