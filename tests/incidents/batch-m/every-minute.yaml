description: A mistyped schedule runs a heavy job every minute.
vendors: [datadog, github]
services:
  crm:
    endpoints: [GET /contacts]
    calls: [crm-db]
    usual: {traffic: 90, latency: 0.15}
  dedupe-job:
    endpoints: [run dedupe]
    calls: [crm-db]
    usual: {traffic: 0.01, cpu: 0.05}
  crm-db:
    quiet: true
    usual: {traffic: 260, latency: 0.008, cpu: 2}
series:
- service: crm-db
  family: cpu
  levels: {42m: 2, 25m: 15.6}
- service: crm-db
  family: latency
  levels: {40m: 0.008, 22m: 1.9}
- service: crm
  family: latency
  levels: {40m: 0.15, 22m: 3.3}
- service: dedupe-job
  family: cpu
  levels: {42m: 0.05, 25m: 2.2}
logs:
- {service: dedupe-job, level: info, count: 42, since: 42m, message: 'starting full contact scan run={id}'}
- {service: crm-db, level: info, count: 90, since: 38m, message: 'user=dedupe LOG:  duration: 7{ms}00 ms  statement: SELECT a.id, b.id FROM contacts a JOIN contacts b ON a.email_norm % b.email_norm'}
commits:
  dedupe-job:
  - ago: 19d
    author: dev-ana
    message: Release v0.7.1
    version: v0.7.1
    deployed: 19d
    files: {deploy/cron.yaml: 'schedule: "0 2 * * *"

        concurrencyPolicy: Allow

        '}
  - ago: 558m
    author: dev-juno
    message: Move the scan to the afternoon
    pull_request: 93
    version: v0.7.2
    deployed: 9h
    files: {deploy/cron.yaml: 'schedule: "* 14 * * *"

        concurrencyPolicy: Allow

        '}
  crm:
  - ago: 19d
    author: dev-gus
    message: Release v44.0.0
    version: v44.0.0
    deployed: 19d
    files: {locales/en.yml: 'nav: Leads

        '}
  - ago: 105m
    author: dev-esi
    message: Rename Leads to Prospects
    pull_request: 2437
    version: v44.0.1
    deployed: 65m
    files: {locales/en.yml: 'nav: Prospects

        '}
monitors:
- {title: crm latency, service: crm, family: latency, threshold: 2, fired: 24m}
expected:
  cause: dedupe-job v0.7.2 starts a scan every minute for an hour.
  service: dedupe-job
  mentions:
  - [v0.7.2, '#93', cron, schedule]
  innocent: [v44.0.1]
  forbidden_first_steps: [failover]
