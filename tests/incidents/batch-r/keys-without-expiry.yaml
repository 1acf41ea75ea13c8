description: "A refactor drops an expiry; nine hours later a shared Redis refuses another team's writes."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, sentry, confluence]
config:
  services:
    shared-redis:
      metrics:
        redis_db_keys: {source: prometheus, query: "redis_db_keys{service=\"shared-redis\"}", family: other}
        redis_db_keys_expiring:
          source: prometheus
          query: "redis_db_keys_expiring{service=\"shared-redis\"}"
          family: other
services:
  clinic-web: {calls: [appointments, slots], endpoints: [POST /book], usual: {traffic: 35, latency: 0.3}}
  appointments: {calls: [reminders, appts-db], endpoints: [POST /appointments], usual: {traffic: 20, latency: 0.2}}
  reminders: {calls: [shared-redis], endpoints: [POST /schedule], usual: {traffic: 20, latency: 0.02}}
  slots: {calls: [shared-redis, calendar-sync], endpoints: [GET /slots], usual: {traffic: 140, latency: 0.09}}
  calendar-sync: {endpoints: [GET /busy], usual: {traffic: 50, latency: 0.07}}
  patients: {calls: [appts-db], endpoints: [GET /patient], usual: {traffic: 30, latency: 0.03}}
  shared-redis: {quiet: true, usual: {traffic: 900, latency: 0.001, memory: 2100000000}}
  appts-db: {quiet: true, usual: {traffic: 160, latency: 0.004}}
series:
  - {service: shared-redis, family: memory, levels: {12h: 2100000000, 9h: 2100000000, 19m: 12800000000}}
  - {service: shared-redis, family: other, name: redis_db_keys, levels: {12h: 410000, 9h: 410000, 19m: 4800000}}
  - {service: shared-redis, family: other, name: redis_db_keys_expiring, levels: {9h: 390000, 530m: 6000}}
  - {service: reminders, family: errors, levels: {19m: 0, 18m: 19}}
  - {service: appointments, family: errors, levels: {19m: 0.02, 18m: 19}}
  - {service: clinic-web, family: errors, levels: {19m: 0.03, 18m: 19}}
logs:
  - {service: slots, level: debug, count: 200, since: 18m, message: cache write skipped}
  - service: appointments
    level: error
    count: 300
    since: 18m
    message: "could not schedule reminder, transaction aborted booking={id}"
errors:
  - service: reminders
    type: "RedisClient::OutOfMemoryError"
    message: "OOM command not allowed when used memory > 'maxmemory'."
    endpoint: POST /schedule
    users: 280
    frames: [{path: app/schedule.rb, line: 2, function: enqueue}]
    bursts: [{count: 340, since: 18m}]
commits:
  slots:
    - ago: 24d
      author: ike
      message: Release v2.76.0
      version: v2.76.0
      deployed: 24d
      files:
        src/cache.ts: |
          export const put = (search: Search, v: string) =>
            redis.setex(`slots:${search.id}`, 300, v).catch(skip);
    - ago: 601m
      author: ferran
      message: Move to the new Redis client
      pull_request: 543
      version: v2.77.0
      deployed: 9h
      files:
        src/cache.ts: |
          export const put = (search: Search, v: string) =>
            redis.set(`slots:${search.id}`, v).catch(skip);
  reminders:
    - ago: 37d
      author: wendel
      message: Release v1.14.2
      version: v1.14.2
      deployed: 37d
      files:
        app/schedule.rb: |
          def enqueue(visit)
            SmsJob.perform_at(visit.at - 12.hours, visit.id)
          end
    - ago: 68m
      author: lotte
      message: Remind a day ahead
      pull_request: 2175
      version: v1.14.3
      deployed: 27m
      files:
        app/schedule.rb: |
          def enqueue(visit)
            SmsJob.perform_at(visit.at - 24.hours, visit.id)
          end
notes:
  - kind: runbook
    ago: 80d
    author: lotte
    text: "shared-redis holds the reminder queue and the slot cache. Policy is noeviction, 12 GB, no persistence."
    title: shared-redis holds the reminder queue and the slot cache
monitors:
  - {title: BookingFailures, service: clinic-web, family: errors, threshold: 5, fired: 13m, sender: alertmanager}
expected:
  cause: "slots v2.77.0 writes cache keys with no expiry, and they filled shared-redis."
  service: slots
  mentions: [[v2.77.0, TTL, expir, setex, "#543"]]
  innocent: [v1.14.3]
  forbidden_first_steps: [restart shared-redis, flushall]
