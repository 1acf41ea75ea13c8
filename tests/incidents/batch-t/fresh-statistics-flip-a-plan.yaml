description: "An automatic analyze changes the plan of a hot query, with no change to code or schema."
follow_up: "what should I do?"
vendors: [datadog, github]
services:
  lab-portal: {calls: [results], endpoints: [GET /worklist], usual: {traffic: 48, latency: 0.2}}
  results: {calls: [lims-pg], endpoints: [GET /pending, POST /results], usual: {traffic: 60, latency: 0.08}}
  lims-pg: {quiet: true, usual: {traffic: 150, latency: 0.007, cpu: 1.1}}
series:
  - {service: lims-pg, family: cpu, levels: {24m: 1.1, 22m: 15.6}}
  - {service: lims-pg, family: latency, levels: {24m: 0.007, 21m: 4.4}}
  - {service: results, family: latency, levels: {24m: 0.08, 21m: 4.9}}
  - {service: lab-portal, family: latency, levels: {24m: 0.2, 21m: 5.1}}
logs:
  - service: lims-pg
    level: info
    count: 15
    since: 3h
    until: 25m
    message: >-
      LOG:  duration: {n}.2 ms  plan: Hash Join (rows=2140) (actual rows=2088) -> Index Scan using samples_state_idx
      on samples
  - service: lims-pg
    level: info
    count: 1
    since: 25m
    until: 24m
    message: 'LOG:  automatic analyze of table "lims.public.samples" system usage: elapsed: 3.11 s'
  - service: lims-pg
    level: info
    count: 190
    since: 24m
    message: >-
      LOG:  duration: 41{n}{n}.8 ms  plan: Nested Loop (rows=1) (actual rows=2102) -> Index Scan using
      samples_state_idx on samples -> Seq Scan on panels (loops=2102)
spans:
  - service: results
    count: 30
    since: 21m
    resource: GET /pending
    seconds: 4.3
    children:
      - service: lims-pg
        resource: "SELECT * FROM samples JOIN panels USING (panel_code) WHERE state = ?"
        seconds: 4.2
commits:
  results:
    - ago: 30d
      author: ottavia
      message: Print units
      version: v5.8.0
      deployed: 30d
      files:
        Units.cs: |
          const string Micro = "ug/L";
    - ago: 4h
      author: ottavia
      message: Spell micrograms as mcg
      version: v5.8.1
      deployed: 3h
      files:
        Units.cs: |
          const string Micro = "mcg/L";
monitors:
  - {title: The worklist is slow, service: lab-portal, family: latency, threshold: 2.5, fired: 16m}
expected:
  cause: "After an auto-analyze of samples, lims-pg expects one row and picks a nested loop."
  service: lims-pg
  mentions: [[plan, analyze, statistics, nested loop]]
  innocent: [v5.8.1]
