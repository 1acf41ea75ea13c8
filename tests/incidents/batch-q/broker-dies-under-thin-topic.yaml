description: "A broker's disk fails, and a topic with two replicas can no longer take writes."
vendors: [datadog, github]
services:
  vote-api: {calls: [kafka], endpoints: [POST /votes], usual: {traffic: 190, latency: 0.05}}
  tally: {calls: [kafka], endpoints: [consume votes], usual: {traffic: 190}}
  kafka:
    quiet: true
    usual: {traffic: 2100}
    parts:
      - {labels: {broker: kafka-1}}
      - {labels: {broker: kafka-2}}
      - {labels: {broker: kafka-3}, levels: {up: {20m: 1, 19m: 0}, traffic: {20m: 700, 19m: 0}}}
series:
  - {service: vote-api, family: errors, levels: {20m: 0.02, 18m: 124}}
  - {service: tally, family: traffic, levels: {20m: 190, 18m: 66}}
logs:
  - service: kafka
    level: error
    count: 1
    since: 20m
    until: 19m
    message: >-
      ERROR Shutdown broker because all log dirs in /data/kafka have failed (kafka.log.LogManager)
      java.io.IOException: Input/output error
    attributes: {broker: kafka-3}
  - service: kafka
    level: error
    count: 170
    since: 19m
    message: >-
      [ReplicaManager broker={b}] Error processing append operation on partition votes-{n}:
      NotEnoughReplicasException: The size of the current ISR Set({b}) is insufficient to satisfy the min.isr
      requirement of 2
    values: {b: [1, 2]}
  - service: vote-api
    level: error
    count: 230
    since: 19m
    message: "kafka server: Messages are rejected since there are fewer in-sync replicas than required"
commits:
  vote-api:
    - ago: 11d
      author: sorrel
      message: Limit polls
      version: v4.6.0
      deployed: 10d
      files:
        polls/limits.go: |
          package polls

          const maxOptions = 8
    - ago: 68m
      author: petra
      message: Allow ten options in a poll
      pull_request: 722
      version: v4.6.1
      deployed: 30m
      files:
        polls/limits.go: |
          package polls

          const maxOptions = 10
monitors:
  - {title: Votes are being refused, service: vote-api, family: errors, threshold: 20, fired: 14m}
expected:
  cause: "kafka-3 shut down on a disk failure, leaving partitions below min.isr."
  service: kafka
  mentions: [[kafka-3, broker 3, broker down, log dir, disk]]
  innocent: [v4.6.1]
