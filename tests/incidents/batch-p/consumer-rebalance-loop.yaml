description: "A bigger poll batch outlasts the poll interval, so a consumer group rebalances for ever."
vendors: [datadog, github]
config:
  services:
    parcel-timeline:
      metrics:
        kafka_consumer_lag:
          source: datadog
          query: "avg:kafka.consumer_lag{service:parcel-timeline,env:prod}"
          family: saturation
services:
  scan-intake: {calls: [kafka], endpoints: [POST /scans], usual: {traffic: 45}}
  parcel-timeline:
    calls: [kafka, timeline-db]
    endpoints: [consume parcel-scans]
    usual: {traffic: 45, latency: 0.4}
  kafka: {quiet: true, usual: {traffic: 2100, cpu: 1.2}}
  timeline-db: {quiet: true, usual: {traffic: 140, latency: 0.012}}
series:
  - {service: parcel-timeline, family: saturation, name: kafka.consumer_lag, levels: {44m: 60, 1m: 116000}}
  - {service: parcel-timeline, family: errors, levels: {39m: 0, 38m: 0.1}}
logs:
  - service: parcel-timeline
    level: warn
    count: 42
    since: 39m
    message: >-
      [Consumer clientId=timeline-{c}, groupId=parcel-timeline] consumer poll timeout has expired. This means the time
      between subsequent calls to poll() was longer than the configured max.poll.interval.ms
    values: {c: [1, 2, 3, 4, 5, 6]}
  - service: kafka
    level: info
    count: 40
    since: 39m
    message: >-
      [GroupCoordinator 2]: Preparing to rebalance group parcel-timeline in state PreparingRebalance with old
      generation 4{n} (__consumer_offsets-17)
  - service: scan-intake
    level: warn
    count: 50
    since: 5h
    message: "scanner {id} sent a barcode with a bad check digit, dropped"
errors:
  - service: parcel-timeline
    type: CommitFailedException
    message: >-
      Offset commit cannot be completed since the consumer is not part of an active group for auto partition
      assignment; it is likely that the consumer was kicked out of the group.
    endpoint: consume parcel-scans
    users: 1
    frames:
      - {path: src/main/java/timeline/ScanLoop.java, line: 58, function: run}
      - {path: KafkaConsumer.java, line: 1451, function: commitSync, in_app: false}
    bursts: [{count: 36, since: 36m}]
commits:
  parcel-timeline:
    - ago: 18d
      author: marlo
      message: Commit offsets by hand
      version: 3.18.2
      deployed: 17d
      files:
        src/main/resources/consumer.properties: |
          group.id=parcel-timeline
          enable.auto.commit=false
          max.poll.records=200
          max.poll.interval.ms=300000
    - ago: 102m
      author: oskel
      message: Fetch in larger batches to cut broker requests
      pull_request: 884
      version: 3.19.0
      deployed: 46m
      files:
        src/main/resources/consumer.properties: |
          group.id=parcel-timeline
          enable.auto.commit=false
          max.poll.records=8000
          fetch.min.bytes=1048576
          fetch.max.wait.ms=20000
          max.poll.interval.ms=300000
  scan-intake:
    - ago: 10d
      author: marlo
      message: List the depots
      version: 1.44.0
      deployed: 9d
      files:
        src/main/resources/depots.csv: |
          code,city
          LDS,Leeds
          BRS,Bristol
    - ago: 95m
      author: nerys
      message: Add the Exeter depot
      pull_request: 212
      version: 1.44.1
      deployed: 29m
      files:
        src/main/resources/depots.csv: |
          code,city
          LDS,Leeds
          BRS,Bristol
          EXE,Exeter
monitors:
  - title: Parcel scans are behind
    service: parcel-timeline
    family: saturation
    threshold: 80000
    fired: 12m
    metric: kafka.consumer_lag
expected:
  cause: "parcel-timeline 3.19.0 raised max.poll.records to 8000; batches outlast the poll interval and never commit."
  service: parcel-timeline
  mentions: [[3.19.0, "#884", max.poll.records]]
  innocent: [1.44.1]
