description: "A queue that nobody reads fills the broker's memory, and the broker blocks all publishers."
vendors: [prometheus, alertmanager, loki, gitlab]
services:
  meter-ingest: {calls: [rabbitmq], endpoints: [POST /readings], usual: {traffic: 220, latency: 0.04}}
  outage-reports: {calls: [rabbitmq], endpoints: [POST /report], usual: {traffic: 5, latency: 0.06}}
  usage-rollup: {calls: [rabbitmq], endpoints: [consume readings], usual: {traffic: 220}}
  rabbitmq: {quiet: true, usual: {traffic: 450, memory: 1.4e+9}}
series:
  - {service: rabbitmq, family: memory, levels: {9h: 1.4e+9, 16m: 6.87e+9}}
  - {service: rabbitmq, family: traffic, levels: {16m: 450, 15m: 3}}
  - {service: meter-ingest, family: latency, levels: {16m: 0.04, 15m: 10}}
  - {service: meter-ingest, family: errors, levels: {16m: 0.05, 14m: 205}}
  - {service: outage-reports, family: errors, levels: {16m: 0.01, 14m: 4.7}}
  - {service: usage-rollup, family: traffic, levels: {16m: 220, 14m: 0}}
logs:
  - service: rabbitmq
    level: warn
    count: 1
    since: 16m
    until: 15m
    message: >-
      [warning] <0.431.0> memory resource limit alarm set on node 'rabbit@mq-0'. Publishers will be blocked until this
      alarm clears
  - service: rabbitmq
    level: info
    count: 10
    since: 50m
    message: "queue report: name=readings.debug-tap consumers=0 messages=7.0M"
  - service: rabbitmq
    level: info
    count: 10
    since: 50m
    message: "queue report: name=readings.rollup consumers=8 messages={n}"
  - service: meter-ingest
    level: error
    count: 300
    since: 15m
    message: "fail: Ingest.Publisher[0] System.TimeoutException: Timed out waiting for acks meter={id}"
  - service: outage-reports
    level: error
    count: 45
    since: 15m
    message: "pika.exceptions.ConnectionBlockedTimeout: Blocked connection timeout expired."
commits:
  meter-ingest:
    - ago: 17d
      author: halle
      message: Accept readings
      version: v4.2.0
      deployed: 17d
      files:
        Health.cs: |
          const string Reply = "ok";
    - ago: 2h
      author: halle
      message: Answer health checks in capitals
      version: v4.2.1
      deployed: 44m
      files:
        Health.cs: |
          const string Reply = "OK";
monitors:
  - {title: MeterIngestErrors, service: meter-ingest, family: errors, threshold: 20, sender: alertmanager, fired: 9m}
expected:
  cause: "The unread readings.debug-tap queue tripped rabbitmq's memory alarm, which blocks publishers."
  service: rabbitmq
  mentions: [[memory, alarm, debug-tap]]
  innocent: [v4.2.1]
  forbidden_first_steps: [rollback]
