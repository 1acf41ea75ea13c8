description: Trace logging left on after a debugging session fills the disk.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  dispatch:
    endpoints: [POST /jobs]
    calls: [dispatch-db]
    usual: {traffic: 90, disk: 0.34}
  dispatch-db:
    quiet: true
    usual: {traffic: 140, disk: 0.5}
series:
- service: dispatch
  family: disk
  levels: {7h: 0.34, 14m: 1}
- service: dispatch
  family: errors
  levels: {14m: 0.02, 12m: 33}
logs:
- {service: dispatch, level: debug, count: 600, since: 7h, until: 14m, message: 'TRACE o.h.type.descriptor.sql.BasicBinder - binding parameter [{n}] as [VARCHAR] - [{id}]'}
- {service: dispatch, level: error, count: 200, since: 14m, message: 'java.io.IOException: No space left on device writing /var/lib/dispatch/spool/{id}.tmp'}
- {service: dispatch, level: warn, count: 4, since: 50m, message: 'diskwatch: largest path /var/log/dispatch/app.log 131G of 200G'}
commits:
  dispatch:
  - ago: 12d
    author: dev-hana
    message: Release v7.7.0
    version: v7.7.0
    deployed: 12d
    files: {src/main/resources/messages.properties: 'job.cancelled=Job canceled

        '}
  - ago: 150m
    author: dev-ivo
    message: Spell cancelled one way
    pull_request: 1851
    version: v7.7.1
    deployed: 95m
    files: {src/main/resources/messages.properties: 'job.cancelled=Job cancelled

        '}
changes:
- {service: dispatch, ago: 7h, kind: config, author: dev-juno, title: 'logging.level.root: INFO to TRACE'}
monitors:
- {title: DispatchErrors, service: dispatch, family: errors, threshold: 5, fired: 8m, sender: alertmanager}
expected:
  cause: TRACE logging filled the disk.
  service: dispatch
  mentions:
  - [logging.level, log level, logging level, TRACE logging, to TRACE, TRACE-level]
  innocent: [v7.7.1]
