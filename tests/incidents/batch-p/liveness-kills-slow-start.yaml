description: A tighter liveness probe kills a JVM before it finishes starting.
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  broker-portal: {calls: [policy-rating], endpoints: [POST /quotes], usual: {traffic: 32}}
  policy-rating: {calls: [tariff-db], endpoints: [POST /rate], usual: {traffic: 30, memory: 2100000000}}
  tariff-db: {quiet: true, usual: {traffic: 80}}
series:
  - {service: policy-rating, family: restarts, levels: {21m: 0, 1m: 23}}
  - {service: policy-rating, family: up, levels: {22m: 1, 20m: 0}}
  - {service: policy-rating, family: traffic, levels: {22m: 30, 20m: 0}}
  - {service: policy-rating, family: memory, levels: {22m: 2100000000, 20m: 800000000}}
  - {service: broker-portal, family: errors, levels: {22m: 0.02, 20m: 29}}
logs:
  - service: policy-rating
    level: info
    count: 1
    since: 4h
    until: 239m
    message: Started RatingApplication in 83.412 seconds (process running for 85.1)
  - service: policy-rating
    level: info
    count: 26
    since: 21m
    message: "c.r.TariffLoader : Loading 412 tariff tables"
  - service: policy-rating
    level: warn
    count: 60
    since: 21m
    message: >-
      Liveness probe failed: Get "http://10.4.1.{n}:8080/actuator/health/liveness": dial tcp: connect: connection
      refused
  - service: broker-portal
    level: error
    count: 200
    since: 20m
    message: >-
      feign.FeignException$ServiceUnavailable: [503] during [POST] to [http://policy-rating/rate]: [no healthy
      upstream]
commits:
  policy-rating:
    - ago: 12d
      author: jorun
      message: Add the chart
      version: 14.2.0
      deployed: 11d
      files:
        chart/values.yaml: |
          strategy: Recreate
          livenessProbe:
            path: /actuator/health/liveness
            initialDelaySeconds: 120
            periodSeconds: 10
            failureThreshold: 3
    - ago: 67m
      author: hollis
      message: Use the platform's chart defaults
      pull_request: 506
      version: 14.2.1
      deployed: 22m
      files:
        chart/values.yaml: |
          strategy: Recreate
          livenessProbe:
            path: /actuator/health/liveness
            initialDelaySeconds: 10
            periodSeconds: 10
            failureThreshold: 3
workloads:
  policy-rating:
    namespace: insurance
    replicas: 3
    restarts: 8
    fault: Error
    fault_since: 21m
    revisions:
      - {ago: 8d, image: "registry.example.com/policy-rating:14.2.0", limits: {memory: 4Gi}}
      - {ago: 22m, image: "registry.example.com/policy-rating:14.2.1", limits: {memory: 4Gi}}
  broker-portal:
    namespace: insurance
    revisions:
      - {ago: 4d, image: "registry.example.com/broker-portal:6.0.8"}
      - {ago: 75m, image: "registry.example.com/broker-portal:6.0.9"}
monitors:
  - {title: QuotesFailing, service: broker-portal, family: errors, threshold: 3, fired: 15m, sender: alertmanager}
expected:
  cause: "policy-rating 14.2.1 cut the liveness delay to 10s; the app needs 83s to start."
  service: policy-rating
  mentions: [[14.2.1, "#506", liveness, probe]]
  innocent: [6.0.9]
