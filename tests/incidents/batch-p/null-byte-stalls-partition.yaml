description: One record with a NUL byte is retried endlessly and holds up its partition.
vendors: [datadog, github]
config:
  services:
    review-sink:
      metrics:
        kafka_consumer_lag:
          source: datadog
          query: "avg:kafka.consumer_lag{service:review-sink,env:prod}"
          family: saturation
services:
  review-api: {calls: [kafka], endpoints: [POST /reviews], usual: {traffic: 18}}
  review-sink:
    calls: [kafka, reviews-pg]
    endpoints: [consume reviews]
    usual: {traffic: 18}
    parts:
      - {labels: {partition: "0"}}
      - {labels: {partition: "1"}}
      - {labels: {partition: "2"}, levels: {traffic: {58m: 4.5, 57m: 0}, errors: {58m: 0, 57m: 0.5}}}
      - {labels: {partition: "3"}}
  kafka: {quiet: true, usual: {traffic: 800}}
  reviews-pg: {quiet: true, usual: {traffic: 50}}
series:
  - {service: review-sink, family: saturation, name: kafka.consumer_lag, levels: {58m: 5, 1m: 15400}}
logs:
  - service: review-sink
    level: error
    count: 300
    since: 57m
    message: >-
      {"level":"ERROR","logger":"Runner","message":"[Runner] Error when calling
      eachMessage","topic":"reviews","partition":2,"offset":"5520931","error":"invalid byte sequence for encoding
      \"UTF8\": 0x00"}
  - service: review-sink
    level: warn
    count: 40
    since: 56m
    message: '{"level":"WARN","message":"[Consumer] Restarting the consumer in {ms}ms","groupId":"review-sink"}'
commits:
  review-sink:
    - ago: 16d
      author: sorrel
      message: Pin dependencies
      version: v1.9.3
      deployed: 15d
      files:
        package.json: |
          {"dependencies": {"kafkajs": "2.2.4", "pino": "9.3.1"}}
    - ago: 5h
      author: deps-bot
      message: Bump pino
      pull_request: 98
      version: v1.9.4
      deployed: 4h
      files:
        package.json: |
          {"dependencies": {"kafkajs": "2.2.4", "pino": "9.3.2"}}
monitors:
  - title: New reviews are delayed
    service: review-sink
    family: saturation
    threshold: 10000
    fired: 19m
    metric: kafka.consumer_lag
expected:
  cause: "review-sink retries the record at partition 2, offset 5520931, which holds a NUL byte."
  service: review-sink
  mentions:
    - ["5520931", poison, "0x00", NUL, one message, single message, same message, one record, single record,
       bad record]
  innocent: [v1.9.4]
