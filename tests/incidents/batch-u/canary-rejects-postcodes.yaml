description: A canary takes a tenth of the traffic and fails on half of it.
vendors: [prometheus, alertmanager, loki, gitlab]
services:
  shop-edge:
    calls: [shipping-quotes, catalogue]
    endpoints: [GET /delivery-options, GET /products]
    usual: {traffic: 310, errors: 0.1}
  shipping-quotes:
    calls: [zones-db]
    endpoints: [POST /quote]
    team: fulfilment
    usual: {traffic: 140, latency: 0.11, errors: 0.04}
    parts:
      - {labels: {version: v3.18.2}, weight: 9, levels: {traffic: {27m: 140, 26m: 126}}}
      - {labels: {version: v3.19.0}, weight: 1, levels: {traffic: {27m: 0, 26m: 14}, errors: {27m: 0, 25m: 6.8}}}
  catalogue: {endpoints: [GET /items], usual: {traffic: 165}}
  zones-db: {quiet: true, usual: {traffic: 140, latency: 0.003}}
series:
  - {service: shop-edge, family: errors, levels: {27m: 0.1, 25m: 6.9}}
logs:
  - service: shipping-quotes
    level: error
    count: 170
    since: 26m
    message: >-
      level=error msg="quote failed" pod=shipping-quotes-canary-0 err="strconv.Atoi: parsing \"{p}\": invalid syntax"
    values: {p: [SW1, EH3, M5V, BS8, K1A]}
  - service: shop-edge
    level: error
    count: 150
    since: 26m
    message: "GET /delivery-options status=502 upstream=shipping-quotes upstream_status=500 rid={id}"
  - service: catalogue
    level: warn
    count: 110
    since: 9h
    message: "image variant missing, serving the original sku={id}"
commits:
  shipping-quotes:
    - ago: 12d
      author: marit
      message: Look zones up by prefix
      version: v3.18.2
      deployed: 12d
      files:
        zone/lookup.go: |
          func Zone(code string) (int, error) {
          	return byPrefix(code[:3])
          }
    - ago: 2h
      author: osei
      message: Store zones as ranges
      pull_request: 904
      version: v3.19.0
      deployed: 27m
      files:
        zone/lookup.go: |
          func Zone(code string) (int, error) {
          	n, err := strconv.Atoi(code[:3])
          	if err != nil {
          		return 0, err
          	}
          	return byRange(n)
          }
  shop-edge:
    - ago: 6d
      author: lena
      message: Set asset headers
      version: v8.4.0
      deployed: 6d
      files:
        assets.go: |
          const fontMaxAge = 86400
    - ago: 1h
      author: lena
      message: Let browsers keep fonts for a week
      pull_request: 215
      version: v8.4.1
      deployed: 38m
      files:
        assets.go: |
          const fontMaxAge = 604800
monitors:
  - {title: EdgeErrorRateHigh, service: shop-edge, family: errors, threshold: 4, sender: alertmanager, fired: 16m}
expected:
  cause: "The shipping-quotes canary, v3.19.0, parses postcodes as numbers and fails on those with letters."
  service: shipping-quotes
  mentions: [[v3.19.0, "3.19.0", "904", canary]]
  innocent: [v8.4.1]
