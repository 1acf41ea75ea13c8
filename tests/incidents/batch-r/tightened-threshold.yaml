description: A monitor is edited to a level that the service has always been above.
vendors: [datadog, gitlab]
services:
  lender-ui: {calls: [applications], endpoints: [POST /apply], usual: {traffic: 20, latency: 1.1}}
  applications: {calls: [scoring, kyc, loans-db], endpoints: [POST /applications], usual: {traffic: 20, latency: 1}}
  scoring: {calls: [features, bureau], endpoints: [POST /score], usual: {traffic: 20, latency: 0.82}}
  features: {endpoints: [GET /features], usual: {traffic: 20, latency: 0.05}}
  kyc: {endpoints: [POST /check], usual: {traffic: 8, latency: 0.4}}
  offers: {calls: [loans-db], endpoints: [GET /offers], usual: {traffic: 14, latency: 0.05}}
  loans-db: {quiet: true, usual: {traffic: 90, latency: 0.005}}
  bureau: {outside: true}
series:
  - {service: scoring, family: latency, levels: {3d: 0.82, 1d: 0.84, 6h: 0.8, 1m: 0.82}}
logs:
  - {service: scoring, level: warn, count: 1800, since: 3d, message: "bureau call took 7{n}0ms"}
commits:
  scoring:
    - ago: 19d
      author: bruna
      message: Release v5.5.0
      version: v5.5.0
      deployed: 19d
      files:
        score.py: |
          audit.write(score)
    - ago: 51m
      author: fenna
      message: Record the model's name with each score
      pull_request: 1477
      version: v5.5.1
      deployed: 21m
      files:
        score.py: |
          audit.write(score, model=MODEL_NAME)
notes:
  - kind: chat
    ago: 13m
    author: gil
    text: "Applied the standard monitor template to the lending services. It sets p99 at 500ms; some had 2s before."
monitors:
  - {title: "scoring p99 latency (standard template)", service: scoring, family: latency, threshold: 0.5, fired: 7m}
expected:
  cause: "Latency has been about 0.8s for days; only the monitor's threshold moved."
  inconclusive: true
  innocent: [v5.5.1]
