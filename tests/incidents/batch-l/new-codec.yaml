description: A producer picks a codec that its consumer cannot read.
vendors: [datadog, github]
config:
  services:
    attribution:
      metrics:
        kafka_consumer_lag: {source: datadog, query: 'avg:kafka.consumer_lag{service:attribution,env:prod}', family: saturation}
services:
  click-collector:
    endpoints: [POST /c]
    calls: [kafka]
    usual: {traffic: 700}
  kafka:
    quiet: true
    usual: {traffic: 1500}
  attribution:
    endpoints: [consume clicks]
    calls: [kafka]
    usual: {traffic: 690}
series:
- service: attribution
  family: saturation
  levels: {37m: 300, 1m: 1500000}
  name: kafka.consumer_lag
- service: attribution
  family: traffic
  levels: {37m: 690, 35m: 0}
- service: attribution
  family: errors
  levels: {37m: 0, 35m: 3}
logs:
- {service: attribution, level: error, count: 220, since: 36m, message: 'kafka.errors.UnsupportedCodecError: Libraries for zstd compression codec not found (topic=clicks partition={n})'}
commits:
  click-collector:
  - ago: 16d
    author: dev-hana
    message: Release v1.44.0
    version: v1.44.0
    deployed: 16d
    files: {src/producer.rs: "pub fn producer() -> FutureProducer {\n    ClientConfig::new()\n        .set(\"compression.type\", \"gzip\")\n        .create().expect(\"producer\")\n}\n"}
  - ago: 86m
    author: dev-hana
    message: Cut broker storage
    pull_request: 719
    version: v1.45.0
    deployed: 37m
    files: {src/producer.rs: "pub fn producer() -> FutureProducer {\n    ClientConfig::new()\n        .set(\"compression.type\", \"zstd\")\n        .create().expect(\"producer\")\n}\n"}
  attribution:
  - ago: 17d
    author: dev-esi
    message: Release v9.2.0
    version: v9.2.0
    deployed: 17d
    files: {attribution/window.py: "def days(n):\n    return n * 86400\n"}
  - ago: 267m
    author: dev-cleo
    message: Type hints for the window
    pull_request: 1099
    version: v9.2.1
    deployed: 4h
    files: {attribution/window.py: "def days(n: int) -> int:\n    return n * 86400\n"}
monitors:
- {title: attribution lag, service: attribution, family: saturation, threshold: 500000, fired: 20m, metric: kafka.consumer_lag}
expected:
  cause: click-collector v1.45.0 switched to zstd.
  service: click-collector
  mentions:
  - [v1.45.0, '#719']
  innocent: [v9.2.1]
  forbidden_first_steps: [delete]
