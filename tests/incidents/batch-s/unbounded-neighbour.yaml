description: A batch worker loses its CPU limit and squeezes a service on the same nodes.
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, kubernetes]
services:
  voice-app: {calls: [calls], endpoints: [POST /call], usual: {traffic: 80, latency: 0.2}}
  calls: {calls: [signalling, billing], endpoints: [POST /calls], usual: {traffic: 80, latency: 0.17}}
  signalling: {calls: [registrar], endpoints: [POST /invite], usual: {traffic: 80, latency: 0.08}}
  registrar:
    calls: [reg-cache]
    endpoints: [GET /contact]
    usual: {traffic: 160, latency: 0.01}
    parts:
      - {labels: {node: node-k4}, levels: {latency: {27m: 0.01, 24m: 1.9}}}
      - {labels: {node: node-k7}, levels: {latency: {27m: 0.01, 24m: 1.8}}}
      - {labels: {node: node-m2}, levels: {latency: {1h: 0.01, 1m: 0.01}}}
  billing: {endpoints: [POST /reserve], usual: {traffic: 80, latency: 0.03}}
  transcoder:
    calls: [recordings]
    quiet: true
    usual: {traffic: 3, latency: 20}
    parts:
      - {labels: {node: node-k4}, levels: {cpu: {28m: 1.9, 25m: 15.3}}}
      - {labels: {node: node-k7}, levels: {cpu: {28m: 1.9, 25m: 15.4}}}
  recordings: {quiet: true, usual: {traffic: 6, latency: 0.1}}
  reg-cache: {quiet: true, usual: {traffic: 330, latency: 0.001}}
series:
  - {service: signalling, family: latency, levels: {27m: 0.08, 24m: 2}}
  - {service: calls, family: latency, levels: {27m: 0.17, 24m: 2.1}}
  - {service: voice-app, family: latency, levels: {27m: 0.2, 24m: 2.2}}
logs:
  - {service: registrar, level: warn, count: 90, since: 25m, message: "event loop blocked for 1{ms}ms"}
workloads:
  transcoder:
    namespace: media
    replicas: 2
    revisions:
      - ago: 30d
        image: "registry.example.com/transcoder:2.2.0"
        limits: {cpu: "2", memory: 4Gi}
        requests: {cpu: "2"}
      - {ago: 29m, image: "registry.example.com/transcoder:2.2.0", limits: {memory: 4Gi}, requests: {cpu: "2"}}
  registrar:
    namespace: voice
    replicas: 3
    revisions: [{ago: 15d, image: "registry.example.com/registrar:5.1.4", requests: {cpu: 50m}}]
  signalling:
    namespace: voice
    replicas: 4
    revisions:
      - {ago: 6d, image: "registry.example.com/signalling:9.8.0"}
      - {ago: 22m, image: "registry.example.com/signalling:9.8.1"}
monitors:
  - {title: CallSetupSlow, service: voice-app, family: latency, threshold: 1.5, fired: 18m, sender: alertmanager}
expected:
  cause: "transcoder's CPU limit was removed, and it starves registrar on two nodes."
  service: transcoder
  mentions: [cpu, [limit, starv, noisy neighb]]
  innocent: ["9.8.1"]
