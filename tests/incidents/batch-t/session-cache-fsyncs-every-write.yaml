description: A durability setting makes a session cache wait for the disk on every write.
follow_up: "what should I do?"
vendors: [grafana, prometheus, alertmanager, loki, jaeger, github]
services:
  classroom:
    calls: [session-redis, lessons]
    endpoints: [GET /lesson, POST /answer]
    usual: {traffic: 260, latency: 0.11}
  gradebook: {calls: [session-redis], endpoints: [GET /grades], usual: {traffic: 30, latency: 0.14}}
  lessons: {endpoints: [GET /content], usual: {traffic: 170, latency: 0.04}}
  session-redis: {quiet: true, usual: {traffic: 880, latency: 0.0008, cpu: 0.3, memory: 2_100_000_000}}
series:
  - {service: session-redis, family: latency, levels: {22m: 0.0008, 21m: 0.42}}
  - {service: classroom, family: latency, levels: {22m: 0.11, 20m: 1.7}}
  - {service: gradebook, family: latency, levels: {22m: 0.14, 20m: 1.3}}
  - {service: classroom, family: errors, levels: {22m: 0.05, 19m: 5}}
logs:
  - service: classroom
    level: error
    count: 120
    since: 21m
    message: "RedisClient::ReadTimeoutError (Waited 1.0 seconds) in Rack::Session#commit_session"
spans:
  - service: classroom
    count: 40
    since: 20m
    resource: GET /lesson
    seconds: 0.9
    children:
      - {service: session-redis, resource: GET, seconds: 0.38}
      - {service: lessons, resource: GET /content, seconds: 0.03}
      - {service: session-redis, resource: SETEX, seconds: 0.44}
changes:
  - {service: session-redis, ago: 22m, kind: config, author: halvard, title: "appendfsync: everysec to always"}
  - {service: lessons, ago: 2h, kind: config, author: mireille, title: "default_caption_size: 14 to 16"}
commits:
  classroom:
    - ago: 4d
      author: mireille
      message: Praise right answers
      version: v61.2
      deployed: 4d
      files:
        config/locales/en.yml: |
          en:
            right: Correct
    - ago: 2h
      author: mireille
      message: Warm up the praise
      version: v61.3
      deployed: 44m
      files:
        config/locales/en.yml: |
          en:
            right: Well done
monitors:
  - {title: ClassroomSlow, service: classroom, family: latency, threshold: 1, fired: 14m, sender: alertmanager}
expected:
  cause: "session-redis was set to appendfsync always, so every command waits on the disk."
  service: session-redis
  mentions: [[appendfsync, fsync]]
  innocent: [v61.3, default_caption_size]
