description: "A load balancer stops passing client addresses, so a limiter treats everybody as one caller."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
config:
  services:
    limiter:
      metrics:
        ratelimit_active_keys:
          source: prometheus
          query: "ratelimit_active_keys{service=\"limiter\"}"
          family: other
    gateway:
      metrics:
        gateway_responses_429_rate:
          source: prometheus
          query: "gateway_responses_429_rate{service=\"gateway\"}"
          family: other
services:
  outer-lb: {calls: [gateway], quiet: true, usual: {traffic: 380, latency: 0.12}}
  gateway:
    calls: [limiter, forecast, radar, accounts]
    endpoints: [GET /v2/forecast]
    usual: {traffic: 380, latency: 0.1}
  limiter: {calls: [limiter-redis], endpoints: [ShouldRateLimit], usual: {traffic: 380, latency: 0.003}}
  forecast: {calls: [models-store], endpoints: [GET /point], usual: {traffic: 280, latency: 0.05}}
  radar: {endpoints: [GET /tile], usual: {traffic: 80, latency: 0.03}}
  accounts: {endpoints: [GET /key], usual: {traffic: 20, latency: 0.02}}
  widget-host: {calls: [outer-lb], endpoints: [GET /widget], usual: {traffic: 60, latency: 0.2}}
  limiter-redis: {quiet: true, usual: {traffic: 760, latency: 0.001}}
  models-store: {quiet: true, usual: {traffic: 300, latency: 0.01}}
series:
  - {service: limiter, family: other, name: ratelimit_active_keys, levels: {22m: 41000, 19m: 2}}
  - {service: forecast, family: traffic, levels: {22m: 280, 20m: 30}}
  - {service: radar, family: traffic, levels: {22m: 80, 20m: 9}}
  - {service: gateway, family: other, name: gateway_responses_429_rate, levels: {22m: 0.4, 20m: 340}}
  - {service: widget-host, family: errors, levels: {22m: 0.02, 20m: 53}}
logs:
  - service: gateway
    level: info
    count: 300
    since: 3h
    until: 22m
    message: "status=200 client=198.51.100.{n} path=/v2/forecast"
  - service: gateway
    level: info
    count: 500
    since: 21m
    message: "status=429 flags=RL client={ip} path=/v2/forecast"
    values: {ip: ["10.0.4.11", "10.0.4.12"]}
  - service: outer-lb
    level: info
    count: 12
    since: 3h
    message: "node healthy addr={ip}"
    values: {ip: ["10.0.4.11", "10.0.4.12"]}
  - {service: widget-host, level: error, count: 250, since: 20m, message: forecast API answered 429 Too Many Requests}
commits:
  limiter:
    - ago: 28d
      author: ike
      message: Release v1.6.0
      version: v1.6.0
      deployed: 28d
      files:
        limits.yaml: |
          remote_address:
            requests_per_second: 15
    - ago: 74m
      author: mirela
      message: Raise the allowance for each address
      pull_request: 1058
      version: v1.6.1
      deployed: 40m
      files:
        limits.yaml: |
          remote_address:
            requests_per_second: 20
changes:
  - service: outer-lb
    ago: 23m
    kind: config
    author: tancred
    title: "listener 443: mode http to tcp (TLS passthrough)"
monitors:
  - {title: WidgetErrors, service: widget-host, family: errors, threshold: 15, fired: 15m, sender: alertmanager}
expected:
  cause: "In TCP mode outer-lb adds no X-Forwarded-For, so all clients share its two addresses' allowance."
  service: outer-lb
  mentions: [[passthrough, tcp, forwarded, client ip, client address, source ip]]
  innocent: [v1.6.1]
