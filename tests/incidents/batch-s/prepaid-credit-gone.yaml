description: "A provider's prepaid balance runs out, and it says so inside a 200."
vendors: [datadog, gitlab]
config:
  services:
    transfers:
      metrics:
        transfers_abandoned_percent:
          source: datadog
          query: "avg:transfers.abandoned_percent{service:transfers,env:prod}"
          family: other
    sms-sender:
      metrics:
        textline_remaining_balance:
          source: datadog
          query: "avg:textline.remaining_balance{service:sms-sender,env:prod}"
          family: other
services:
  remit-app: {calls: [transfers, login], endpoints: [POST /confirm], usual: {traffic: 50, latency: 0.3}}
  transfers: {calls: [step-up, fx, transfers-db], endpoints: [POST /confirm], usual: {traffic: 20, latency: 0.2}}
  login: {calls: [step-up], endpoints: [POST /login], usual: {traffic: 15, latency: 0.15}}
  step-up: {calls: [sms-sender], endpoints: [POST /challenge], usual: {traffic: 22, latency: 0.12}}
  sms-sender: {calls: [textline], endpoints: [POST /sms], usual: {traffic: 22, latency: 0.1}}
  fx: {endpoints: [GET /rate], usual: {traffic: 60, latency: 0.02}}
  transfers-db: {quiet: true, usual: {traffic: 90, latency: 0.004}}
  textline: {outside: true}
series:
  - {service: transfers, family: other, name: transfers.abandoned_percent, levels: {38m: 4, 28m: 83}}
  - {service: step-up, family: traffic, levels: {37m: 22, 25m: 47}}
  - {service: sms-sender, family: traffic, levels: {37m: 22, 25m: 47}}
  - {service: sms-sender, family: latency, levels: {38m: 0.1, 37m: 0.04}}
  - {service: sms-sender, family: other, name: textline.remaining_balance, levels: {2d: 3100, 12h: 790, 38m: 0}}
logs:
  - service: sms-sender
    level: info
    count: 300
    since: 3h
    until: 38m
    message: "textline http=200 body={\"status\":\"0\",\"network\":\"23410\"}"
  - service: sms-sender
    level: info
    count: 420
    since: 37m
    message: >-
      textline http=200 body={"status":"9","error-text":"Quota Exceeded - rejected","remaining-balance":"0.00"}
  - service: step-up
    level: info
    count: 300
    since: 32m
    message: "challenge expired with no code entered user={id}"
  - {service: fx, level: error, count: 1400, since: 2d, message: no quote for pair GBP/VES}
commits:
  step-up:
    - ago: 24d
      author: ike
      message: Release v4.0.6
      version: v4.0.6
      deployed: 24d
      files:
        text/en.txt: |
          Your code is %s
    - ago: 144m
      author: nadira
      message: Reword the code message
      pull_request: 1033
      version: v4.0.7
      deployed: 44m
      files:
        text/en.txt: |
          Never share this code: %s
monitors:
  - title: Transfers abandoned at confirmation
    service: transfers
    family: other
    metric: transfers.abandoned_percent
    threshold: 30
    fired: 26m
expected:
  cause: "The Textline account has no credit, so codes are not sent."
  service: sms-sender
  mentions: [[balance, credit, funds, top up, top-up, quota]]
  innocent: [v4.0.7]
