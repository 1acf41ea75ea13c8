description: A callee's flag makes its answers too large for a caller's message limit.
vendors: [datadog, github]
services:
  agent-console:
    calls: [conversations, macros]
    endpoints: [GET /inbox]
    usual: {traffic: 75, latency: 0.25, memory: 6.0e+8}
  conversations: {calls: [threads-db], endpoints: [ListThreads], usual: {traffic: 80, latency: 0.08, cpu: 0.9}}
  macros: {endpoints: [ListMacros], usual: {traffic: 30}}
  threads-db: {quiet: true, usual: {traffic: 160, latency: 0.01}}
series:
  - {service: agent-console, family: errors, levels: {18m: 0.04, 17m: 21}}
  - {service: agent-console, family: latency, levels: {18m: 0.25, 16m: 0.8}}
  - {service: agent-console, family: memory, levels: {18m: 6.0e+8, 14m: 1.1e+9}}
  - {service: conversations, family: latency, levels: {18m: 0.08, 16m: 0.4}}
  - {service: conversations, family: cpu, levels: {18m: 0.9, 16m: 1.7}}
logs:
  - service: agent-console
    level: error
    count: 230
    since: 18m
    message: "Error: 8 RESOURCE_EXHAUSTED: Received message larger than max ({size} vs 4194304) method=ListThreads"
    values: {size: ["4810233", "6120954", "9377102", "5265518"]}
  - service: conversations
    level: info
    count: 100
    since: 2h
    until: 19m
    message: "finished call grpc.method=ListThreads grpc.code=OK sent_kb={kb}"
    values: {kb: ["38", "52", "71"]}
  - service: conversations
    level: info
    count: 40
    since: 18m
    message: "finished call grpc.method=ListThreads grpc.code=OK sent_kb={kb}"
    values: {kb: ["1900", "2750", "3400", "5977"]}
changes:
  - service: conversations
    ago: 19m
    kind: flag
    author: selim
    title: "embed-message-history: enabled for all workspaces"
commits:
  agent-console:
    - ago: 5d
      author: ruth
      message: Add shortcuts
      version: v40.2.0
      deployed: 5d
      files:
        src/keys.ts: |
          export const CLOSE = 'e';
    - ago: 1h
      author: ruth
      message: Add a shortcut to snooze
      pull_request: 3310
      version: v40.3.0
      deployed: 27m
      files:
        src/keys.ts: |
          export const CLOSE = 'e';
          export const SNOOZE = 'z';
monitors:
  - {title: Inbox fails to load, service: agent-console, family: errors, threshold: 6, fired: 11m}
expected:
  cause: The embed-message-history flag on conversations pushed replies past agent-console's 4 MB gRPC limit.
  service: conversations
  mentions: [[embed-message-history, message history]]
  innocent: [v40.3.0]
