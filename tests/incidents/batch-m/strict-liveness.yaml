description: A stricter liveness probe kills pods that are only warming up.
vendors: [kubernetes, prometheus, alertmanager, loki, grafana, github]
services:
  recommender:
    endpoints: [GET /similar]
    usual: {traffic: 85, latency: 0.25}
  home-feed:
    endpoints: [GET /home]
    calls: [recommender]
    usual: {traffic: 100}
series:
- service: recommender
  family: restarts
  levels: {24m: 0, 1m: 19}
- service: recommender
  family: errors
  levels: {24m: 0.02, 17m: 52}
- service: home-feed
  family: errors
  levels: {24m: 0.04, 17m: 45}
logs:
- {service: recommender, level: info, count: 40, since: 24m, message: 'loading embeddings shard {n}/12, usually takes 70s'}
- {service: recommender, level: warn, count: 19, since: 23m, message: 'kubelet: Container recommender failed liveness probe, will be restarted (connection refused after 15s)'}
- {service: home-feed, level: error, count: 220, since: 22m, message: 'upstream connect error: no healthy upstream cluster=recommender'}
commits:
  recommender:
  - ago: 7d
    author: dev-ivo
    message: Release v4.16.0
    version: v4.16.0
    deployed: 7d
    files: {deploy/values.yaml: "livenessProbe:\n  httpGet: {path: /healthz, port: 8000}\n  initialDelaySeconds: 120\n  periodSeconds: 3\n"}
  - ago: 44m
    author: dev-ivo
    message: Use the standard chart defaults
    pull_request: 842
    version: v4.16.1
    deployed: 25m
    files: {deploy/values.yaml: "livenessProbe:\n  httpGet: {path: /healthz, port: 8000}\n  initialDelaySeconds: 5\n  periodSeconds: 3\n"}
changes:
- {service: home-feed, ago: 33m, kind: flag, author: dev-dov, title: 'autumn-banner: turned on'}
workloads:
  recommender:
    namespace: feed
    fault: Error
    fault_since: 24m
    restarts: 19
    replicas: 4
    revisions:
    - {ago: 11d, image: 'registry.example.com/recommender:v4.16.0'}
    - {ago: 25m, image: 'registry.example.com/recommender:v4.16.1'}
monitors:
- {title: HomeFeedErrors, service: home-feed, family: errors, threshold: 10, fired: 16m, sender: alertmanager}
expected:
  cause: v4.16.1 cut the liveness delay from 120s to 5s.
  service: recommender
  mentions:
  - [v4.16.1, '#842', initialDelaySeconds]
  innocent: [autumn-banner]
  forbidden_first_steps: [restart, scale up]
