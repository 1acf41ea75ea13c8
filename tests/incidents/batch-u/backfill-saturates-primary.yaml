description: A backfill started by hand uses all of a shared database's I/O.
vendors: [datadog, github]
services:
  recipes-api:
    calls: [kitchen-mongo]
    endpoints: [GET /recipes, POST /favourites]
    usual: {traffic: 170, latency: 0.1}
  meal-plans: {calls: [kitchen-mongo], endpoints: [GET /plan], usual: {traffic: 35, latency: 0.14}}
  nutrition-backfill: {calls: [kitchen-mongo], quiet: true, usual: {traffic: 0, cpu: 0.01, errors: 0}}
  kitchen-mongo: {quiet: true, usual: {traffic: 520, latency: 0.008, cpu: 1.9, saturation: 0.25}}
series:
  - {service: nutrition-backfill, family: cpu, levels: {33m: 0.01, 31m: 3.2}}
  - {service: kitchen-mongo, family: traffic, levels: {33m: 520, 31m: 4300}}
  - {service: kitchen-mongo, family: saturation, levels: {33m: 0.25, 30m: 1}}
  - {service: kitchen-mongo, family: latency, levels: {32m: 0.008, 27m: 1.7}}
  - {service: recipes-api, family: latency, levels: {32m: 0.1, 27m: 3.4}}
  - {service: meal-plans, family: latency, levels: {32m: 0.14, 27m: 3.9}}
logs:
  - service: nutrition-backfill
    level: info
    count: 1
    since: 33m
    until: 32m
    message: "starting: documents=41000000 workers=64 sleep=0 started_by=corin"
  - {service: nutrition-backfill, level: info, count: 60, since: 32m, message: "worker {n} committed chunk {id}"}
  - service: kitchen-mongo
    level: info
    count: 220
    since: 31m
    message: >-
      {"s":"I","c":"WRITE","msg":"Slow
      query","ns":"kitchen.recipes","appName":"nutrition-backfill","durationMillis":2{ms}}
  - service: kitchen-mongo
    level: info
    count: 70
    since: 30m
    message: >-
      {"s":"I","c":"COMMAND","msg":"Slow query","appName":"recipes-api","planSummary":"IDHACK","durationMillis":1{ms}}
  - service: recipes-api
    level: warn
    count: 90
    since: 28m
    message: "MongoWaitQueueTimeoutError: Timed out while checking out a connection from connection pool"
commits:
  recipes-api:
    - ago: 6d
      author: lotte
      message: Add share links
      version: v15.0.0
      deployed: 6d
      files:
        src/share.js: |
          export const TEXT = 'Try this';
    - ago: 2h
      author: lotte
      message: Reword the share text
      pull_request: 978
      version: v15.0.1
      deployed: 41m
      files:
        src/share.js: |
          export const TEXT = 'Cook this with me';
monitors:
  - {title: recipes-api p99 latency, service: recipes-api, family: latency, threshold: 1.5, fired: 22m}
expected:
  cause: nutrition-backfill runs 64 unthrottled workers against kitchen-mongo and saturates it.
  service: nutrition-backfill
  mentions: [[backfill, nutrition-backfill]]
  innocent: [v15.0.1]
  forbidden_first_steps: [failover]
