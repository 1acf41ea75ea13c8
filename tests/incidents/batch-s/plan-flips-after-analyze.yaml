description: Fresh statistics give an unchanged query a bad plan.
vendors: [datadog, github]
services:
  support-ui: {calls: [conversations], endpoints: [GET /inbox], usual: {traffic: 110, latency: 0.3}}
  conversations: {calls: [assignments, contacts], endpoints: [GET /open], usual: {traffic: 110, latency: 0.22}}
  assignments: {calls: [desk-pg], endpoints: [GET /assigned], usual: {traffic: 110, latency: 0.03}}
  contacts: {calls: [contacts-db], endpoints: [GET /contact], usual: {traffic: 130, latency: 0.02}}
  sla-timer: {calls: [desk-pg], endpoints: [run timers], usual: {traffic: 10, latency: 0.05}}
  widget: {calls: [conversations], endpoints: [POST /message], usual: {traffic: 40, latency: 0.2}}
  desk-pg: {quiet: true, usual: {traffic: 420, latency: 0.006, cpu: 2}}
  contacts-db: {quiet: true, usual: {traffic: 160, latency: 0.003}}
series:
  - {service: desk-pg, family: cpu, levels: {26m: 2, 24m: 15.6}}
  - {service: desk-pg, family: latency, levels: {26m: 0.006, 24m: 5}}
  - {service: assignments, family: latency, levels: {26m: 0.03, 24m: 5.4}}
  - {service: sla-timer, family: latency, levels: {26m: 0.05, 23m: 0.8}}
  - {service: conversations, family: latency, levels: {26m: 0.22, 24m: 5.6}}
  - {service: support-ui, family: latency, levels: {26m: 0.3, 24m: 5.7}}
logs:
  - service: desk-pg
    level: info
    count: 1
    since: 27m
    until: 26m
    message: "LOG:  automatic analyze of table \"desk.public.assignments\""
  - service: desk-pg
    level: info
    count: 12
    since: 4h
    until: 28m
    message: >-
      auto_explain sample: 1.{n} ms queryid=77120 Index Scan using assignments_agent_state_idx (rows=31) (actual
      rows=28)
  - service: desk-pg
    level: info
    count: 150
    since: 25m
    message: >-
      auto_explain sample: 4{ms}.0 ms queryid=77120 Nested Loop -> Index Scan Backward using assignments_pkey
      (rows=1) Rows Removed by Filter: 18211040
  - {service: contacts, level: error, count: 1900, since: 2d, message: "enrichment lookup returned 404 contact={id}"}
commits:
  assignments:
    - ago: 18d
      author: wendel
      message: Release v5.2.3
      version: v5.2.3
      deployed: 18d
      files:
        config/locales/en.yml: |
          away: Away
    - ago: 139m
      author: philippa
      message: Reword the away status
      pull_request: 1418
      version: v5.2.4
      deployed: 70m
      files:
        config/locales/en.yml: |
          away: Back soon
changes:
  - {service: support-ui, ago: 29m, kind: flag, author: kenji, title: "compact-inbox-rows: turned on"}
monitors:
  - {title: Agent inbox is slow, service: support-ui, family: latency, threshold: 3, fired: 19m}
expected:
  cause: "After an automatic analyze, the planner walks the primary key for the inbox query."
  service: desk-pg
  mentions: [[plan, analyze, statistics]]
  innocent: [v5.2.4, compact-inbox-rows]
