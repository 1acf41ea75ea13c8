description: A caller's new retry policy repeats every miss eight times without waiting.
follow_up: "what should I do?"
vendors: [grafana, prometheus, alertmanager, loki, tempo, github]
services:
  ad-selector: {calls: [audiences, budgets], endpoints: [POST /select], usual: {traffic: 300, latency: 0.08}}
  campaign-ui: {calls: [audiences], endpoints: [GET /reach], usual: {traffic: 6, latency: 0.2}}
  audiences: {endpoints: [Audiences/Lookup], usual: {traffic: 310, latency: 0.02, cpu: 1.4}}
  budgets: {endpoints: [Budgets/Check], usual: {traffic: 290}}
series:
  - {service: audiences, family: traffic, levels: {26m: 310, 25m: 1150, 20m: 2050}}
  - {service: audiences, family: cpu, levels: {26m: 1.4, 22m: 5.9}}
  - {service: audiences, family: latency, levels: {25m: 0.02, 20m: 0.9}}
  - {service: audiences, family: errors, levels: {24m: 0.1, 19m: 420}}
  - {service: ad-selector, family: latency, levels: {25m: 0.08, 20m: 2.1}}
  - {service: campaign-ui, family: latency, levels: {24m: 0.2, 20m: 1.1}}
logs:
  - service: audiences
    level: error
    count: 320
    since: 23m
    message: "rpc error: code = ResourceExhausted desc = concurrency limit reached"
  - service: ad-selector
    level: warn
    count: 280
    since: 25m
    message: "retrying Audiences/Lookup attempt={attempt} last={code}"
    values: {attempt: ["2", "4", "5", "7", "8"], code: [NotFound, NotFound, ResourceExhausted]}
spans:
  - service: ad-selector
    count: 30
    since: 2h
    until: 27m
    resource: POST /select
    seconds: 0.04
    children: [{service: audiences, resource: Audiences/Lookup, seconds: 0.012}]
  - service: ad-selector
    count: 40
    since: 23m
    resource: POST /select
    seconds: 1.9
    children: [{service: audiences, resource: Audiences/Lookup, seconds: 0.23, repeat: 8}]
changes:
  - service: ad-selector
    ago: 26m
    kind: flag
    author: ravel
    title: "resilient-grpc-client: 0% to 100% (8 attempts, no backoff, any non-OK code)"
commits:
  audiences:
    - ago: 14d
      author: sunniva
      message: Describe the lookup
      version: v3.7.0
      deployed: 14d
      files:
        cmd/help.go: |
          const help = "audience lookup"
    - ago: 2h
      author: sunniva
      message: Improve the help text
      version: v3.7.1
      deployed: 47m
      files:
        cmd/help.go: |
          const help = "Looks up a visitor's audiences."
monitors:
  - title: AudiencesErrorBudgetBurn
    service: audiences
    family: errors
    threshold: 50
    fired: 16m
    sender: alertmanager
expected:
  cause: The resilient-grpc-client flag on ad-selector retries without backoff and swamps audiences.
  service: ad-selector
  mentions: [[resilient-grpc-client, retry, retries]]
  innocent: [v3.7.1]
