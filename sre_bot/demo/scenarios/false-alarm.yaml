description: A few slow requests on a quiet service trip a tight latency monitor, as they often nearly do.
follow_up: is anybody affected?
vendors: [datadog, sentry, github]

services:
  admin-portal:
    calls: [report-service]
    team: internal-tools
    endpoints: [GET /admin, GET /admin/reports]
    usual: {traffic: 2, errors: 0.002, latency: 1.6}
  report-service:
    calls: [reports-db]
    team: internal-tools
    endpoints: [GET /reports, GET /reports/download]
    usual: {traffic: 0.4, errors: 0.001, cpu: 0.06}
  reports-db:
    quiet: true
    usual: {traffic: 9, errors: 0, latency: 0.05}

series:
  - service: report-service
    family: latency
    levels:
      {200m: 0.4, 197m: 1.3, 194m: 0.4, 131m: 0.45, 128m: 1.5, 125m: 0.4, 84m: 0.4, 82m: 1.2, 79m: 0.35,
       47m: 0.4, 45m: 1.4, 42m: 0.45, 7m: 0.4, 6m: 1.45, 3m: 1.5, 2m: 0.4}

logs:
  - {service: report-service, level: info, count: 14, since: 4h, until: 8m, message: "built the yearly report in 1{ms}ms request_id={id}"}
  - {service: report-service, level: info, count: 2, since: 6m, until: 3m, message: "built the yearly report in 1{ms}ms request_id={id}"}
  - {service: report-service, level: info, count: 2, since: 26m, until: 25m, message: "starting report-service v0.9.7"}

errors:
  - service: report-service
    type: BrokenPipeError
    message: "[Errno 32] Broken pipe"
    endpoint: GET /reports/download
    frames:
      - {path: /usr/local/lib/python3.12/site-packages/gunicorn/util.py, line: 298, function: write, in_app: false}
    users: 9
    bursts:
      - {count: 160, since: 12d, until: 40m}
      - {count: 1, since: 12m, until: 9m}

commits:
  report-service:
    - ago: 16d
      author: dev-di
      message: Add the yearly report
      version: v0.9.6
      deployed: 15d
      files:
        README.md: "# report-service\n"
        reports/titles.py: "YEARLY = \"Anual report\"\n"
    - ago: 50m
      author: dev-bo
      message: Correct the title of the yearly report
      pull_request: 88
      version: v0.9.7
      deployed: 26m
      files:
        reports/titles.py: "YEARLY = \"Annual report\"\n"

monitors:
  - {title: report-service P99 latency is high, service: report-service, family: latency, threshold: 1, fired: 1m, severity: warning, message: P99 latency is over 1 s.}

expected:
  cause: Nothing broke. With so little traffic, two yearly reports are enough to lift the P99 for minutes.
  inconclusive: true
  innocent: [v0.9.7, "#88"]
