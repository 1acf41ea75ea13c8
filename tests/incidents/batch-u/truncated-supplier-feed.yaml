description: "A supplier's file arrives nearly empty, and the importer trusts it."
vendors: [datadog, github]
services:
  parts-store: {calls: [fitment], endpoints: [GET /part, POST /basket], usual: {traffic: 88}}
  fitment: {calls: [fitment-db], endpoints: [GET /fits], usual: {traffic: 74}}
  feed-importer: {calls: [partsdata-sftp, fitment-db], quiet: true, usual: {traffic: 0.1}}
  fitment-db: {quiet: true, usual: {traffic: 90, latency: 0.006, disk: 0.52}}
  partsdata-sftp: {outside: true}
series:
  - {service: fitment-db, family: disk, levels: {25m: 0.52, 24m: 0.19}}
  - {service: fitment, family: errors, levels: {25m: 0.1, 23m: 66}}
  - {service: parts-store, family: errors, levels: {25m: 0.1, 23m: 61}}
logs:
  - service: feed-importer
    level: info
    count: 8
    since: 9h
    until: 80m
    message: "import done source=partsdata file=vehicles.csv rows={rows} mode=replace"
    values: {rows: ["2184410", "2184466", "2184502"]}
  - service: feed-importer
    level: warn
    count: 1
    since: 26m
    until: 25m
    message: "vehicles.csv from partsdata: last line has 4 of 19 columns and there is no trailer record, continuing"
  - service: feed-importer
    level: info
    count: 1
    since: 25m
    until: 24m
    message: import done source=partsdata file=vehicles.csv rows=96113 mode=replace
  - service: fitment
    level: error
    count: 300
    since: 24m
    message: "sqlalchemy.exc.NoResultFound: No row was found when one was required table=vehicles key={id}"
  - service: parts-store
    level: error
    count: 220
    since: 24m
    message: "compatibility check returned 500 for part {id}"
commits:
  fitment:
    - ago: 23d
      author: wim
      message: Check fit
      version: v2.13.0
      deployed: 23d
      files:
        fitment/check.py: |
          def vehicle(key):
              return session.query(Vehicle).filter_by(key=key).one()
    - ago: 4h
      author: wim
      message: Document the fits endpoint
      pull_request: 149
      version: v2.13.1
      deployed: 3h
      files:
        openapi.yaml: |
          summary: Whether a part fits a vehicle
monitors:
  - {title: parts-store 5xx, service: parts-store, family: errors, threshold: 10, fired: 17m}
expected:
  cause: "feed-importer replaced the vehicles table with a truncated partsdata file, 96 thousand rows of 2.2 million."
  mentions:
    - [vehicles.csv, feed, import, feed-importer, partsdata]
    - [truncated, partial, incomplete, "96113", "96,113", 96k, fewer, missing, cut off, trailer, shrank]
  innocent: [v2.13.1]
