description: "A flag turns on a synchronized audit writer, and every request queues behind it."
follow_up: "what should I do?"
vendors: [datadog, github]
services:
  teller-portal: {calls: [entitlements, statements], endpoints: [GET /accounts], usual: {traffic: 95, latency: 0.25}}
  entitlements: {calls: [policy-store], endpoints: [POST /check], usual: {traffic: 210, latency: 0.03, cpu: 1.6}}
  statements: {endpoints: [GET /statements], usual: {traffic: 40}}
  policy-store: {quiet: true, usual: {traffic: 220, latency: 0.002}}
series:
  - {service: entitlements, family: latency, levels: {31m: 0.03, 27m: 3.8}}
  - {service: entitlements, family: cpu, levels: {31m: 1.6, 27m: 0.9}}
  - {service: teller-portal, family: latency, levels: {31m: 0.25, 27m: 4.3}}
logs:
  - service: entitlements
    level: warn
    count: 110
    since: 29m
    message: >-
      StuckThreadDetectionValve - "http-nio-8080-exec-{ms}" BLOCKED (on object monitor) at
      com.bank.audit.ChainedLog.append(ChainedLog.java:2)
  - service: statements
    level: error
    count: 45
    since: 9h
    message: "org.apache.catalina.connector.ClientAbortException: java.io.IOException: Broken pipe"
spans:
  - service: teller-portal
    count: 35
    since: 27m
    resource: GET /accounts
    seconds: 3.7
    children:
      - service: entitlements
        resource: POST /check
        seconds: 3.5
        children:
          - {service: policy-store, resource: GET policy, seconds: 0.002}
          - {resource: ChainedLog.append, seconds: 3.45}
      - {service: statements, resource: GET /statements, seconds: 0.09}
commits:
  entitlements:
    - ago: 6d
      author: kestrel
      message: Add a hash-chained audit log behind tamper-evident-audit
      version: v5.14.0
      deployed: 5d
      files:
        src/main/java/com/bank/audit/ChainedLog.java: |
          class ChainedLog {
            synchronized void append(Event e) throws IOException {
              last = sha256(last, e);
              channel.write(encode(e, last));
              channel.force(true);
            }
          }
changes:
  - {service: entitlements, ago: 31m, kind: flag, author: kestrel, title: "tamper-evident-audit: off to on"}
  - {service: teller-portal, ago: 36m, kind: flag, author: dagny, title: "holiday-hours-banner: off to on"}
monitors:
  - {title: teller-portal p99 is above 2s, service: teller-portal, family: latency, threshold: 2, fired: 22m}
expected:
  cause: The tamper-evident-audit flag makes entitlements fsync under one lock for each check.
  service: entitlements
  mentions: [[tamper-evident-audit, ChainedLog, audit]]
  innocent: [holiday-hours-banner]
