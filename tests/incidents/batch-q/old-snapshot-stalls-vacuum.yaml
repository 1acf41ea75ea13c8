description: "A days-old snapshot stops vacuum, and a queue table bloats until polling crawls."
vendors: [datadog, github]
services:
  task-runner: {calls: [app-pg], endpoints: [poll jobs], usual: {traffic: 120, latency: 0.03}}
  app-api: {calls: [app-pg], endpoints: [POST /exports], usual: {traffic: 60, latency: 0.12}}
  app-pg: {quiet: true, usual: {traffic: 800, latency: 0.006, cpu: 1.5, disk: 0.4}}
  bi-notebooks: {quiet: true, calls: [app-pg]}
series:
  - {service: task-runner, family: latency, levels: {3d: 0.03, 1d: 0.5, 4h: 1.3, 1m: 2.2}}
  - {service: app-pg, family: cpu, levels: {3d: 1.5, 1d: 3.6, 1m: 7.1}}
  - {service: app-pg, family: disk, levels: {3d: 0.4, 1m: 0.51}}
  - {service: app-pg, family: latency, levels: {3d: 0.006, 1d: 0.4, 1m: 2}}
logs:
  - service: app-pg
    level: info
    count: 50
    since: 6h
    message: >-
      LOG:  automatic vacuum of table "app.public.oban_jobs": tuples: 0 removed, 61{ms}400 remain, 61{ms}100 are dead
      but not yet removable, oldest xmin: 704118220
  - service: app-pg
    level: info
    count: 12
    since: 6h
    message: >-
      oldest backend: pid=8842 usename=bi_reader application_name=bi-notebooks state=idle in transaction
      backend_xmin=704118220 xact_age=2 days
  - service: app-pg
    level: info
    count: 140
    since: 2h
    message: >-
      LOG:  duration: 1{ms}.7 ms  execute: SELECT id FROM oban_jobs WHERE state = 'available' ORDER BY priority LIMIT
      20 FOR UPDATE SKIP LOCKED
commits:
  task-runner:
    - ago: 6d
      author: ivo
      message: Export data
      version: v0.71.0
      deployed: 5d
      files:
        lib/runner/export.ex: |
          defmodule Export do
            @name "export.csv"
          end
    - ago: 67m
      author: ines
      message: Rename the export file
      pull_request: 466
      version: v0.71.1
      deployed: 50m
      files:
        lib/runner/export.ex: |
          defmodule Export do
            @name "your-data.csv"
          end
monitors:
  - {title: Job polling is slow, service: task-runner, family: latency, threshold: 2, fired: 18m}
expected:
  cause: "An idle transaction from bi-notebooks stops vacuum on app-pg, so oban_jobs is bloated with dead rows."
  service: app-pg
  mentions: [[vacuum, bloat, dead tuples, dead rows, idle in transaction, "8842", xmin]]
  innocent: [v0.71.1]
