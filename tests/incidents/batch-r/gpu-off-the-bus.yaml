description: One inference node loses its GPU and falls back to the CPU while passing health checks.
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
services:
  helpdesk: {calls: [answers, tickets], endpoints: [POST /suggest], usual: {traffic: 60, latency: 0.6}}
  answers: {calls: [retrieval, tickets], endpoints: [POST /answer], usual: {traffic: 60, latency: 0.55}}
  retrieval: {calls: [embedder, vector-db], endpoints: [POST /retrieve], usual: {traffic: 60, latency: 0.15}}
  embedder:
    endpoints: [POST /embed]
    usual: {traffic: 80, latency: 0.05}
    parts:
      - {labels: {node: gpu-01}, levels: {latency: {1h: 0.05, 1m: 0.05}}}
      - {labels: {node: gpu-02}, levels: {latency: {1h: 0.05, 1m: 0.05}}}
      - {labels: {node: gpu-03}, levels: {latency: {31m: 0.05, 29m: 7.5}, cpu: {31m: 0.6, 29m: 15}}}
      - {labels: {node: gpu-04}, levels: {latency: {1h: 0.05, 1m: 0.05}}}
  indexer: {calls: [embedder, vector-db], endpoints: [consume articles], usual: {traffic: 20, latency: 0.1}}
  tickets: {calls: [tickets-db], endpoints: [GET /ticket], usual: {traffic: 90, latency: 0.03}}
  vector-db: {quiet: true, usual: {traffic: 80, latency: 0.02}}
  tickets-db: {quiet: true, usual: {traffic: 150, latency: 0.004}}
series:
  - {service: retrieval, family: latency, levels: {31m: 0.15, 29m: 7.6}}
  - {service: indexer, family: latency, levels: {31m: 0.1, 29m: 7.6}}
  - {service: answers, family: latency, levels: {31m: 0.55, 29m: 8}}
  - {service: helpdesk, family: latency, levels: {31m: 0.6, 29m: 8.1}}
logs:
  - service: embedder
    level: warn
    count: 1
    since: 31m
    until: 30m
    message: "gpu-03 kernel: NVRM: Xid (PCI:0000:3b:00): 79, GPU has fallen off the bus."
  - service: embedder
    level: info
    count: 1
    since: 30m
    until: 29m
    message: "gpu-03 [W:onnxruntime] Falling back to ['CPUExecutionProvider'] and retrying."
  - {service: answers, level: warn, count: 2100, since: 2d, message: "prompt truncated to 8192 tokens ticket={id}"}
spans:
  - service: retrieval
    count: 25
    since: 29m
    resource: POST /retrieve
    seconds: 7.3
    children:
      - {service: embedder, resource: POST /embed, seconds: 7.2, attributes: {node: gpu-03}}
      - {service: vector-db, resource: search, seconds: 0.02}
  - service: retrieval
    count: 75
    since: 29m
    resource: POST /retrieve
    seconds: 0.08
    children:
      - {service: embedder, resource: POST /embed, seconds: 0.04, attributes: {node: "{node}"}}
      - {service: vector-db, resource: search, seconds: 0.02}
    values: {node: [gpu-01, gpu-02, gpu-04]}
changes:
  - {service: retrieval, ago: 35m, kind: config, author: sefa, title: "top_k: 8 to 10"}
monitors:
  - {title: SuggestionsSlow, service: helpdesk, family: latency, threshold: 4, fired: 23m, sender: alertmanager}
expected:
  cause: gpu-03 lost its GPU and embeds on the CPU.
  service: embedder
  mentions: [gpu-03]
  innocent: [top_k]
