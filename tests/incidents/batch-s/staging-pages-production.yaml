description: A monitor with no environment filter fires on staging.
vendors: [datadog, github]
services:
  payroll-web: {calls: [pay-runs], endpoints: [POST /run], usual: {traffic: 30, latency: 0.4}}
  pay-runs: {calls: [tax-engine, bank-files, payroll-db], endpoints: [POST /runs], usual: {traffic: 30, latency: 0.3}}
  tax-engine: {endpoints: [POST /tax], usual: {traffic: 90, latency: 0.05}}
  bank-files: {endpoints: [POST /file], usual: {traffic: 3, latency: 0.3}}
  employees: {calls: [payroll-db], endpoints: [GET /employee], usual: {traffic: 50, latency: 0.04}}
  payroll-db: {quiet: true, usual: {traffic: 210, latency: 0.005}}
series:
  - {service: tax-engine, environment: staging, family: errors, levels: {19m: 0, 17m: 14}}
logs:
  - service: tax-engine
    environment: staging
    level: error
    count: 300
    since: 18m
    message: "fault injected by chaos-suite: returning 500 host=stg-tax-{n}"
  - service: employees
    level: warn
    count: 900
    since: 2d
    message: "national insurance number failed its checksum employee={id}"
commits:
  tax-engine:
    - ago: 42d
      author: kofi
      message: Release v14.1.0
      version: v14.1.0
      deployed: 42d
      files:
        bands.py: |
          PLAN_2 = 27295
    - ago: 116m
      author: dagny
      message: Comment the student loan bands
      pull_request: 1527
      version: v14.1.1
      deployed: 42m
      files:
        bands.py: |
          PLAN_2 = 27295  # reviewed each April
notes:
  - {kind: chat, ago: 21m, author: winslow, text: Running the chaos suite against staging for the next half hour.}
monitors:
  - title: tax-engine errors
    service: tax-engine
    family: errors
    threshold: 5
    fired: 12m
    message: "sum:trace.http.request.errors{service:tax-engine} over all environments is above 5."
expected:
  cause: "The errors are injected in staging; production is healthy."
  inconclusive: true
  innocent: [v14.1.1]
