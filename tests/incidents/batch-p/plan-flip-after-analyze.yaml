description: Fresh statistics make Postgres choose a bad plan for a hot query.
vendors: [prometheus, alertmanager, loki, grafana, github, tempo]
services:
  helpdesk: {calls: [tickets-pg], endpoints: [GET /inbox, "GET /tickets/:id"], usual: {traffic: 95, latency: 0.2}}
  tickets-pg: {quiet: true, usual: {traffic: 600, latency: 0.01, cpu: 2.2}}
series:
  - {service: tickets-pg, family: cpu, levels: {33m: 2.2, 30m: 15.5}}
  - {service: tickets-pg, family: latency, levels: {33m: 0.01, 30m: 6}}
  - {service: helpdesk, family: latency, levels: {33m: 0.2, 30m: 6.8}}
logs:
  - service: tickets-pg
    level: info
    count: 1
    since: 34m
    until: 33m
    message: >-
      LOG:  automatic analyze of table "helpdesk.public.tickets" system usage: CPU: user: 1.90 s, elapsed: 4.12 s
  - service: tickets-pg
    level: info
    count: 10
    since: 3h
    until: 35m
    message: >-
      LOG:  duration: 3.{ms} ms  queryid=771204 plan: Limit -> Index Scan using tickets_queue_state_idx on tickets
      (rows=50) (actual rows=50)
  - service: tickets-pg
    level: info
    count: 170
    since: 32m
    message: >-
      LOG:  duration: 5{ms}.2 ms  queryid=771204 plan: Limit -> Index Scan Backward using tickets_pkey on tickets
      (rows=50) Filter: (queue_id = $1 AND state = 'open') Rows Removed by Filter: 18204{ms}
spans:
  - service: helpdesk
    count: 30
    since: 30m
    resource: GET /inbox
    seconds: 5.9
    children:
      - resource: "SELECT * FROM tickets WHERE queue_id = $1 AND state = $2 ORDER BY id DESC LIMIT 50"
        seconds: 5.8
        service: tickets-pg
commits:
  helpdesk:
    - ago: 6d
      author: sorrel
      message: Add macros
      version: v57.0
      deployed: 5d
      files:
        helpdesk/macros.py: |
          GREETING = 'Hi {name},'
    - ago: 86m
      author: torvald
      message: Change the default greeting
      pull_request: 3021
      version: v57.1
      deployed: 64m
      files:
        helpdesk/macros.py: |
          GREETING = 'Hello {name},'
monitors:
  - {title: InboxSlow, service: helpdesk, family: latency, threshold: 2, fired: 24m, sender: alertmanager}
expected:
  cause: "After an automatic analyze, tickets-pg plans the inbox query as a backward scan of the primary key."
  service: tickets-pg
  mentions: [[plan, analyze, statistics, tickets_pkey]]
  innocent: [v57.1]
