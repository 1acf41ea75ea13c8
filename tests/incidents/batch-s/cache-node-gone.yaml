description: "One of three cache nodes dies, and its share of reads lands on the database."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
services:
  forum-web: {calls: [topics, badges], endpoints: [GET /topic], usual: {traffic: 380, latency: 0.2}}
  topics: {calls: [user-cards, topics-db], endpoints: [GET /posts], usual: {traffic: 340, latency: 0.14}}
  user-cards: {calls: [memcached, users-mysql], endpoints: [GET /cards], usual: {traffic: 900, latency: 0.02}}
  badges: {calls: [users-mysql], endpoints: [GET /badges], usual: {traffic: 40, latency: 0.04}}
  signup: {calls: [users-mysql], endpoints: [POST /signup], usual: {traffic: 3, latency: 0.2}}
  memcached:
    quiet: true
    usual: {traffic: 9000, latency: 0.001}
    parts:
      - {labels: {instance: mc-1}, levels: {traffic: {1h: 3000, 1m: 3000}}}
      - {labels: {instance: mc-2}, levels: {up: {25m: 1, 24m: 0}, traffic: {25m: 3000, 24m: 0}}}
      - {labels: {instance: mc-3}, levels: {traffic: {1h: 3000, 1m: 3000}}}
  users-mysql: {quiet: true, usual: {traffic: 260, latency: 0.005, cpu: 1.1}}
  topics-db: {quiet: true, usual: {traffic: 500, latency: 0.005}}
series:
  - {service: users-mysql, family: traffic, levels: {25m: 260, 23m: 3150}}
  - {service: users-mysql, family: cpu, levels: {25m: 1.1, 23m: 7.9}}
  - {service: users-mysql, family: latency, levels: {24m: 0.005, 21m: 1.3}}
  - {service: user-cards, family: latency, levels: {24m: 0.02, 21m: 1.9}}
  - {service: badges, family: latency, levels: {24m: 0.04, 21m: 1.4}}
  - {service: signup, family: latency, levels: {24m: 0.2, 21m: 2.9}}
  - {service: topics, family: latency, levels: {24m: 0.14, 21m: 2.1}}
  - {service: forum-web, family: latency, levels: {24m: 0.2, 21m: 2.2}}
logs:
  - service: user-cards
    level: warn
    count: 14
    since: 24m
    message: "Dalli: 10.6.0.22:11211 is down, treating as a miss"
  - service: users-mysql
    level: warn
    count: 170
    since: 22m
    message: "slow query: Query_time: 1.{n} Rows_examined: 1 SELECT * FROM users WHERE id = {ms}"
commits:
  badges:
    - ago: 26d
      author: saskia
      message: Release v2.2.0
      version: v2.2.0
      deployed: 26d
      files:
        badges.yml: |
          anniversary: One year
    - ago: 130m
      author: hollis
      message: Rename the anniversary badge
      pull_request: 319
      version: v2.2.1
      deployed: 28m
      files:
        badges.yml: |
          anniversary: Cake day
monitors:
  - {title: SignupSlow, service: signup, family: latency, threshold: 2, fired: 16m, sender: alertmanager}
expected:
  cause: "mc-2 is down, so a third of cached reads fall through to users-mysql."
  service: memcached
  mentions:
    - [mc-2, "10.6.0.22", cache node, memcached node, node down, node is down, instance down, instance is down]
  innocent: [v2.2.1]
