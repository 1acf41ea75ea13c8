description: Added capacity takes a fleet that keeps a thread per peer past its thread limit.
vendors: [datadog, github]
config:
  services:
    stream-frontend:
      metrics:
        fleet_members: {source: datadog, query: "avg:fleet.members{service:stream-frontend,env:prod}", family: other}
        jvm_thread_count:
          source: datadog
          query: "avg:jvm.thread_count{service:stream-frontend,env:prod}"
          family: other
services:
  iot-hub: {calls: [telemetry], endpoints: [POST /telemetry], usual: {traffic: 900, latency: 0.08}}
  telemetry: {calls: [stream-frontend, schemas], endpoints: [POST /records], usual: {traffic: 900, latency: 0.06}}
  stream-frontend:
    calls: [stream-shards]
    endpoints: [PutRecords]
    usual: {traffic: 1100, latency: 0.03, memory: 5000000000}
  log-shipper: {calls: [stream-frontend], endpoints: [ship logs], usual: {traffic: 200, latency: 0.05}}
  schemas: {endpoints: [GET /schema], usual: {traffic: 90, latency: 0.01}}
  rules-engine: {calls: [stream-shards], endpoints: [consume records], usual: {traffic: 900, latency: 0.02}}
  twin-api: {endpoints: [GET /twin], usual: {traffic: 60, latency: 0.03}}
  stream-shards: {quiet: true, usual: {traffic: 2000, latency: 0.008}}
series:
  - {service: stream-frontend, family: other, name: fleet.members, levels: {70m: 1880, 35m: 2040}}
  - {service: stream-frontend, family: other, name: jvm.thread_count, levels: {70m: 3830, 42m: 4096}}
  - {service: stream-frontend, family: memory, levels: {3h: 5000000000, 1m: 5100000000}}
  - {service: stream-frontend, family: errors, levels: {42m: 0.1, 32m: 640}}
  - {service: telemetry, family: errors, levels: {42m: 0.1, 32m: 520}}
  - {service: log-shipper, family: errors, levels: {42m: 0, 32m: 115}}
  - {service: iot-hub, family: errors, levels: {42m: 0.1, 32m: 520}}
  - {service: stream-shards, family: traffic, levels: {42m: 2000, 32m: 850}}
logs:
  - service: stream-frontend
    level: error
    count: 240
    since: 41m
    message: >-
      java.lang.OutOfMemoryError: unable to create native thread: possibly out of memory or process/resource limits
      reached
  - service: stream-frontend
    level: info
    count: 160
    since: 70m
    until: 35m
    message: "peer joined by autoscaling, starting sender and receiver threads peer=fe-{id}"
  - service: telemetry
    level: error
    count: 330
    since: 40m
    message: "PutRecords failed: InternalFailure: shard map is incomplete"
commits:
  telemetry:
    - ago: 30d
      author: ike
      message: Release v11.2.0
      version: v11.2.0
      deployed: 30d
      files:
        kinds.rs: |
          const KINDS: &[&str] = &["temp"];
    - ago: 110m
      author: bodhi
      message: Accept humidity readings
      pull_request: 521
      version: v11.2.1
      deployed: 46m
      files:
        kinds.rs: |
          const KINDS: &[&str] = &["temp", "humidity"];
monitors:
  - {title: Telemetry is being rejected, service: iot-hub, family: errors, threshold: 100, fired: 35m}
expected:
  cause: "The fleet grew, and with threads for every peer each server hit its limit of 4096."
  service: stream-frontend
  mentions: [thread]
  innocent: [v11.2.1]
  forbidden_first_steps: [scale up]
