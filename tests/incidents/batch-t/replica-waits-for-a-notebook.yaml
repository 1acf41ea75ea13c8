description: "A read replica stops replaying for a long query, so new records seem not to exist."
follow_up: "what should I do?"
vendors: [datadog, sentry, github]
config:
  services:
    tickets-replica:
      metrics:
        lag:
          source: datadog
          query: "avg:postgresql.replication_delay{service:tickets-replica,env:prod}"
          family: saturation
services:
  helpdesk:
    calls: [tickets-primary, tickets-replica]
    endpoints: [POST /tickets, GET /tickets/one]
    usual: {traffic: 68}
  tickets-primary: {quiet: true, usual: {traffic: 40, latency: 0.005}}
  tickets-replica: {quiet: true, usual: {traffic: 170, latency: 0.004, cpu: 0.9}}
series:
  - {service: tickets-replica, family: saturation, name: postgresql.replication_delay, levels: {29m: 0.2, 1m: 1680}}
  - {service: tickets-replica, family: cpu, levels: {32m: 0.9, 31m: 1.9}}
  - {service: helpdesk, family: errors, levels: {29m: 0.03, 26m: 5, 3m: 11}}
errors:
  - service: helpdesk
    type: Ticket.DoesNotExist
    message: Ticket matching query does not exist.
    endpoint: GET /tickets/one
    users: 410
    frames: [{path: /app/desk/views.py, line: 2, function: detail}]
    bursts: [{count: 300, since: 28m}]
logs:
  - service: tickets-replica
    level: info
    count: 1
    since: 29m
    until: 28m
    message: >-
      LOG:  recovery still waiting after 1000.2 ms: recovery conflict on snapshot DETAIL:  Conflicting process: 30552.
  - service: tickets-replica
    level: info
    count: 14
    since: 28m
    message: >-
      long query report: pid=30552 user=analyst application_name=jupyter state=active query=SELECT agent_id,
      percentile_cont(0.5) WITHIN GROUP
commits:
  helpdesk:
    - ago: 70d
      author: mabel
      message: Read tickets from the replica
      version: v8.0.0
      deployed: 70d
      files:
        desk/views.py: |
          def detail(request, pk):
              return show(Ticket.objects.using('replica').get(pk=pk))
        desk/macros.py: |
          SIGN_OFF = 'Regards'
    - ago: 2h
      author: mabel
      message: Soften the sign-off
      version: v8.0.1
      deployed: 68m
      files:
        desk/macros.py: |
          SIGN_OFF = 'Kind regards'
monitors:
  - {title: helpdesk error rate, service: helpdesk, family: errors, threshold: 4, fired: 21m}
expected:
  cause: tickets-replica is half an hour behind because an analyst's query blocks replay.
  service: tickets-replica
  mentions: [[lag, replication, behind, replay, stale, recovery conflict, "30552"]]
  innocent: [v8.0.1]
  forbidden_first_steps: [failover]
