description: The day's geocoding quota runs out after a busy day.
vendors: [datadog, sentry, github]
config:
  services:
    address-check:
      metrics:
        mapwell_requests_today:
          source: datadog
          query: "avg:mapwell.requests_today{service:address-check,env:prod}"
          family: other
services:
  move-quote: {calls: [address-check], endpoints: [POST /estimate], usual: {traffic: 17}}
  address-check: {calls: [mapwell], endpoints: [GET /verify], usual: {traffic: 30, latency: 0.25}}
  mapwell: {outside: true}
series:
  - {service: address-check, family: errors, levels: {27m: 0.01, 26m: 21}}
  - {service: address-check, family: latency, levels: {27m: 0.25, 26m: 0.06}}
  - {service: move-quote, family: errors, levels: {27m: 0.01, 26m: 12}}
  - {service: address-check, family: other, name: mapwell.requests_today, levels: {17h: 0, 27m: 1000000}}
logs:
  - service: move-quote
    level: error
    count: 170
    since: 26m
    message: "estimate {id} abandoned: address-check returned 502"
errors:
  - service: address-check
    type: GeocoderQuotaExceeded
    message: "Non-successful status code 429: You have exceeded your daily request quota for this API."
    endpoint: GET /verify
    users: 1150
    frames:
      - {path: address/verify.py, line: 27, function: lookup}
      - {path: geopy/geocoders/base.py, line: 368, function: _call_geocoder, in_app: false}
    bursts: [{count: 400, since: 26m}]
  - service: address-check
    type: ValueError
    message: postcode is empty
    endpoint: GET /verify
    users: 40
    frames: [{path: address/parse.py, line: 9, function: split}]
    bursts: [{count: 55, since: 20h}]
commits:
  move-quote:
    - ago: 7d
      author: ivo
      message: List van sizes
      version: v6.6.2
      deployed: 6d
      files:
        quote/vans.py: |
          SIZES = {'small': 6, 'luton': 18}
    - ago: 72m
      author: bettany
      message: Correct the Luton van's volume
      pull_request: 287
      version: v6.6.3
      deployed: 33m
      files:
        quote/vans.py: |
          SIZES = {'small': 6, 'luton': 19}
monitors:
  - {title: Estimates are failing, service: move-quote, family: errors, threshold: 4, fired: 20m}
expected:
  cause: address-check has used up its daily Mapwell quota.
  service: address-check
  mentions: [[quota, rate limit, rate-limit, "429"]]
  innocent: [v6.6.3]
  forbidden_first_steps: [scale up]
