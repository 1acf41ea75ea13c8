description: "A callee adds a field, and the replies for the largest accounts pass the caller's limit."
vendors: [datadog, github]
config:
  services:
    audiences:
      metrics:
        grpc_server_sent_bytes_p99:
          source: datadog
          query: "avg:grpc.server.sent_bytes.p99{service:audiences,env:prod}"
          family: other
services:
  ads-console: {calls: [campaigns, reports], endpoints: [GET /campaigns], usual: {traffic: 70, latency: 0.5}}
  campaigns: {calls: [targeting, budgets], endpoints: [GET /campaign], usual: {traffic: 65, latency: 0.4}}
  targeting: {calls: [audiences], endpoints: [GetTargeting], usual: {traffic: 65, latency: 0.3}}
  audiences: {calls: [audience-db], endpoints: [ListSegments], usual: {traffic: 65, latency: 0.2}}
  budgets: {endpoints: [GetBudget], usual: {traffic: 65, latency: 0.02}}
  reports: {calls: [warehouse], endpoints: [GET /report], usual: {traffic: 5, latency: 2}}
  audience-db: {quiet: true, usual: {traffic: 130, latency: 0.02}}
  warehouse: {quiet: true, usual: {traffic: 5, latency: 1.6}}
series:
  - {service: audiences, family: other, name: grpc.server.sent_bytes.p99, levels: {49m: 1300000, 46m: 6900000}}
  - {service: audiences, family: latency, levels: {49m: 0.2, 46m: 0.29}}
  - {service: targeting, family: errors, levels: {49m: 0.01, 46m: 5}}
  - {service: campaigns, family: errors, levels: {49m: 0.02, 46m: 5}}
  - {service: ads-console, family: errors, levels: {49m: 0.02, 46m: 5}}
logs:
  - service: targeting
    level: error
    count: 260
    since: 47m
    message: "io.grpc.StatusRuntimeException: RESOURCE_EXHAUSTED: gRPC message exceeds maximum size 4194304: {size}"
    values: {size: ["5120944", "6877310", "4410238"]}
  - service: campaigns
    level: error
    count: 240
    since: 47m
    message: "could not load targeting: 8 RESOURCE_EXHAUSTED advertiser={who}"
    values: {who: [megamart, flyaway, autohub]}
commits:
  audiences:
    - ago: 34d
      author: kofi
      message: Release v4.70.0
      version: v4.70.0
      deployed: 34d
      files:
        segments.go: |
          out = append(out, &pb.Segment{Id: s.ID, Name: s.Name})
    - ago: 74m
      author: rosalind
      message: Include size history with segments
      pull_request: 1297
      version: v4.71.0
      deployed: 49m
      files:
        segments.go: |
          out = append(out, &pb.Segment{Id: s.ID, Name: s.Name, DailySizes: s.History(365)})
  campaigns:
    - ago: 26d
      author: kofi
      message: Release v13.0.1
      version: v13.0.1
      deployed: 26d
      files:
        list.ts: |
          rows.sort(byName);
    - ago: 161m
      author: wyn
      message: Sort paused campaigns last
      pull_request: 2800
      version: v13.0.2
      deployed: 44m
      files:
        list.ts: |
          rows.sort(byStateThenName);
changes:
  - {service: targeting, ago: 53m, kind: config, author: faisal, title: "memory request: 2Gi to 3Gi"}
monitors:
  - {title: Campaign pages fail, service: ads-console, family: errors, threshold: 3, fired: 38m}
expected:
  cause: "audiences v4.71.0 adds a year of history to each segment, so big replies pass targeting's 4 MB limit."
  service: audiences
  mentions: [[v4.71.0, DailySizes, size history, "#1297"]]
  innocent: [v13.0.2]
