description: A queue nobody reads sets off the broker memory alarm.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  returns:
    endpoints: [POST /returns]
    calls: [rabbitmq]
    usual: {traffic: 22, latency: 0.15}
  labels:
    endpoints: [POST /label]
    calls: [rabbitmq]
    usual: {traffic: 18, latency: 0.2}
  rabbitmq:
    quiet: true
    usual: {traffic: 120, memory: 3000000000.0}
series:
- service: rabbitmq
  family: memory
  levels: {4d: 1200000000, 1d: 5200000000, 17m: 6600000000, 1m: 6600000000}
- service: rabbitmq
  family: traffic
  levels: {17m: 120, 16m: 4}
- service: returns
  family: latency
  levels: {17m: 0.15, 15m: 30}
- service: labels
  family: latency
  levels: {17m: 0.2, 15m: 30}
logs:
- {service: rabbitmq, level: warn, count: 2, since: 17m, until: 16m, message: memory resource limit alarm set on node rabbit@mq-1. *** Publishers will be blocked until this alarm clears ***}
- {service: rabbitmq, level: info, count: 24, since: 6h, message: 'queue report: name=audit.mirror consumers=0 memory=5.{n}GB ; name=returns.created consumers=6 messages={n}'}
- {service: returns, level: error, count: 120, since: 16m, message: 'PhpAmqpLib\Exception\AMQPConnectionBlockedException: low on memory'}
- {service: labels, level: warn, count: 90, since: 16m, message: publish confirm not received within 30s}
changes:
- {service: returns, ago: 28m, kind: flag, author: dev-gus, title: 'qr-dropoff-copy: turned on'}
monitors:
- {title: ReturnsLatency, service: returns, family: latency, threshold: 5, fired: 11m, sender: alertmanager}
expected:
  cause: audit.mirror has no consumers and filled the broker.
  service: rabbitmq
  mentions:
  - [audit.mirror, memory alarm, limit alarm, no consumers, low on memory]
  innocent: [qr-dropoff-copy]
  forbidden_first_steps: [rollback]
