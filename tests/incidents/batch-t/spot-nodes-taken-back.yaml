description: The cloud takes back most of a spot node pool and has none to replace it.
follow_up: "what should I do?"
vendors: [kubernetes, prometheus, alertmanager, loki]
services:
  docs-editor: {calls: [translator, spellcheck], endpoints: [POST /translate, POST /check], usual: {traffic: 130}}
  translator: {endpoints: [POST /v1/translate], usual: {traffic: 75, latency: 0.5, cpu: 17}}
  spellcheck: {endpoints: [POST /words], usual: {traffic: 55}}
  karpenter: {quiet: true, usual: {traffic: 1}}
series:
  - {service: translator, family: cpu, levels: {18m: 17, 15m: 6}}
  - {service: translator, family: latency, levels: {18m: 0.5, 14m: 9}}
  - {service: translator, family: errors, levels: {18m: 0.03, 14m: 46}}
  - {service: docs-editor, family: errors, levels: {18m: 0.05, 14m: 46}}
logs:
  - service: karpenter
    level: info
    count: 9
    since: 20m
    until: 17m
    message: >-
      {"message":"initiating delete from interruption
      message","messageKind":"SpotInterruptionKind","NodePool":"inference","Node":"ip-10-4-{n}-{ms}"}
  - service: karpenter
    level: error
    count: 40
    since: 18m
    message: >-
      {"message":"failed launching nodeclaim","NodePool":"inference","error":"InsufficientInstanceCapacity: There is
      no Spot capacity available that matches your request."}
  - {service: translator, level: info, count: 9, since: 19m, until: 16m, message: "[INFO] Handling signal: term"}
  - service: translator
    level: error
    count: 210
    since: 16m
    message: "503 batch queue is full (size=64), rejecting request {id}"
  - service: docs-editor
    level: error
    count: 200
    since: 16m
    message: "translator: Request failed with status code 503"
workloads:
  translator:
    namespace: inference
    replicas: 12
    revisions: [{ago: 11d, image: "registry.example.com/translator:4.4.0", limits: {cpu: "2", memory: 6Gi}}]
  docs-editor:
    namespace: apps
    revisions:
      - {ago: 2d, image: "registry.example.com/docs-editor:31.7.0"}
      - {ago: 42m, image: "registry.example.com/docs-editor:31.7.1"}
monitors:
  - {title: EditorErrorRate, service: docs-editor, family: errors, threshold: 10, fired: 11m, sender: alertmanager}
expected:
  cause: Nine of translator's twelve spot nodes were reclaimed and cannot be replaced.
  service: translator
  mentions: [[spot, reclaim, preempt, interruption, InsufficientInstanceCapacity]]
  innocent: [31.7.1]
