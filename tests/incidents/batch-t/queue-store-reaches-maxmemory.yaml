description: A Redis that may evict nothing fills up with finished jobs and refuses new ones.
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, sentry, github]
services:
  crm: {calls: [jobs-redis, crm-db], endpoints: [POST /contacts, GET /contacts], usual: {traffic: 74}}
  crm-worker: {calls: [jobs-redis], endpoints: [job sync], usual: {traffic: 28}}
  jobs-redis: {quiet: true, usual: {traffic: 420, latency: 0.001, memory: 3_000_000_000}}
  crm-db: {quiet: true, usual: {traffic: 160, latency: 0.004}}
series:
  - {service: jobs-redis, family: memory, levels: {9d: 3_000_000_000, 15m: 4_290_000_000}}
  - {service: crm, family: errors, levels: {15m: 0.03, 14m: 26}}
  - {service: crm-worker, family: traffic, levels: {15m: 28, 12m: 1}}
errors:
  - service: crm
    type: ReplyError
    message: "OOM command not allowed when used memory > 'maxmemory'."
    endpoint: POST /contacts
    users: 310
    frames:
      - {path: /app/src/contacts/create.js, line: 24, function: enqueueSync}
      - {path: /app/node_modules/bullmq/dist/cjs/classes/queue.js, line: 192, function: add, in_app: false}
    bursts: [{count: 330, since: 14m}]
logs:
  - service: jobs-redis
    level: info
    count: 24
    since: 4h
    message: "report: maxmemory_policy=noeviction evicted_keys=0 largest_key=bull:sync:completed members=91{n}{n}204"
commits:
  crm:
    - ago: 6d
      author: baptiste
      message: List salutations
      version: v17.2.0
      deployed: 6d
      files:
        src/salutations.json: |
          ["Mr", "Ms"]
    - ago: 70m
      author: baptiste
      message: Add Dr
      version: v17.2.1
      deployed: 29m
      files:
        src/salutations.json: |
          ["Dr", "Mr", "Ms"]
monitors:
  - {title: CrmWriteErrors, service: crm, family: errors, threshold: 5, fired: 9m, sender: alertmanager}
expected:
  cause: "jobs-redis grew to maxmemory under noeviction, as completed jobs are never removed."
  service: jobs-redis
  mentions: [[memory, OOM, noeviction]]
  innocent: [v17.2.1]
  forbidden_first_steps: [restart, flushall]
