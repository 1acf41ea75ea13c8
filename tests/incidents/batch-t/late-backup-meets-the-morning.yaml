description: A backup that failed in the night is retried at the busiest hour.
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, tempo, github]
services:
  parking-api: {calls: [permits-mongo, plates], endpoints: [POST /sessions], usual: {traffic: 96, latency: 0.13}}
  plates: {endpoints: [POST /recognise], usual: {traffic: 60, latency: 0.06}}
  nightly-dump: {calls: [permits-mongo], quiet: true, usual: {traffic: 0, cpu: 0.01}}
  permits-mongo: {quiet: true, usual: {traffic: 280, latency: 0.007, cpu: 1.3}}
series:
  - {service: nightly-dump, family: cpu, levels: {33m: 0.01, 32m: 1.9}}
  - {service: permits-mongo, family: cpu, levels: {33m: 1.3, 30m: 3.3}}
  - {service: permits-mongo, family: latency, levels: {32m: 0.007, 27m: 0.85}}
  - {service: parking-api, family: latency, levels: {32m: 0.13, 27m: 2.1}}
logs:
  - service: nightly-dump
    level: error
    count: 1
    since: 391m
    until: 390m
    message: "Failed: error connecting to the archive host; the scheduler will retry in 6h"
  - service: nightly-dump
    level: info
    count: 1
    since: 33m
    until: 32m
    message: "mongodump --readPreference=primary --numParallelCollections=8 starting, attempt 2"
  - service: nightly-dump
    level: info
    count: 50
    since: 32m
    message: "[#####...................]  parking.sessions  4{ms}120/212004118"
  - service: permits-mongo
    level: info
    count: 170
    since: 30m
    message: >-
      {"c":"COMMAND","msg":"Slow
      query","ns":"parking.permits","planSummary":"IXSCAN","docsExamined":1,"timeReadingMicros":7{n}{n}210}
spans:
  - service: parking-api
    count: 30
    since: 27m
    resource: POST /sessions
    seconds: 1.7
    children:
      - {service: plates, resource: POST /recognise, seconds: 0.05}
      - {service: permits-mongo, resource: find permits, seconds: 0.8, repeat: 2}
commits:
  plates:
    - ago: 2h
      author: eskil
      message: Recognise diplomatic plates
      version: v2.5.0
      deployed: 48m
      files:
        formats.txt: |
          standard
          diplomatic
monitors:
  - title: ParkingApiLatency
    service: parking-api
    family: latency
    threshold: 1.2
    fired: 22m
    sender: alertmanager
expected:
  cause: nightly-dump's retried mongodump is reading everything from the primary at peak.
  service: nightly-dump
  mentions: [[backup, mongodump, dump]]
  innocent: [v2.5.0]
  forbidden_first_steps: [failover]
