description: One customer's few huge exports occupy every worker.
follow_up: "what should I do?"
vendors: [datadog, github]
services:
  expenses-web: {calls: [report-engine], endpoints: [GET /reports, POST /exports], usual: {traffic: 44, latency: 0.5}}
  report-engine:
    calls: [spend-warehouse]
    endpoints: [POST /render]
    usual: {traffic: 12, latency: 0.45, cpu: 1.5, memory: 2_000_000_000}
  spend-warehouse: {quiet: true, usual: {traffic: 25, latency: 0.1}}
series:
  - {service: report-engine, family: cpu, levels: {27m: 1.5, 22m: 7.8}}
  - {service: report-engine, family: memory, levels: {27m: 2_000_000_000, 5m: 11_000_000_000}}
  - {service: report-engine, family: latency, levels: {25m: 0.45, 20m: 29}}
  - {service: expenses-web, family: latency, levels: {25m: 0.5, 20m: 30}}
logs:
  - service: report-engine
    level: info
    count: 160
    since: 2h
    until: 22m
    message: "render started org={org} range=30d rows={ms}"
    values: {org: [pinefold, ottermill, larkspur, harbourline, brightkiln]}
  - service: report-engine
    level: info
    count: 8
    since: 27m
    until: 22m
    message: "render started org=harbourline range=2555d rows=1840{n}{n}12"
  - service: report-engine
    level: info
    count: 60
    since: 22m
    message: "render in progress worker={worker} org=harbourline sheet=transactions"
    values: {worker: [w1, w2, w3, w4, w5, w6, w7, w8]}
  - service: report-engine
    level: warn
    count: 110
    since: 22m
    message: "no free worker (8 of 8 busy), queued org={org}"
    values: {org: [pinefold, ottermill, larkspur, brightkiln]}
changes:
  - {service: expenses-web, ago: 45m, kind: flag, author: lorcan, title: "mileage-icon-refresh: on"}
monitors:
  - {title: Reports are slow, service: expenses-web, family: latency, threshold: 8, fired: 17m}
expected:
  cause: Eight seven-year exports by harbourline hold all of report-engine's workers.
  service: report-engine
  mentions: [harbourline]
  innocent: [mileage-icon-refresh]
