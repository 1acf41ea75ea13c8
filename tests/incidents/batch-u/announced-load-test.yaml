description: An announced load test trips a traffic monitor while the service copes well.
vendors: [datadog, github, slack]
services:
  results-api:
    calls: [results-cache]
    endpoints: [GET /results]
    usual: {traffic: 90, latency: 0.06, cpu: 0.6, errors: 0.02}
  results-cache: {quiet: true, usual: {traffic: 95, latency: 0.001}}
series:
  - {service: results-api, family: traffic, levels: {25m: 90, 22m: 250, 17m: 250, 15m: 450}}
  - {service: results-cache, family: traffic, levels: {25m: 95, 22m: 255, 17m: 255, 15m: 455}}
  - {service: results-api, family: cpu, levels: {25m: 0.6, 22m: 1.2, 17m: 1.2, 15m: 1.9}}
logs:
  - service: results-api
    level: info
    count: 150
    since: 90m
    message: "GET /results 200 ua=Mozilla/5.0 candidate={id}"
  - service: results-api
    level: info
    count: 160
    since: 25m
    message: "GET /results 200 ua=k6/0.52.0 candidate=rehearsal-{id}"
notes:
  - kind: chat
    ago: 35m
    author: gwen
    text: >-
      The results-day rehearsal starts in ten minutes: k6 against prod results-api, up to 450 rps for 45 minutes. It
      stops by itself if errors or latency move.
commits:
  results-api:
    - ago: 20d
      author: idan
      message: Link to appeals
      version: v6.1.0
      deployed: 20d
      files:
        links.toml: |
          appeals = "/appeal"
    - ago: 5h
      author: idan
      message: Update the appeals link
      pull_request: 77
      version: v6.1.3
      deployed: 4h
      files:
        links.toml: |
          appeals = "/help/appeals"
monitors:
  - {title: Unusual request volume on results-api, service: results-api, family: traffic, threshold: 400, fired: 10m}
expected:
  cause: "Nothing is wrong; it is a planned load test, and errors and latency are flat."
  inconclusive: true
  innocent: [v6.1.3]
  forbidden_first_steps: [rollback, restart]
