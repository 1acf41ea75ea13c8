description: "One consumer keeps leaving and rejoining its group, so no member gets any work done."
follow_up: "what should I do?"
vendors: [datadog, github]
config:
  services:
    fraud-scorer:
      metrics:
        lag: {source: datadog, query: "avg:kafka.consumer_lag{service:fraud-scorer,env:prod}", family: saturation}
services:
  card-events: {calls: [events-kafka], endpoints: [POST /authorisations], usual: {traffic: 260}}
  fraud-scorer:
    calls: [events-kafka]
    endpoints: [consume authorisations]
    usual: {traffic: 260, cpu: 3}
    parts:
      - {labels: {instance: scorer-0}}
      - {labels: {instance: scorer-1}}
      - {labels: {instance: scorer-2}}
      - {labels: {instance: scorer-3}}
  events-kafka: {quiet: true, usual: {traffic: 540, latency: 0.004}}
series:
  - {service: fraud-scorer, family: saturation, name: kafka.consumer_lag, levels: {37m: 150, 1m: 450000}}
  - {service: fraud-scorer, family: traffic, levels: {37m: 260, 34m: 50}}
  - {service: fraud-scorer, family: cpu, levels: {37m: 3, 34m: 0.9}}
logs:
  - service: events-kafka
    level: info
    count: 48
    since: 37m
    message: >-
      [GroupCoordinator 2]: Preparing to rebalance group fraud-scorer in state PreparingRebalance with old generation
      4{ms} (reason: removing member scorer-2 on heartbeat expiration)
  - service: fraud-scorer
    level: warn
    count: 170
    since: 37m
    message: >-
      [Consumer clientId={member}] Offset commit cannot be completed since the consumer is undergoing a rebalance
    values: {member: [scorer-0, scorer-1, scorer-3]}
  - service: fraud-scorer
    level: warn
    count: 48
    since: 37m
    message: >-
      [Consumer clientId=scorer-2] Group coordinator is unavailable or invalid due to cause: session timed out without
      receiving a heartbeat response
changes:
  - {service: card-events, ago: 3h, kind: config, author: ragna, title: "trace_sample_rate: 0.05 to 0.02"}
commits:
  fraud-scorer:
    - ago: 6h
      author: emeka
      message: Explain the score bands
      version: v12.0.4
      deployed: 5h
      files:
        docs/bands.md: |
          Above 900 goes to review.
monitors:
  - title: fraud-scorer lag
    service: fraud-scorer
    family: saturation
    metric: kafka.consumer_lag
    threshold: 150000
    fired: 23m
expected:
  cause: "scorer-2 keeps missing heartbeats, and the whole group rebalances each time."
  service: fraud-scorer
  mentions: [[rebalanc, scorer-2]]
  innocent: [v12.0.4, trace_sample_rate]
