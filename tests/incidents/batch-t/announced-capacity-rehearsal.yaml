description: An announced load test trips a traffic alert and harms nothing.
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, slack, github]
services:
  box-office:
    calls: [seat-map, waiting-room]
    endpoints: [GET /events, POST /holds]
    usual: {traffic: 90, latency: 0.16, cpu: 1}
  seat-map: {endpoints: [GET /seats], usual: {traffic: 70, latency: 0.05, cpu: 0.6}}
  waiting-room: {endpoints: [GET /position], usual: {traffic: 20}}
series:
  - {service: box-office, family: traffic, levels: {25m: 90, 15m: 450}}
  - {service: box-office, family: cpu, levels: {25m: 1, 15m: 3.6}}
  - {service: seat-map, family: traffic, levels: {25m: 70, 15m: 350}}
  - {service: seat-map, family: cpu, levels: {25m: 0.6, 15m: 2.2}}
logs:
  - service: box-office
    level: info
    count: 280
    since: 24m
    message: 'GET /events 200 {ms}ms ua="k6/0.52.0" x-test-run=festival-rehearsal'
notes:
  - kind: chat
    ago: 35m
    author: calla
    text: >-
      The agreed load test of box-office starts in ten minutes: five times normal for 45 minutes. The traffic alert
      may fire. I will stop it if latency or errors move.
commits:
  seat-map:
    - ago: 3h
      author: idris
      message: Recolour aisle seats
      version: v2.9.1
      deployed: 2h
      files:
        palette.json: |
          {"aisle": "teal"}
monitors:
  - title: BoxOfficeRequestRateHigh
    service: box-office
    family: traffic
    threshold: 350
    fired: 13m
    sender: alertmanager
expected:
  cause: A planned load test; latency and errors are unchanged.
  inconclusive: true
