description: "Trace logging in one service fills its nodes' disks, and another team's pods are evicted."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, kubernetes]
config:
  services:
    xapi-relay:
      metrics:
        container_fs_usage_bytes:
          source: prometheus
          query: "container_fs_usage_bytes{service=\"xapi-relay\"}"
          family: other
    sandbox:
      metrics:
        container_fs_usage_bytes:
          source: prometheus
          query: "container_fs_usage_bytes{service=\"sandbox\"}"
          family: other
services:
  learn-web: {calls: [courses, quiz], endpoints: [GET /lesson], usual: {traffic: 130, latency: 0.2}}
  courses: {calls: [courses-db], endpoints: [GET /course], usual: {traffic: 90, latency: 0.05}}
  quiz: {calls: [grader], endpoints: [POST /answer], usual: {traffic: 40, latency: 0.3}}
  grader: {calls: [sandbox], endpoints: [POST /grade], usual: {traffic: 40, latency: 0.25}}
  sandbox: {endpoints: [POST /run], usual: {traffic: 40, latency: 0.2}}
  xapi-relay: {endpoints: [POST /statements], usual: {traffic: 600, latency: 0.01}}
  kubelet:
    quiet: true
    usual: {traffic: 5, latency: 0.01}
    parts:
      - {labels: {node: pool-b-1}, levels: {disk: {200m: 0.41, 24m: 0.9}}}
      - {labels: {node: pool-b-2}, levels: {disk: {200m: 0.43, 20m: 0.9}}}
      - {labels: {node: pool-a-1}, levels: {disk: {200m: 0.4, 1m: 0.4}}}
  courses-db: {quiet: true, usual: {traffic: 200, latency: 0.004}}
series:
  - {service: xapi-relay, family: other, name: container_fs_usage_bytes, levels: {200m: 200000000, 22m: 96000000000}}
  - {service: sandbox, family: other, name: container_fs_usage_bytes, levels: {200m: 900000000, 1m: 900000000}}
  - {service: sandbox, family: errors, levels: {24m: 0.02, 19m: 4}}
  - {service: sandbox, family: traffic, levels: {24m: 40, 19m: 12}}
  - {service: grader, family: errors, levels: {24m: 0.02, 19m: 31}}
  - {service: quiz, family: errors, levels: {24m: 0.02, 19m: 31}}
  - {service: learn-web, family: errors, levels: {24m: 0.05, 19m: 31}}
logs:
  - service: kubelet
    level: warn
    count: 24
    since: 24m
    message: >-
      Evicted pod learn/sandbox-{id} priority=-10 node={node}: The node was low on resource: ephemeral-storage.
    values: {node: [pool-b-1, pool-b-2]}
  - service: xapi-relay
    level: debug
    count: 900
    since: 200m
    message: "http-outgoing-{n} >> wire dump of 48{ms} bytes appended to /var/log/relay/wire.log node={node}"
    values: {node: [pool-b-1, pool-b-2]}
  - service: grader
    level: error
    count: 280
    since: 23m
    message: "httpx.ConnectError: All connection attempts failed url=http://sandbox/run"
workloads:
  xapi-relay:
    namespace: learn
    replicas: 2
    revisions:
      - {ago: 20d, image: "registry.example.com/xapi-relay:1.9.4", env: {LOG_LEVEL: INFO}}
      - {ago: 201m, image: "registry.example.com/xapi-relay:1.9.4", env: {LOG_LEVEL: TRACE}}
  sandbox: {namespace: learn, replicas: 6, revisions: [{ago: 6d, image: "registry.example.com/sandbox:4.3.0"}]}
  grader:
    namespace: learn
    replicas: 3
    revisions:
      - {ago: 9d, image: "registry.example.com/grader:2.11.0"}
      - {ago: 30m, image: "registry.example.com/grader:2.11.1"}
monitors:
  - {title: LessonErrorsHigh, service: learn-web, family: errors, threshold: 10, fired: 15m, sender: alertmanager}
expected:
  cause: "LOG_LEVEL=TRACE on xapi-relay filled two nodes' disks, so sandbox pods are evicted."
  service: xapi-relay
  mentions: [[LOG_LEVEL, log level, logging, wire.log, trace log, debug log]]
  innocent: ["2.11.1"]
