description: A new ingress policy leaves out one caller's namespace.
vendors: [kubernetes, prometheus, alertmanager, loki, github, grafana]
services:
  returns-desk: {calls: [label-printer], endpoints: [POST /returns], usual: {traffic: 11, latency: 0.4}}
  dispatch: {calls: [label-printer], endpoints: [POST /shipments], usual: {traffic: 52}}
  label-printer: {endpoints: [POST /labels], usual: {traffic: 62, latency: 0.2}}
series:
  - {service: returns-desk, family: errors, levels: {19m: 0, 16m: 10}}
  - {service: returns-desk, family: latency, levels: {19m: 0.4, 16m: 10}}
  - {service: label-printer, family: traffic, levels: {19m: 62, 16m: 52}}
logs:
  - service: returns-desk
    level: error
    count: 150
    since: 18m
    message: "httpx.ConnectTimeout: timed out url=http://label-printer.shipping.svc:8080/labels return_id={id}"
  - service: label-printer
    level: warn
    count: 45
    since: 7h
    message: "font Noto Sans Thai not found, falling back to DejaVu Sans"
commits:
  returns-desk:
    - ago: 13d
      author: sorrel
      message: List reasons
      version: 0.31.4
      deployed: 12d
      files:
        returns/reasons.py: |
          REASONS = ['damaged', 'wrong size']
    - ago: 112m
      author: mirel
      message: Add a reason for returns
      pull_request: 140
      version: 0.31.5
      deployed: 58m
      files:
        returns/reasons.py: |
          REASONS = ['damaged', 'wrong size', 'arrived late']
changes:
  - service: label-printer
    ago: 20m
    kind: config
    author: garrow
    title: "Applied NetworkPolicy shipping/baseline-ingress: allow from namespaces shipping, monitoring"
workloads:
  returns-desk:
    namespace: aftersales
    revisions:
      - {ago: 12d, image: "registry.example.com/returns-desk:0.31.4"}
      - {ago: 58m, image: "registry.example.com/returns-desk:0.31.5"}
  dispatch: {namespace: shipping, revisions: [{ago: 3d, image: "registry.example.com/dispatch:4.8.0"}]}
  label-printer:
    namespace: shipping
    replicas: 4
    revisions: [{ago: 17d, image: "registry.example.com/label-printer:2.2.6"}]
monitors:
  - {title: HighErrorRate, service: returns-desk, family: errors, threshold: 2, fired: 12m, sender: alertmanager}
expected:
  cause: The baseline-ingress NetworkPolicy on label-printer does not allow the aftersales namespace.
  service: label-printer
  mentions: [[NetworkPolicy, network policy, baseline-ingress, ingress policy]]
  innocent: [0.31.5]
