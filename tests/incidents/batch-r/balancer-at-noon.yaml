description: The database's balancer moves chunks in busy hours and starves the donor shard.
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab]
services:
  social-api: {calls: [timeline, profiles], endpoints: [GET /home], usual: {traffic: 500, latency: 0.2}}
  timeline: {calls: [posts, ranking], endpoints: [GET /timeline], usual: {traffic: 380, latency: 0.16}}
  posts: {calls: [mongo-posts], endpoints: [GET /posts], usual: {traffic: 760, latency: 0.04}}
  comments: {calls: [mongo-posts], endpoints: [GET /comments], usual: {traffic: 140, latency: 0.05}}
  ranking: {endpoints: [POST /rank], usual: {traffic: 380, latency: 0.05}}
  profiles: {calls: [profiles-db], endpoints: [GET /profile], usual: {traffic: 200, latency: 0.02}}
  mongo-posts:
    quiet: true
    usual: {traffic: 2400, latency: 0.01}
    parts:
      - {labels: {shard: rs0}, levels: {latency: {1h: 0.01, 1m: 0.01}}}
      - {labels: {shard: rs1}, levels: {latency: {38m: 0.01, 34m: 1.6}, saturation: {38m: 0.4, 34m: 1}}}
      - {labels: {shard: rs2}, levels: {latency: {1h: 0.01, 1m: 0.01}}}
  profiles-db: {quiet: true, usual: {traffic: 240, latency: 0.003}}
series:
  - {service: posts, family: latency, levels: {38m: 0.04, 34m: 1.8}}
  - {service: comments, family: latency, levels: {38m: 0.05, 34m: 1.7}}
  - {service: timeline, family: latency, levels: {38m: 0.16, 34m: 2}}
  - {service: social-api, family: latency, levels: {38m: 0.2, 34m: 2.1}}
logs:
  - service: mongo-posts
    level: info
    count: 26
    since: 38m
    message: >-
      {"s":"I","c":"MIGRATE","ctx":"MoveChunk","msg":"Starting chunk migration
      donation","attr":{"ns":"app.posts","fromShard":"rs1","toShard":"rs2"}}
  - service: mongo-posts
    level: info
    count: 170
    since: 36m
    message: >-
      {"s":"I","c":"COMMAND","msg":"Slow
      query","attr":{"shard":"rs1","planSummary":"IXSCAN","docsExamined":20,"timeReadingMicros":1{ms}000}}
  - {service: profiles, level: error, count: 2000, since: 2d, message: "avatar fetch failed: 404 user={id}"}
changes:
  - {service: ranking, ago: 41m, kind: flag, author: dashiell, title: "recency-weight-b: 5% to 10%"}
monitors:
  - {title: HomeFeedLatency, service: social-api, family: latency, threshold: 1.2, fired: 28m, sender: alertmanager}
expected:
  cause: The balancer is migrating chunks off rs1 and saturates its disk.
  service: mongo-posts
  mentions: [[chunk, balancer, migration, rebalanc]]
  innocent: [recency-weight-b]
