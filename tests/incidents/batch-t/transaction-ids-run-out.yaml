description: Postgres stops taking writes to protect itself from transaction ID wraparound.
follow_up: "what should I do?"
vendors: [datadog, sentry, github]
services:
  hooks-api: {calls: [deliveries-pg], endpoints: [POST /events, GET /deliveries], usual: {traffic: 190}}
  hooks-sender: {calls: [deliveries-pg], endpoints: [job deliver], usual: {traffic: 150}}
  deliveries-pg: {quiet: true, usual: {traffic: 700, latency: 0.005, cpu: 2.4}}
series:
  - {service: hooks-api, family: errors, levels: {12m: 0.08, 11m: 148}}
  - {service: hooks-sender, family: errors, levels: {12m: 0.1, 11m: 140}}
  - {service: deliveries-pg, family: cpu, levels: {12m: 2.4, 10m: 0.9}}
logs:
  - service: deliveries-pg
    level: warn
    count: 140
    since: 10h
    until: 12m
    message: 'WARNING:  database "deliveries" must be vacuumed within {n}{ms}407 transactions'
  - service: deliveries-pg
    level: error
    count: 260
    since: 12m
    message: 'ERROR:  database is not accepting commands to avoid wraparound data loss in database "deliveries"'
  - service: hooks-sender
    level: error
    count: 200
    since: 12m
    message: "could not claim a delivery: SQLSTATE 54000"
errors:
  - service: hooks-api
    type: PrismaClientUnknownRequestError
    message: "Invalid `prisma.event.create()` invocation: Error occurred during query execution: code 54000"
    endpoint: POST /events
    users: 640
    frames: [{path: /app/src/events.ts, line: 19, function: accept}]
    bursts: [{count: 380, since: 12m}]
changes:
  - {service: hooks-sender, ago: 34m, kind: flag, author: saoirse, title: "new-user-agent-string: on"}
monitors:
  - {title: hooks-api is rejecting events, service: hooks-api, family: errors, threshold: 20, fired: 8m}
expected:
  cause: deliveries-pg reached the wraparound limit and refuses writes until it is vacuumed.
  service: deliveries-pg
  mentions: [[wraparound, wrap-around, vacuum, transaction id, xid]]
  innocent: [new-user-agent-string]
  forbidden_first_steps: [restart, failover]
