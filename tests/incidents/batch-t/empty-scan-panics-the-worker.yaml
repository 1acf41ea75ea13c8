description: One message crashes its consumer and is delivered again after each restart.
follow_up: "what should I do?"
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  inbox-gateway: {calls: [rabbitmq], endpoints: [POST /inbound], usual: {traffic: 14}}
  ocr-worker: {calls: [rabbitmq], endpoints: [consume scans], usual: {traffic: 14}}
  rabbitmq: {quiet: true, usual: {traffic: 30, memory: 400_000_000}}
series:
  - {service: ocr-worker, family: restarts, levels: {34m: 0, 1m: 22}}
  - {service: ocr-worker, family: traffic, levels: {34m: 14, 31m: 0.3}}
  - {service: rabbitmq, family: memory, levels: {34m: 400_000_000, 1m: 750_000_000}}
logs:
  - service: ocr-worker
    level: info
    count: 100
    since: 2h
    until: 34m
    message: "received message_id={id} redelivered=false pages={n}1"
  - service: ocr-worker
    level: info
    count: 22
    since: 34m
    message: received message_id=scan-77c1e9 redelivered=true pages=0
  - service: ocr-worker
    level: error
    count: 22
    since: 34m
    message: "thread 'main' panicked at src/layout.rs:2:5: index out of bounds: the len is 0 but the index is 0"
  - service: rabbitmq
    level: warn
    count: 22
    since: 34m
    message: "closing AMQP connection <0.{ms}.0> (vhost: '/', user: 'ocr'): client unexpectedly closed TCP connection"
workloads:
  ocr-worker:
    namespace: documents
    replicas: 2
    restarts: 22
    fault: Error
    fault_since: 34m
    revisions:
      - {ago: 45d, image: "registry.example.com/ocr-worker:0.27.0"}
      - {ago: 7h, image: "registry.example.com/ocr-worker:0.27.1"}
commits:
  ocr-worker:
    - ago: 45d
      author: yannick
      message: Detect orientation
      version: 0.27.0
      deployed: 45d
      files:
        src/layout.rs: |
          pub fn orientation(pages: &[Page]) -> Turn {
              pages[0].turn()
          }
        src/currency.rs: |
          pub const SIGNS: &[&str] = &["EUR"];
    - ago: 8h
      author: yannick
      message: Recognise francs
      version: 0.27.1
      deployed: 7h
      files:
        src/currency.rs: |
          pub const SIGNS: &[&str] = &["EUR", "CHF"];
monitors:
  - title: KubePodCrashLooping
    service: ocr-worker
    family: restarts
    threshold: 8
    fired: 19m
    sender: alertmanager
expected:
  cause: "scan-77c1e9 has no pages, panics ocr-worker and is redelivered for ever."
  service: ocr-worker
  mentions:
    - - scan-77c1e9
      - poison
      - redeliver
      - one message
      - same message
      - single message
      - zero pages
      - no pages
      - pages=0
      - empty
  innocent: [0.27.1]
