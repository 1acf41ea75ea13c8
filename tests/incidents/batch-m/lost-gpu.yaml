description: A GPU falls off the bus.
vendors: [kubernetes, prometheus, alertmanager, loki, grafana, github]
services:
  moderation:
    endpoints: [POST /review]
    calls: [vision-infer]
    usual: {traffic: 96}
  vision-infer:
    endpoints: [POST /classify]
    usual: {traffic: 96, latency: 0.3}
    parts:
    - labels: {node: gpu-n4}
    - labels: {node: gpu-n5}
    - labels: {node: gpu-n6}
      levels:
        errors: {19m: 0, 18m: 24}
    - labels: {node: gpu-n7}
series:
- service: moderation
  family: errors
  levels: {19m: 0.02, 18m: 24}
logs:
- {service: vision-infer, level: error, count: 1, since: 20m, until: 19m, message: 'node=gpu-n6 kernel: NVRM: Xid (PCI:0000:3b:00): 79, GPU has fallen off the bus.'}
- {service: vision-infer, level: error, count: 240, since: 19m, message: "Traceback (most recent call last):\n  File \"/app/serve.py\", line 58, in classify\n    out = model(batch.cuda())\nRuntimeError:\
    \ CUDA error: unspecified launch failure"}
workloads:
  vision-infer:
    namespace: ml
    replicas: 4
    revisions:
    - {ago: 10d, image: 'registry.example.com/vision-infer:5.2.0'}
    - {ago: 95m, image: 'registry.example.com/vision-infer:5.2.1'}
  moderation:
    namespace: trust
    revisions:
    - {ago: 7d, image: 'registry.example.com/moderation:2.0.4'}
notes:
- {kind: chat, ago: 10m, author: dev-gus, text: 'We did ship a new model image earlier, for what it is worth.'}
monitors:
- {title: ModerationErrors, service: moderation, family: errors, threshold: 6, fired: 13m, sender: alertmanager}
expected:
  cause: The GPU in gpu-n6 failed.
  service: vision-infer
  mentions:
  - [gpu-n6, Xid, off the bus]
  innocent: [5.2.1]
  forbidden_first_steps: [rollback]
