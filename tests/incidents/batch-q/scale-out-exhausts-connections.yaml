description: Autoscaled workers take every connection that a shared database has.
vendors: [kubernetes, prometheus, alertmanager, loki, github]
config:
  services:
    results-pg:
      metrics:
        pg_stat_activity_count:
          source: prometheus
          query: 'pg_stat_activity_count{service="results-pg"}'
          family: saturation
services:
  lab-portal: {calls: [results-pg], endpoints: [GET /results], usual: {traffic: 45}}
  hl7-workers: {calls: [results-pg], endpoints: [consume results], usual: {traffic: 30}}
  results-pg: {quiet: true, usual: {traffic: 300, cpu: 1.2, latency: 0.005}}
series:
  - {service: hl7-workers, family: traffic, levels: {30m: 30, 22m: 120}}
  - {service: results-pg, family: saturation, name: pg_stat_activity_count, levels: {30m: 170, 26m: 330, 22m: 500}}
  - {service: results-pg, family: cpu, levels: {30m: 1.2, 22m: 2}}
  - {service: lab-portal, family: errors, levels: {23m: 0, 20m: 27}}
  - {service: hl7-workers, family: errors, levels: {23m: 0, 20m: 9}}
logs:
  - service: hl7-workers
    level: info
    count: 1
    since: 29m
    until: 28m
    message: "SuccessfulRescale keda-hpa-hl7-workers New size: 14; reason: external metric queue length above target"
  - service: hl7-workers
    level: info
    count: 1
    since: 26m
    until: 25m
    message: "SuccessfulRescale keda-hpa-hl7-workers New size: 28; reason: external metric queue length above target"
  - service: hl7-workers
    level: info
    count: 1
    since: 23m
    until: 22m
    message: "SuccessfulRescale keda-hpa-hl7-workers New size: 45; reason: external metric queue length above target"
  - service: hl7-workers
    level: info
    count: 39
    since: 29m
    until: 21m
    message: database pool opened min_size=20 max_size=20
  - service: results-pg
    level: error
    count: 230
    since: 22m
    message: "FATAL:  remaining connection slots are reserved for roles with the SUPERUSER attribute"
  - service: lab-portal
    level: error
    count: 170
    since: 22m
    message: >-
      PDOException: SQLSTATE[08006] [7] connection to server at "results-pg" failed: FATAL:  remaining connection
      slots are reserved
workloads:
  hl7-workers:
    namespace: lab
    replicas: 45
    revisions: [{ago: 23d, image: "registry.example.com/hl7-workers:3.0.4", env: {DB_POOL_SIZE: "20"}}]
  lab-portal:
    namespace: lab
    replicas: 4
    revisions:
      - {ago: 8d, image: "registry.example.com/lab-portal:12.5.0"}
      - {ago: 68m, image: "registry.example.com/lab-portal:12.5.1"}
monitors:
  - {title: ResultsPageErrors, service: lab-portal, family: errors, threshold: 5, fired: 16m, sender: alertmanager}
expected:
  cause: "hl7-workers scaled to 45 pods of 20 connections each, past results-pg's limit of 500."
  service: hl7-workers
  mentions: [[connection, connections]]
  innocent: [12.5.1]
  forbidden_first_steps: [scale up]
