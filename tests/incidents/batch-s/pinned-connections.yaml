description: "After node maintenance, long-lived connections all stay on the first pod that came back."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, kubernetes]
services:
  translate-web: {calls: [documents], endpoints: [POST /translate], usual: {traffic: 90, latency: 0.5}}
  documents: {calls: [segmenter, glossary], endpoints: [POST /document], usual: {traffic: 90, latency: 0.45}}
  segmenter: {calls: [memory-lookup], endpoints: [Segment], usual: {traffic: 90, latency: 0.3}}
  memory-lookup:
    calls: [tm-db]
    endpoints: [Lookup]
    usual: {traffic: 800, latency: 0.03}
    parts:
      - labels: {pod: lookup-0}
        levels: {traffic: {43m: 200, 40m: 800}, cpu: {43m: 0.6, 40m: 2}, latency: {43m: 0.03, 38m: 2.4}}
      - {labels: {pod: lookup-1}, levels: {traffic: {43m: 200, 40m: 0}, cpu: {43m: 0.6, 40m: 0.02}}}
      - {labels: {pod: lookup-2}, levels: {traffic: {43m: 200, 40m: 0}, cpu: {43m: 0.6, 40m: 0.02}}}
      - {labels: {pod: lookup-3}, levels: {traffic: {43m: 200, 40m: 0}, cpu: {43m: 0.6, 40m: 0.02}}}
  glossary: {endpoints: [GET /terms], usual: {traffic: 90, latency: 0.02}}
  plugins: {calls: [documents], endpoints: [POST /plugin], usual: {traffic: 10, latency: 0.5}}
  accounts: {endpoints: [GET /plan], usual: {traffic: 30, latency: 0.02}}
  tm-db: {quiet: true, usual: {traffic: 800, latency: 0.004}}
series:
  - {service: segmenter, family: latency, levels: {43m: 0.3, 38m: 4.9}}
  - {service: documents, family: latency, levels: {43m: 0.45, 38m: 5}}
  - {service: translate-web, family: latency, levels: {43m: 0.5, 38m: 5.1}}
  - {service: plugins, family: latency, levels: {43m: 0.5, 38m: 5}}
logs:
  - service: segmenter
    level: info
    count: 8
    since: 43m
    until: 41m
    message: "[core] Channel switches to new LB policy \"pick_first\"; Subchannel Connectivity change to READY"
  - {service: memory-lookup, level: info, count: 3, since: 39m, until: 37m, message: "serving gRPC on :9000, ready"}
commits:
  documents:
    - ago: 36d
      author: tilde
      message: Release v6.8.0
      version: v6.8.0
      deployed: 36d
      files:
        types.py: |
          TYPES = ['docx', 'pdf']
    - ago: 113m
      author: celeste
      message: Accept .odt files
      pull_request: 2421
      version: v6.8.1
      deployed: 48m
      files:
        types.py: |
          TYPES = ['docx', 'pdf', 'odt']
workloads:
  memory-lookup:
    namespace: lang
    replicas: 4
    revisions: [{ago: 14d, image: "registry.example.com/memory-lookup:3.0.9", limits: {cpu: "2"}}]
notes:
  - {kind: chat, ago: 36m, author: ivo, text: "Node patching in the lang pool is done, all pods are Ready."}
monitors:
  - {title: TranslateSlow, service: translate-web, family: latency, threshold: 3, fired: 32m, sender: alertmanager}
expected:
  cause: Every gRPC connection is pinned to lookup-0 while three pods idle.
  service: memory-lookup
  mentions: [[lookup-0, one pod, single pod, imbalanc, pinned, uneven, one instance, one replica]]
  innocent: [v6.8.1]
