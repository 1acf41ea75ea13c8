description: A daemon untouched for weeks has leaked descriptors up to its limit.
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, kubernetes]
config:
  services:
    font-server:
      metrics:
        process_open_fds: {source: prometheus, query: "process_open_fds{service=\"font-server\"}", family: other}
services:
  sign-web: {calls: [envelopes], endpoints: [POST /send], usual: {traffic: 30, latency: 0.7}}
  envelopes:
    calls: [renderer, audit, envelopes-db]
    endpoints: [POST /envelopes]
    usual: {traffic: 30, latency: 0.6}
  renderer: {calls: [font-server, templates], endpoints: [POST /render], usual: {traffic: 30, latency: 0.45}}
  font-server: {endpoints: [GET /font], usual: {traffic: 85, latency: 0.01}}
  templates: {endpoints: [GET /template], usual: {traffic: 30, latency: 0.02}}
  audit: {calls: [envelopes-db], endpoints: [POST /event], usual: {traffic: 70, latency: 0.01}}
  reminders: {calls: [envelopes-db], endpoints: [run reminders], usual: {traffic: 1, latency: 0.2}}
  envelopes-db: {quiet: true, usual: {traffic: 210, latency: 0.004}}
series:
  - service: font-server
    family: other
    name: process_open_fds
    levels: {40d: 300, 1d: 63900, 6h: 65130, 22m: 65535}
  - {service: font-server, family: traffic, levels: {22m: 85, 19m: 11}}
  - {service: renderer, family: latency, levels: {22m: 0.45, 19m: 10}}
  - {service: renderer, family: errors, levels: {22m: 0.02, 19m: 24}}
  - {service: envelopes, family: errors, levels: {22m: 0.02, 19m: 24}}
  - {service: sign-web, family: errors, levels: {22m: 0.03, 19m: 24}}
logs:
  - service: font-server
    level: warn
    count: 25
    since: 21m
    message: "http: Accept error: accept tcp [::]:7100: accept4: too many open files; retrying in 1s"
  - service: renderer
    level: error
    count: 340
    since: 21m
    message: "TimeoutError: Navigation timeout of 10000 ms exceeded"
spans:
  - service: renderer
    count: 30
    since: 20m
    resource: POST /render
    seconds: 10
    status_code: 500
    children:
      - {service: templates, resource: GET /template, seconds: 0.02}
      - {service: font-server, resource: GET /font, seconds: 9.9, status_code: 504}
workloads:
  font-server:
    namespace: docs
    replicas: 1
    revisions: [{ago: 40d, image: "registry.example.com/font-server:0.8.1"}]
  renderer:
    namespace: docs
    replicas: 5
    revisions:
      - {ago: 7d, image: "registry.example.com/renderer:6.19.0"}
      - {ago: 55m, image: "registry.example.com/renderer:6.19.1"}
monitors:
  - {title: SendEnvelopeErrors, service: sign-web, family: errors, threshold: 8, fired: 15m, sender: alertmanager}
expected:
  cause: font-server leaked file descriptors for forty days and can accept no more connections.
  service: font-server
  mentions: [[descriptor, open files, open_fds, fd leak, ulimit]]
  innocent: ["6.19.1"]
