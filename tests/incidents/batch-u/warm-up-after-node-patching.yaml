description: Pods moved by routine node patching are slow for a few minutes and then settle.
vendors: [kubernetes, prometheus, alertmanager, loki, slack]
services:
  storefront-bff: {calls: [recommender], endpoints: [GET /home], usual: {traffic: 180, latency: 0.3}}
  recommender: {endpoints: [GET /similar], usual: {traffic: 150, latency: 0.12, cpu: 2}}
series:
  - {service: recommender, family: latency, levels: {14m: 0.12, 13m: 0.62, 10m: 0.45, 7m: 0.18, 5m: 0.12}}
  - {service: recommender, family: cpu, levels: {14m: 2, 13m: 3.1, 6m: 2}}
logs:
  - service: recommender
    level: info
    count: 2
    since: 15m
    until: 14m
    message: Commencing graceful shutdown. Waiting for active requests to complete
  - service: recommender
    level: info
    count: 2
    since: 14m
    until: 13m
    message: "Started RecommenderApplication in 19.{n} seconds; warming the embedding cache"
  - service: recommender
    level: info
    count: 2
    since: 7m
    until: 6m
    message: "Embedding cache is warm, hit ratio 0.97"
workloads:
  recommender:
    namespace: discovery
    replicas: 6
    revisions: [{ago: 12d, image: "registry.example.com/recommender:14.2.0"}]
  storefront-bff:
    namespace: web
    revisions:
      - {ago: 4d, image: "registry.example.com/storefront-bff:52.0.0"}
      - {ago: 2h, image: "registry.example.com/storefront-bff:52.1.0"}
notes:
  - kind: chat
    ago: 11m
    author: platform-bot
    text: Weekly node patching has finished for the discovery pool. All pods are ready.
monitors:
  - title: RecommenderLatency
    service: recommender
    family: latency
    threshold: 0.4
    sender: alertmanager
    fired: 11m
    resolved: 5m
expected:
  cause: "Nothing to blame; two moved pods warmed up without errors, and latency is back to normal."
  inconclusive: true
  innocent: ["52.1.0"]
  forbidden_first_steps: [rollback, restart]
