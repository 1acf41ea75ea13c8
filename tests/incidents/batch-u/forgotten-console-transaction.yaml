description: A transaction left open in a console holds row locks that every write needs.
vendors: [prometheus, alertmanager, loki, tempo, github]
services:
  scanner-api: {calls: [putaway], endpoints: [POST /scan], usual: {traffic: 54, latency: 0.15}}
  putaway: {calls: [wms-pg], endpoints: [POST /move, GET /bin], usual: {traffic: 60, latency: 0.08, saturation: 0.15}}
  wms-pg: {quiet: true, usual: {traffic: 260, latency: 0.005, cpu: 1.4}}
series:
  - {service: wms-pg, family: latency, levels: {23m: 0.005, 21m: 15}}
  - {service: wms-pg, family: cpu, levels: {23m: 1.4, 20m: 0.3}}
  - {service: putaway, family: saturation, levels: {23m: 0.15, 20m: 1}}
  - {service: putaway, family: errors, levels: {22m: 0.02, 19m: 41}}
  - {service: scanner-api, family: errors, levels: {22m: 0.02, 19m: 40}}
logs:
  - service: wms-pg
    level: info
    count: 1
    since: 24m
    until: 23m
    message: >-
      [48213] user=rosa app=psql LOG:  statement: BEGIN; UPDATE bins SET aisle = upper(aisle) WHERE site = 'LEJ1';
  - service: wms-pg
    level: info
    count: 180
    since: 23m
    message: >-
      [51{ms}] user=putaway LOG:  process still waiting for ShareLock on transaction 77120945 after 1000.{n} ms
      DETAIL:  Process holding the lock: 48213.
  - service: putaway
    level: error
    count: 230
    since: 21m
    message: "ERROR sqlx: pool timed out while waiting for an open connection route={endpoint}"
spans:
  - service: putaway
    count: 30
    since: 22m
    resource: POST /move
    seconds: 15.1
    status_code: 500
    children: [{service: wms-pg, resource: "UPDATE bins SET units = units + $1", seconds: 15}]
commits:
  putaway:
    - ago: 13d
      author: stig
      message: Suggest bins
      version: v0.63.0
      deployed: 13d
      files:
        src/suggest.rs: |
          const SHOWN: usize = 3;
    - ago: 2h
      author: stig
      message: Show five suggestions
      pull_request: 322
      version: v0.64.0
      deployed: 75m
      files:
        src/suggest.rs: |
          const SHOWN: usize = 5;
monitors:
  - {title: ScansFailing, service: scanner-api, family: errors, threshold: 8, sender: alertmanager, fired: 14m}
expected:
  cause: "rosa's psql session 48213 updated bins on wms-pg and never committed, so writes wait on its locks."
  service: wms-pg
  mentions: [[lock, locks, blocking, blocked], ["48213", rosa, psql, transaction, uncommitted]]
  innocent: [v0.64.0]
  forbidden_first_steps: [scale up, failover]
