description: A hand-run clean-up script blocks a shared Redis with KEYS.
vendors: [datadog, github]
services:
  forum-web:
    calls: [session-redis, forum-db]
    endpoints: ["GET /t/:id", POST /posts]
    usual: {traffic: 260, latency: 0.2}
  chat-socket: {calls: [session-redis], endpoints: [GET /ws], usual: {traffic: 70, latency: 0.05}}
  session-redis: {quiet: true, usual: {traffic: 5200, latency: 0.001, cpu: 0.25, memory: 9000000000}}
  forum-db: {quiet: true, usual: {traffic: 700}}
series:
  - {service: session-redis, family: cpu, levels: {17m: 0.25, 16m: 1}}
  - {service: session-redis, family: latency, levels: {17m: 0.001, 16m: 2.8}}
  - {service: session-redis, family: traffic, levels: {17m: 5200, 16m: 900}}
  - {service: forum-web, family: latency, levels: {17m: 0.2, 15m: 3.4}}
  - {service: forum-web, family: errors, levels: {17m: 0.1, 15m: 64}}
  - {service: chat-socket, family: errors, levels: {17m: 0, 15m: 19}}
logs:
  - service: session-redis
    level: warn
    count: 140
    since: 16m
    message: 'slowlog duration_us=27{ms}04 cmd="KEYS draft:{ms}:*" client=10.0.9.4:51822 name=purge_drafts.rb'
  - service: forum-web
    level: error
    count: 230
    since: 16m
    message: "RedisClient::ReadTimeoutError (Waited 1.0 seconds (redis://session-redis:6379))"
  - service: chat-socket
    level: error
    count: 120
    since: 16m
    message: "Error: Command timed out at Timeout._onTimeout (/app/node_modules/ioredis/built/Command.js:192:33)"
commits:
  forum-web:
    - ago: 15d
      author: quinby
      message: List emoji
      version: v3.4.11
      deployed: 14d
      files:
        config/emoji.yml: |
          - wave
          - heart
    - ago: 51m
      author: kip
      message: Add an otter
      pull_request: 8801
      version: v3.4.12
      deployed: 27m
      files:
        config/emoji.yml: |
          - wave
          - heart
          - otter
notes:
  - kind: chat
    ago: 21m
    author: jessamy
    text: "Picking up the ticket about leftover drafts of deleted accounts. About 9,000 accounts to get through."
monitors:
  - {title: forum-web 5xx, service: forum-web, family: errors, threshold: 20, fired: 11m}
expected:
  cause: "purge_drafts.rb runs KEYS over and over on session-redis, blocking every other client."
  service: session-redis
  mentions: [[KEYS, purge_drafts]]
  innocent: [v3.4.12]
  forbidden_first_steps: [failover]
