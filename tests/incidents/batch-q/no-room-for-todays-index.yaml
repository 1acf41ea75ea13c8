description: A search cluster reaches its shard limit when the day's index is due.
vendors: [datadog, github]
config:
  services:
    audit-es:
      metrics:
        elasticsearch_active_shards:
          source: datadog
          query: "avg:elasticsearch.active_shards{service:audit-es,env:prod}"
          family: other
services:
  audit-ingest: {calls: [audit-es], endpoints: [POST /events], usual: {traffic: 220}}
  audit-viewer: {calls: [audit-es], endpoints: [GET /search], usual: {traffic: 5}}
  audit-es: {quiet: true, usual: {traffic: 60, disk: 0.52, cpu: 2}}
series:
  - {service: audit-ingest, family: errors, levels: {27m: 0, 26m: 215}}
  - service: audit-es
    family: other
    name: elasticsearch.active_shards
    levels: {30d: 2700, 1467m: 2990, 1466m: 3000}
  - {service: audit-es, family: cpu, levels: {27m: 2, 25m: 0.6}}
logs:
  - service: audit-ingest
    level: error
    count: 280
    since: 26m
    message: >-
      bulk item failed index=audit-daily-000301 status=400 {"type":"validation_exception","reason":"Validation Failed:
      1: this action would add [10] shards, but this cluster currently has [3000]/[3000] maximum normal shards open;"}
  - service: audit-es
    level: warn
    count: 40
    since: 8h
    message: "[o.e.d.s.RestSearchAction] [es-2] the [ignore_throttled] parameter is deprecated"
commits:
  audit-ingest:
    - ago: 6d
      author: quinby
      message: List actions
      version: v2.27.0
      deployed: 5d
      files:
        ingest/actions.go: |
          var known = []string{"login", "export"}
    - ago: 91m
      author: matthias
      message: Record invitations
      pull_request: 583
      version: v2.27.1
      deployed: 43m
      files:
        ingest/actions.go: |
          var known = []string{"login", "export", "invite"}
monitors:
  - {title: Audit events are being rejected, service: audit-ingest, family: errors, threshold: 20, fired: 21m}
expected:
  cause: audit-es is at its 3000-shard limit and cannot create the day's index.
  service: audit-es
  mentions: [[shard, shards]]
  innocent: [v2.27.1]
