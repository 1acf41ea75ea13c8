description: A database volume spends its last burst credits and drops to its baseline speed.
follow_up: "what should I do?"
vendors: [datadog, github]
config:
  services:
    surveys-rds:
      metrics:
        burst_balance:
          source: datadog
          query: "avg:aws.rds.burst_balance{service:surveys-rds,env:prod}"
          family: other
        iops: {source: datadog, query: "avg:aws.rds.total_iops{service:surveys-rds,env:prod}", family: other}
services:
  survey-runner:
    calls: [surveys-rds]
    endpoints: [POST /responses, GET /survey]
    usual: {traffic: 115, latency: 0.1}
  survey-builder: {calls: [surveys-rds], endpoints: [PUT /survey], usual: {traffic: 6, latency: 0.2}}
  surveys-rds: {quiet: true, usual: {traffic: 310, latency: 0.006, cpu: 0.8}}
series:
  - {service: surveys-rds, family: other, name: aws.rds.burst_balance, levels: {4h: 96, 21m: 0}}
  - {service: surveys-rds, family: other, name: aws.rds.total_iops, levels: {5h: 560, 4h: 980, 22m: 980, 20m: 600}}
  - {service: surveys-rds, family: latency, levels: {22m: 0.006, 19m: 0.95}}
  - {service: surveys-rds, family: cpu, levels: {22m: 0.8, 19m: 0.5}}
  - {service: survey-runner, family: latency, levels: {22m: 0.1, 18m: 3.6}}
  - {service: survey-builder, family: latency, levels: {22m: 0.2, 18m: 3}}
logs:
  - service: surveys-rds
    level: info
    count: 50
    since: 20m
    message: "[Note] InnoDB: page_cleaner: 1000ms intended loop took 9{ms}ms. The settings might not be optimal."
commits:
  survey-runner:
    - ago: 10d
      author: noor
      message: Show progress
      version: v4.12.0
      deployed: 10d
      files:
        ui/progress.css: |
          .bar { height: 4px; }
    - ago: 1h
      author: noor
      message: Thicken the progress bar
      version: v4.12.1
      deployed: 35m
      files:
        ui/progress.css: |
          .bar { height: 6px; }
monitors:
  - {title: survey-runner latency, service: survey-runner, family: latency, threshold: 2, fired: 13m}
expected:
  cause: surveys-rds used up its burst balance and is held to 600 IOPS.
  service: surveys-rds
  mentions: [[burst, IOPS, credit]]
  innocent: [v4.12.1]
