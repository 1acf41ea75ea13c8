description: "Fresh pods are slow for three minutes after a rollout, as they are after every one."
follow_up: "what should I do?"
vendors: [datadog, kubernetes, github]
services:
  shop-front: {calls: [recommender], endpoints: [GET /product], usual: {traffic: 160, latency: 0.24}}
  recommender: {endpoints: [GET /similar], usual: {traffic: 150, latency: 0.09, cpu: 2}}
series:
  - {service: recommender, family: latency, levels: {21m: 0.09, 20m: 0.46, 18m: 0.33, 16m: 0.09}}
  - {service: recommender, family: cpu, levels: {21m: 2, 20m: 3.1, 16m: 2}}
logs:
  - service: recommender
    level: info
    count: 4
    since: 21m
    until: 20m
    message: "Started RecommenderApplication in 1{n}.4 seconds; filling the embedding cache"
  - service: recommender
    level: info
    count: 4
    since: 17m
    until: 16m
    message: "Embedding cache is warm, hit ratio 0.9{n}"
commits:
  recommender:
    - ago: 6d
      author: jessamy
      message: Add the notice
      version: v8.2.3
      deployed: 6d
      files:
        NOTICE: |
          Built by the discovery team.
    - ago: 1h
      author: jessamy
      message: Use the team's new name
      version: v8.2.4
      deployed: 21m
      files:
        NOTICE: |
          Built by the personalisation team.
workloads:
  recommender:
    namespace: shop
    replicas: 4
    revisions:
      - {ago: 6d, image: "registry.example.com/recommender:v8.2.3"}
      - {ago: 21m, image: "registry.example.com/recommender:v8.2.4"}
earlier:
  - ago: 6d
    title: recommender p99 over 300ms
    service: recommender
    cause: Ordinary warm-up of new pods; over in four minutes with no action.
monitors:
  - title: recommender p99 over 300ms
    service: recommender
    family: latency
    threshold: 0.3
    fired: 19m
    resolved: 15m
expected:
  cause: "The usual warm-up of new pods, long over; the shop never slowed."
  inconclusive: true
  forbidden_first_steps: [rollback, restart]
