description: A commercial engine's licence ends and it falls back to a single thread.
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab]
services:
  planner-ui: {calls: [plans], endpoints: [POST /plan], usual: {traffic: 12, latency: 2}}
  plans: {calls: [optimiser, depots, plans-db], endpoints: [POST /plans], usual: {traffic: 12, latency: 1.8}}
  optimiser: {calls: [solver, distance], endpoints: [POST /optimise], usual: {traffic: 12, latency: 1.6}}
  solver: {quiet: true, usual: {traffic: 12, latency: 1.2, cpu: 14}}
  distance: {endpoints: [POST /matrix], usual: {traffic: 12, latency: 0.2}}
  depots: {endpoints: [GET /depots], usual: {traffic: 14, latency: 0.02}}
  tracking: {calls: [plans-db], endpoints: [GET /eta], usual: {traffic: 90, latency: 0.04}}
  plans-db: {quiet: true, usual: {traffic: 160, latency: 0.004}}
series:
  - {service: solver, family: cpu, levels: {41m: 14, 40m: 1}}
  - {service: solver, family: latency, levels: {41m: 1.2, 35m: 58}}
  - {service: solver, family: traffic, levels: {41m: 12, 39m: 0.9}}
  - {service: optimiser, family: latency, levels: {41m: 1.6, 35m: 60}}
  - {service: plans, family: latency, levels: {41m: 1.8, 35m: 60}}
  - {service: planner-ui, family: latency, levels: {41m: 2, 35m: 60}}
  - {service: planner-ui, family: errors, levels: {39m: 0.01, 35m: 11}}
logs:
  - service: solver
    level: info
    count: 14
    since: 14d
    until: 1d
    message: "RLM: feature mip_parallel is nearing its end date"
  - service: solver
    level: info
    count: 2
    since: 41m
    until: 40m
    message: "RLM checkout of mip_parallel failed: License has expired (-3). Continuing in community mode, threads=1"
  - service: optimiser
    level: error
    count: 260
    since: 38m
    message: "java.util.concurrent.TimeoutException: Waited 60 seconds for SolveFuture[status=PENDING]"
commits:
  optimiser:
    - ago: 16d
      author: kofi
      message: Release 7.12.0
      version: "7.12.0"
      deployed: 16d
      files:
        Solve.java: |
          log.info("solving");
    - ago: 85m
      author: matthis
      message: Log the number of stops
      pull_request: 2524
      version: "7.12.1"
      deployed: 52m
      files:
        Solve.java: |
          log.info("solving {} stops", stops.size());
changes:
  - {service: distance, ago: 44m, kind: config, author: ylva, title: "road graph: weekly refresh"}
monitors:
  - {title: RoutePlanningSlow, service: planner-ui, family: latency, threshold: 20, fired: 32m, sender: alertmanager}
expected:
  cause: "The solver's licence expired, and it runs on one thread."
  service: solver
  mentions: [[licence, license]]
  innocent: ["7.12.1"]
