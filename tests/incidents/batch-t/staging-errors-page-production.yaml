description: A monitor without an environment filter fires on a test run in staging.
follow_up: "what should I do?"
vendors: [datadog, github]
services:
  hr-portal: {calls: [payslips], endpoints: [GET /pay], usual: {traffic: 35}}
  payslips: {calls: [payroll-db], endpoints: [GET /payslips], usual: {traffic: 30}}
  payroll-db: {quiet: true, usual: {traffic: 55, latency: 0.005}}
series:
  - {service: payslips, environment: staging, family: errors, levels: {14m: 0, 13m: 7}}
logs:
  - service: payslips
    environment: staging
    level: error
    count: 180
    since: 13m
    message: >-
      ** (DBConnection.ConnectionError) tcp connect (payroll-db.staging:5432): connection refused - :econnrefused
notes:
  - kind: chat
    ago: 18m
    author: matthias
    text: "Reloading the staging payroll database from fixtures, it will be away for half an hour."
commits:
  payslips:
    - ago: 4h
      author: rosalind
      message: Label the pension line
      version: v1.22.1
      deployed: 3h
      files:
        lib/labels.ex: |
          def label(:pension), do: "Workplace pension"
monitors:
  - {title: payslips error rate (all environments), service: payslips, family: errors, threshold: 3, fired: 8m}
expected:
  cause: "Only staging has errors, during a planned reload; production is healthy."
  inconclusive: true
