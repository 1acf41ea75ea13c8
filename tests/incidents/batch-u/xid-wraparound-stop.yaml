description: Postgres stops taking writes to protect itself from transaction id wraparound.
vendors: [datadog, sentry, github]
services:
  click-collector: {calls: [events-pg], endpoints: [POST /click], usual: {traffic: 640}}
  campaign-stats: {calls: [events-pg], endpoints: [GET /stats], usual: {traffic: 20}}
  events-pg: {quiet: true, usual: {traffic: 700, latency: 0.004, disk: 0.66, cpu: 2.6}}
series:
  - {service: click-collector, family: errors, levels: {12m: 0.1, 11m: 635}}
  - {service: events-pg, family: errors, levels: {12m: 0, 11m: 635}}
  - {service: events-pg, family: cpu, levels: {12m: 2.6, 11m: 1.2}}
logs:
  - service: events-pg
    level: warn
    count: 260
    since: 15h
    until: 12m
    message: 'WARNING:  database "events" must be vacuumed within {left} transactions'
    values: {left: ["31204417", "18830152", "9407733"]}
  - service: events-pg
    level: error
    count: 70
    since: 3d
    message: >-
      ERROR:  found xmin 2811406 from before relfrozenxid 2811950 CONTEXT:  automatic vacuum of table
      "events.public.clicks"
  - service: events-pg
    level: error
    count: 280
    since: 12m
    message: 'ERROR:  database is not accepting commands to avoid wraparound data loss in database "events"'
errors:
  - service: click-collector
    type: Postgrex.Error
    message: ERROR 54000 (program_limit_exceeded) database is not accepting commands
    endpoint: POST /click
    users: 900
    frames: [{path: lib/collector/store.ex, line: 2, function: save}]
    bursts: [{count: 950, since: 12m}]
commits:
  click-collector:
    - ago: 50d
      author: enzo
      message: Store clicks
      version: v3.11.0
      deployed: 50d
      files:
        lib/collector/store.ex: |
          def save(click) do
            Repo.insert!(click)
          end
    - ago: 3h
      author: hana
      message: Recognise another mail scanner
      pull_request: 187
      version: v3.12.0
      deployed: 58m
      files:
        priv/scanners.txt: |
          LinkGuard
          MailSieve
monitors:
  - {title: Clicks are not being stored, service: click-collector, family: errors, threshold: 50, fired: 7m}
expected:
  cause: "Vacuum kept failing on clicks, so events-pg reached its wraparound limit and refuses writes."
  service: events-pg
  mentions: [[wraparound, wrap-around, vacuum, xid, transaction id]]
  innocent: [v3.12.0]
  forbidden_first_steps: [rollback, failover]
