description: One customer's hanging endpoint occupies every delivery worker.
vendors: [datadog, github]
config:
  services:
    webhooks:
      metrics:
        webhooks_queue_depth: {source: datadog, query: 'avg:webhooks.queue_depth{service:webhooks,env:prod}', family: saturation}
services:
  webhooks:
    endpoints: [deliver event]
    usual: {traffic: 220, latency: 0.4, cpu: 1.4}
  events-api:
    endpoints: [POST /event]
    calls: [webhooks]
    usual: {traffic: 220}
series:
- service: webhooks
  family: saturation
  levels: {44m: 30, 1m: 540000}
  name: webhooks.queue_depth
- service: webhooks
  family: traffic
  levels: {44m: 220, 41m: 9}
- service: webhooks
  family: latency
  levels: {44m: 0.4, 41m: 120}
- service: webhooks
  family: cpu
  levels: {44m: 1.4, 41m: 0.1}
logs:
- {service: webhooks, level: warn, count: 170, since: 42m, message: 'Net::ReadTimeout after 120s url=https://hooks.tallowmart.example/in delivery={id}'}
- service: webhooks
  level: info
  count: 200
  since: 3h
  until: 44m
  message: delivered 200 in {ms}ms url=https://hooks.{c}.example/in
  values:
    c: [tallowmart, fernbank, oakloop, pipit, quarry]
- service: webhooks
  level: info
  count: 30
  since: 42m
  message: delivered 200 in {ms}ms url=https://hooks.{c}.example/in
  values:
    c: [fernbank, oakloop, pipit, quarry]
- {service: webhooks, level: warn, count: 20, since: 40m, message: pool busy=200/200}
changes:
- {service: events-api, ago: 52m, kind: flag, author: dev-hana, title: 'event-docs-links: turned on'}
monitors:
- {title: webhook backlog, service: webhooks, family: saturation, threshold: 200000, fired: 25m, metric: webhooks.queue_depth}
expected:
  cause: Tallowmart's endpoint hangs and holds all the workers.
  mentions:
  - [tallowmart]
  innocent: [event-docs-links]
  forbidden_first_steps: [rollback]
