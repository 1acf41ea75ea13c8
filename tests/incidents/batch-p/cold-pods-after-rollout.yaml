description: "New pods are slow for three minutes while they warm up, as on every release."
vendors: [datadog, kubernetes, github]
services:
  job-board: {calls: [ranker], endpoints: [GET /jobs], usual: {traffic: 100, latency: 0.3}}
  ranker: {endpoints: [POST /rank], usual: {traffic: 95, latency: 0.18, cpu: 2}}
series:
  - service: ranker
    family: latency
    levels: {1503m: 0.18, 1500m: 1.1, 1496m: 0.18, 15m: 0.18, 13m: 1.15, 11m: 0.8, 9m: 0.18}
  - {service: ranker, family: cpu, levels: {15m: 2, 13m: 3.6, 9m: 2}}
  - {service: job-board, family: latency, levels: {15m: 0.3, 13m: 1.2, 9m: 0.3}}
logs:
  - service: ranker
    level: info
    count: 6
    since: 15m
    until: 12m
    message: Warming synonym cache (0 of 48000 entries)
  - {service: ranker, level: info, count: 6, since: 11m, until: 9m, message: "Synonym cache warm, took 17{n}s"}
commits:
  ranker:
    - ago: 26h
      author: marlo
      message: Add a health page
      version: 6.40.0
      deployed: 25h
      files:
        src/main/scala/Health.scala: |
          object Health { val body = "ok" }
    - ago: 55m
      author: imre
      message: Show the version on the health page
      pull_request: 951
      version: 6.40.1
      deployed: 15m
      files:
        src/main/scala/Health.scala: |
          object Health { val body = "ok " + BuildInfo.version }
workloads:
  ranker:
    namespace: search
    replicas: 6
    revisions:
      - {ago: 25h, image: "registry.example.com/ranker:6.40.0"}
      - {ago: 15m, image: "registry.example.com/ranker:6.40.1"}
monitors:
  - {title: ranker p99 is high, service: ranker, family: latency, threshold: 0.7, fired: 11m}
expected:
  cause: "Cache warm-up after a rollout; latency has been back to normal for nine minutes."
  inconclusive: true
