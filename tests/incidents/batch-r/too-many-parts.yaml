description: "A hand-run backfill inserts row by row, and the column store refuses everybody's inserts."
vendors: [datadog, gitlab]
config:
  services:
    clickhouse:
      metrics:
        clickhouse_parts_max_per_partition:
          source: datadog
          query: "avg:clickhouse.parts.max_per_partition{service:clickhouse,env:prod}"
          family: other
services:
  tracker-edge: {calls: [collector], endpoints: [POST /e], usual: {traffic: 1200, latency: 0.03}}
  collector: {calls: [event-buffer], endpoints: [POST /batch], usual: {traffic: 120, latency: 0.05}}
  event-buffer: {calls: [clickhouse], endpoints: [flush events], usual: {traffic: 2, latency: 0.4}}
  dashboards: {calls: [query-api], endpoints: [GET /chart], usual: {traffic: 20, latency: 0.7}}
  query-api: {calls: [clickhouse, meta-db], endpoints: [POST /query], usual: {traffic: 20, latency: 0.6}}
  history-loader: {calls: [clickhouse], quiet: true, usual: {traffic: 0, latency: 0.02}}
  clickhouse: {quiet: true, usual: {traffic: 25, latency: 0.4, cpu: 4}}
  meta-db: {quiet: true, usual: {traffic: 50, latency: 0.003}}
series:
  - {service: history-loader, family: traffic, levels: {71m: 0, 70m: 380}}
  - {service: clickhouse, family: traffic, levels: {71m: 25, 70m: 405}}
  - {service: clickhouse, family: other, name: clickhouse.parts.max_per_partition, levels: {70m: 40, 28m: 3000}}
  - {service: clickhouse, family: cpu, levels: {70m: 4, 50m: 14}}
  - {service: event-buffer, family: errors, levels: {28m: 0, 27m: 1.8}}
  - {service: event-buffer, family: saturation, levels: {28m: 0.05, 15m: 1}}
  - {service: collector, family: errors, levels: {16m: 0, 14m: 105}}
  - {service: tracker-edge, family: errors, levels: {16m: 0.1, 14m: 1040}}
  - {service: query-api, family: latency, levels: {70m: 0.6, 28m: 2}}
logs:
  - service: event-buffer
    level: error
    count: 130
    since: 27m
    message: >-
      Code: 252. DB::Exception: Too many parts (3001) in table 'prod.events'. Merges are processing significantly
      slower than inserts. (TOO_MANY_PARTS)
  - service: history-loader
    level: info
    count: 500
    since: 70m
    message: "insert into prod.events rows=1 source=acme-export.csv"
  - {service: collector, level: error, count: 240, since: 15m, message: "buffer is full, answering 503"}
commits:
  collector:
    - ago: 19d
      author: marit
      message: Release v2.44.0
      version: v2.44.0
      deployed: 19d
      files:
        ua.yaml: |
          browsers: [chrome, firefox, safari]
    - ago: 153m
      author: nils
      message: Recognise a new browser
      pull_request: 1018
      version: v2.44.1
      deployed: 20m
      files:
        ua.yaml: |
          browsers: [chrome, firefox, safari, ladybird]
notes:
  - kind: chat
    ago: 73m
    author: petronella
    text: "Loading a new customer's history with the old script, should be done by tomorrow."
monitors:
  - {title: Events are being dropped, service: tracker-edge, family: errors, threshold: 100, fired: 11m}
expected:
  cause: "history-loader inserts single rows, which makes more parts than ClickHouse can merge."
  service: history-loader
  mentions: [[parts, single-row, single row, row by row, one row, small inserts, "rows=1", backfill, unbatched]]
  innocent: [v2.44.1]
