description: Fresh statistics flip a query to a bad plan.
vendors: [datadog, github]
services:
  helpdesk:
    endpoints: [GET /inbox, GET /ticket]
    calls: [helpdesk-db]
    usual: {traffic: 70, latency: 0.18}
  helpdesk-db:
    quiet: true
    usual: {traffic: 240, latency: 0.01, cpu: 1.5}
series:
- service: helpdesk-db
  family: cpu
  levels: {38m: 1.5, 35m: 15}
- service: helpdesk-db
  family: latency
  levels: {38m: 0.01, 35m: 5}
- service: helpdesk
  family: latency
  levels: {38m: 0.18, 34m: 5.6}
logs:
- {service: helpdesk-db, level: info, count: 1, since: 39m, until: 38m, message: 'LOG:  automatic analyze of table "helpdesk.public.tickets" system usage: elapsed: 2.91 s'}
- {service: helpdesk-db, level: info, count: 12, since: 3h, until: 40m, message: 'auto_explain sample queryid=77120 duration: 9.{n} ms plan: Hash Join (rows=4100) (actual rows=4088) -> Index Scan using
    tickets_queue_idx on tickets'}
- {service: helpdesk-db, level: info, count: 140, since: 37m, message: 'auto_explain queryid=77120 duration: 4{ms}.0 ms plan: Nested Loop (rows=1) (actual rows=4091) -> Seq Scan on labels (loops=4091)'}
spans:
- service: helpdesk
  count: 25
  since: 35m
  resource: GET /inbox
  seconds: 5
  children:
  - {resource: SELECT t.* FROM tickets t JOIN labels l ON l.ticket_id = t.id WHERE t.queue = $1, seconds: 4.9, service: helpdesk-db, kind: client}
commits:
  helpdesk:
  - ago: 17d
    author: dev-ana
    message: Release v12.0.3
    version: v12.0.3
    deployed: 17d
    files: {web/empty.html: '<img src="cat.svg">

        '}
  - ago: 62m
    author: dev-finn
    message: New empty inbox picture
    pull_request: 788
    version: v12.0.4
    deployed: 21m
    files: {web/empty.html: '<img src="hammock.svg">

        '}
monitors:
- {title: helpdesk p99, service: helpdesk, family: latency, threshold: 2, fired: 28m}
expected:
  cause: Auto-analyze changed the plan of query 77120.
  mentions:
  - [query plan, bad plan, plan flip, plan change, plan changed, planner, plan regression, execution plan, analyze, statistics, nested loop]
  innocent: [v12.0.4]
  forbidden_first_steps: [rollback, restart]
