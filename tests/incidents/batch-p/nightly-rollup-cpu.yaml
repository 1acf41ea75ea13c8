description: The nightly roll-up uses the same CPU as on every other night.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  usage-api: {calls: [usage-warehouse], endpoints: [GET /usage], usual: {traffic: 6, latency: 0.4}}
  usage-rollup: {calls: [usage-warehouse], endpoints: [job rollup], usual: {traffic: 0.1}}
  usage-warehouse: {quiet: true, usual: {cpu: 1.5, traffic: 20, latency: 0.2}}
series:
  - service: usage-warehouse
    family: cpu
    levels:
      2906m: 1.5
      2902m: 12.8
      2855m: 12.6
      2850m: 1.5
      1466m: 1.5
      1462m: 13.1
      1415m: 12.9
      1410m: 1.5
      26m: 1.5
      22m: 13.2
logs:
  - service: usage-rollup
    level: info
    count: 1
    since: 2906m
    until: 2905m
    message: Starting scheduled run of dag=nightly_rollup tasks=48
  - service: usage-rollup
    level: info
    count: 1
    since: 1466m
    until: 1465m
    message: Starting scheduled run of dag=nightly_rollup tasks=48
  - service: usage-rollup
    level: info
    count: 1
    since: 26m
    until: 25m
    message: Starting scheduled run of dag=nightly_rollup tasks=48
  - service: usage-rollup
    level: info
    count: 1
    since: 2851m
    until: 2850m
    message: "Marking run of dag=nightly_rollup successful, run_duration=33{n}s"
  - service: usage-rollup
    level: info
    count: 1
    since: 1411m
    until: 1410m
    message: "Marking run of dag=nightly_rollup successful, run_duration=33{n}s"
  - service: usage-rollup
    level: info
    count: 21
    since: 25m
    message: "Marking task as SUCCESS. dag_id=nightly_rollup task_id=rollup_{n}"
changes:
  - {service: usage-api, ago: 70m, kind: flag, author: thaddy, title: "csv-download-button: on"}
earlier:
  - ago: 1d
    title: WarehouseCpuHigh
    service: usage-warehouse
    cause: The nightly roll-up. It finished in 55 minutes and nobody was affected.
monitors:
  - title: WarehouseCpuHigh
    service: usage-warehouse
    family: cpu
    threshold: 12
    fired: 11m
    severity: warning
    sender: alertmanager
expected:
  cause: "The scheduled roll-up is running at its usual load, and queries are unaffected."
  inconclusive: true
  innocent: [csv-download-button]
