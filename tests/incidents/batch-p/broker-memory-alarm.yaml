description: "An abandoned queue fills RabbitMQ's memory, and publishers are blocked."
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  claims-api: {calls: [rabbitmq, claims-db], endpoints: [POST /claims], usual: {traffic: 24, latency: 0.2}}
  claims-worker: {calls: [rabbitmq], endpoints: [consume claims], usual: {traffic: 24}}
  rabbitmq: {quiet: true, usual: {traffic: 160, memory: 5900000000}}
  claims-db: {quiet: true, usual: {traffic: 90}}
series:
  - {service: rabbitmq, family: memory, levels: {48h: 2200000000, 6h: 6300000000, 18m: 6870000000}}
  - {service: rabbitmq, family: traffic, levels: {18m: 160, 16m: 2}}
  - {service: claims-api, family: latency, levels: {18m: 0.2, 16m: 30}}
  - {service: claims-api, family: errors, levels: {17m: 0, 15m: 22}}
  - {service: claims-worker, family: traffic, levels: {18m: 24, 15m: 0}}
logs:
  - service: rabbitmq
    level: warn
    count: 1
    since: 18m
    until: 17m
    message: >-
      memory resource limit alarm set on node rabbit@mq-0. *** Publishers will be blocked until this alarm clears ***
  - service: rabbitmq
    level: info
    count: 24
    since: 4h
    message: "queue report: name=fraud-trial.claims messages=41{ms}20 consumers=0"
  - service: rabbitmq
    level: info
    count: 24
    since: 4h
    message: "queue report: name=claims.process messages={n} consumers=8"
  - service: claims-api
    level: error
    count: 190
    since: 17m
    message: "pika.exceptions.ConnectionBlockedTimeout: Blocked connection timeout expired."
  - service: claims-worker
    level: warn
    count: 40
    since: 10h
    message: "claim {id} has no photos, routed to manual review"
commits:
  claims-api:
    - ago: 15d
      author: tevi
      message: Validate claims
      version: 1.73.0
      deployed: 14d
      files:
        claims/forms.py: |
          MAX_DESCRIPTION = 2000
    - ago: 92m
      author: delphy
      message: Allow longer descriptions
      pull_request: 519
      version: 1.73.1
      deployed: 50m
      files:
        claims/forms.py: |
          MAX_DESCRIPTION = 2500
monitors:
  - title: ClaimSubmissionsFailing
    service: claims-api
    family: errors
    threshold: 5
    fired: 11m
    sender: alertmanager
expected:
  cause: "rabbitmq hit its memory watermark, filled by a queue with no consumers, and blocks publishers."
  service: rabbitmq
  mentions: [[memory, watermark, fraud-trial]]
  innocent: [1.73.1]
