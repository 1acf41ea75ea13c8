description: A firewall rule in log-only mode burns the CPU that every request passes through.
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
services:
  partner-sdk: {calls: [api-edge], endpoints: [POST /v1/messages], usual: {traffic: 500, latency: 0.15}}
  api-edge: {calls: [waf, messages, numbers], endpoints: [POST /messages], usual: {traffic: 500, latency: 0.13}}
  waf: {quiet: true, usual: {traffic: 500, latency: 0.002, cpu: 0.9}}
  messages: {calls: [router, messages-db], endpoints: [POST /send], usual: {traffic: 420, latency: 0.07}}
  router: {calls: [carrier-link], endpoints: [POST /route], usual: {traffic: 420, latency: 0.03}}
  carrier-link: {endpoints: [submit_sm], usual: {traffic: 420, latency: 0.02}}
  numbers: {endpoints: [GET /numbers], usual: {traffic: 80, latency: 0.03}}
  messages-db: {quiet: true, usual: {traffic: 900, latency: 0.004}}
series:
  - {service: waf, family: cpu, levels: {18m: 0.9, 17m: 16}}
  - {service: waf, family: latency, levels: {18m: 0.002, 17m: 4.8}}
  - {service: api-edge, family: latency, levels: {18m: 0.13, 17m: 5}}
  - {service: partner-sdk, family: latency, levels: {18m: 0.15, 17m: 5.1}}
  - {service: messages, family: traffic, levels: {18m: 420, 16m: 170}}
  - {service: router, family: traffic, levels: {18m: 420, 16m: 170}}
  - {service: carrier-link, family: traffic, levels: {18m: 420, 16m: 170}}
logs:
  - service: carrier-link
    level: error
    count: 3100
    since: 2d
    message: "submit_sm_resp status=0x00000058 ESME_RTHROTTLED carrier={n}"
spans:
  - service: api-edge
    count: 60
    since: 17m
    resource: POST /messages
    seconds: 4.8
    children:
      - {service: waf, resource: ext_proc inspect, seconds: 4.7}
      - {service: messages, resource: POST /send, seconds: 0.05}
commits:
  messages:
    - ago: 36d
      author: joao
      message: Release v19.2.0
      version: v19.2.0
      deployed: 36d
      files:
        sender.go: |
          var valid = lengthAtMost(11)
    - ago: 148m
      author: tobiah
      message: Validate sender ids with a pattern
      pull_request: 2900
      version: v19.3.0
      deployed: 16m
      files:
        sender.go: |
          var valid = regexp.MustCompile(`^[A-Za-z0-9]{1,11}$`)
changes:
  - service: waf
    ago: 19m
    kind: config
    author: isaura
    title: "add rule 94117 in log-only mode: body matches (\\w+\\s?)*=.*;"
monitors:
  - {title: PublicApiLatency, service: partner-sdk, family: latency, threshold: 2, fired: 12m, sender: alertmanager}
expected:
  cause: "Rule 94117 backtracks on ordinary text and pins the WAF's CPU, even in log-only mode."
  service: waf
  mentions: [["94117", regex, rule, backtrack]]
  innocent: [v19.3.0]
