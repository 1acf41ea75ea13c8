description: "A slow third party ties up a shared thread pool, so routes that never use it fail."
vendors: [datadog, github]
services:
  bank-app: {calls: [mobile-bff], endpoints: [GET /home], usual: {traffic: 240, latency: 0.3}}
  mobile-bff: {calls: [accounts, cards], endpoints: [GET /summary], usual: {traffic: 240, latency: 0.25}}
  accounts: {calls: [customer-core, core-db], endpoints: [GET /accounts], usual: {traffic: 200, latency: 0.1}}
  cards: {calls: [customer-core], endpoints: [GET /cards], usual: {traffic: 90, latency: 0.08}}
  customer-core:
    calls: [customers-db, creditwise]
    endpoints: [GET /customer, GET /credit-score]
    usual: {traffic: 300, latency: 0.05, cpu: 1.8}
  core-db: {quiet: true, usual: {traffic: 500, latency: 0.004}}
  customers-db: {quiet: true, usual: {traffic: 340, latency: 0.003}}
  creditwise: {outside: true}
series:
  - {service: customer-core, family: saturation, levels: {27m: 0.15, 24m: 1}}
  - {service: customer-core, family: cpu, levels: {27m: 1.8, 24m: 0.6}}
  - {service: customer-core, family: latency, levels: {27m: 0.05, 24m: 30}}
  - {service: customers-db, family: traffic, levels: {27m: 340, 24m: 110}}
  - {service: accounts, family: latency, levels: {26m: 0.1, 23m: 5}}
  - {service: cards, family: latency, levels: {26m: 0.08, 23m: 5}}
  - {service: mobile-bff, family: errors, levels: {26m: 0.1, 23m: 150}}
  - {service: bank-app, family: errors, levels: {26m: 0.1, 23m: 150}}
logs:
  - service: accounts
    level: error
    count: 350
    since: 24m
    message: "java.net.SocketTimeoutException: Read timed out executing GET http://customer-core/customer"
spans:
  - service: customer-core
    count: 40
    since: 3h
    until: 28m
    resource: GET /credit-score
    seconds: 0.3
    children: [{service: creditwise, resource: POST /v2/score, seconds: 0.28}]
  - service: customer-core
    count: 45
    since: 27m
    resource: GET /credit-score
    seconds: 29.5
    children: [{service: creditwise, resource: POST /v2/score, seconds: 29.4}]
  - service: accounts
    count: 70
    since: 24m
    resource: GET /accounts
    seconds: 5
    status_code: 504
    children:
      - {service: core-db, resource: SELECT accounts, seconds: 0.004}
      - {service: customer-core, resource: GET /customer, seconds: 4.99, status_code: 504}
commits:
  accounts:
    - ago: 19d
      author: saskia
      message: Release v28.4.0
      version: v28.4.0
      deployed: 19d
      files:
        Mask.java: |
          static final int VISIBLE = 6;
    - ago: 137m
      author: gethin
      message: Mask more of the account number
      pull_request: 200
      version: v28.4.1
      deployed: 30m
      files:
        Mask.java: |
          static final int VISIBLE = 4;
monitors:
  - {title: App home screen errors, service: bank-app, family: errors, threshold: 40, fired: 19m}
expected:
  cause: "Creditwise takes 30s, and those calls hold all of customer-core's threads."
  service: customer-core
  mentions: [creditwise]
  innocent: [v28.4.1]
