description: "One availability zone loses packets, and every service in it suffers."
vendors: [datadog, github]
config:
  services:
    scores-api:
      metrics:
        system_net_tcp_retrans_segs:
          source: datadog
          query: "avg:system.net.tcp.retrans_segs{service:scores-api,env:prod}"
          family: other
services:
  scores-api:
    calls: [fixtures, odds-feed]
    endpoints: [GET /live]
    usual: {traffic: 540, latency: 0.15}
    parts:
      - {labels: {availability-zone: us-east-2a}}
      - labels: {availability-zone: us-east-2b}
        levels: {errors: {20m: 0.02, 18m: 38}, latency: {20m: 0.15, 18m: 4.5}}
      - {labels: {availability-zone: us-east-2c}}
  fixtures:
    calls: [fixtures-db]
    endpoints: [GET /fixtures]
    usual: {traffic: 300, latency: 0.05}
    parts:
      - {labels: {availability-zone: us-east-2a}}
      - labels: {availability-zone: us-east-2b}
        levels: {errors: {20m: 0.02, 18m: 17}, latency: {20m: 0.05, 18m: 4.5}}
      - {labels: {availability-zone: us-east-2c}}
  odds-feed:
    endpoints: [GET /odds]
    usual: {traffic: 240, latency: 0.04}
    parts:
      - {labels: {availability-zone: us-east-2a}}
      - labels: {availability-zone: us-east-2b}
        levels: {errors: {20m: 0.02, 18m: 12}, latency: {20m: 0.04, 18m: 4.5}}
      - {labels: {availability-zone: us-east-2c}}
  fixtures-db: {quiet: true, usual: {traffic: 350, latency: 0.003}}
series:
  - {service: scores-api, family: other, name: system.net.tcp.retrans_segs, levels: {20m: 3, 18m: 920}}
logs:
  - service: scores-api
    level: error
    count: 200
    since: 19m
    message: "upstream connect error or disconnect/reset before headers. reset reason: connection timeout"
    attributes: {availability-zone: us-east-2b}
  - service: fixtures
    level: error
    count: 100
    since: 19m
    message: "Error: connect ETIMEDOUT 10.20.1.40:3306"
    attributes: {availability-zone: us-east-2b}
  - service: odds-feed
    level: error
    count: 80
    since: 19m
    message: "rpc error: code = Unavailable desc = keepalive ping failed to receive ACK within timeout"
    attributes: {availability-zone: us-east-2b}
commits:
  scores-api:
    - ago: 8d
      author: ivo
      message: Map team badges
      version: v31.7.0
      deployed: 7d
      files:
        badges.json: |
          {"rovers": "rovers-2023.svg"}
    - ago: 98m
      author: emrys
      message: Use the Rovers' new badge
      pull_request: 2644
      version: v31.7.1
      deployed: 42m
      files:
        badges.json: |
          {"rovers": "rovers-new.svg"}
monitors:
  - {title: Live scores error rate, service: scores-api, family: errors, threshold: 15, fired: 13m}
expected:
  cause: "Network trouble in us-east-2b: all three services fail there and nowhere else."
  mentions: [[us-east-2b]]
  innocent: [v31.7.1]
