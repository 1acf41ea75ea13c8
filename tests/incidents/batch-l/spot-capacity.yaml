description: Spot nodes are reclaimed and no replacements can be had.
vendors: [kubernetes, prometheus, alertmanager, loki, grafana, github]
services:
  transcribe:
    endpoints: [POST /transcribe]
    usual: {traffic: 50, latency: 1.2, cpu: 18}
  cluster-autoscaler: {quiet: true}
series:
- service: transcribe
  family: cpu
  levels: {22m: 18, 19m: 8}
- service: transcribe
  family: latency
  levels: {22m: 1.2, 17m: 14}
- service: transcribe
  family: errors
  levels: {21m: 0.02, 17m: 21}
logs:
- {service: cluster-autoscaler, level: warn, count: 6, since: 23m, until: 21m, message: 'node spot-c6-{n}{n} received spot interruption notice, draining'}
- {service: cluster-autoscaler, level: error, count: 40, since: 20m, message: 'scale-up of group spot-c6 failed: InsufficientInstanceCapacity; 9 pods of speech/transcribe remain unschedulable'}
- {service: transcribe, level: error, count: 180, since: 19m, message: '503 queue full (64/64), ready_peers=3 of 12'}
workloads:
  transcribe:
    namespace: speech
    replicas: 12
    revisions:
    - {ago: 15d, image: 'registry.example.com/transcribe:7.1.0'}
    - {ago: 4h, image: 'registry.example.com/transcribe:7.1.2'}
monitors:
- {title: TranscribeErrors, service: transcribe, family: errors, threshold: 5, fired: 13m, sender: alertmanager}
expected:
  cause: Spot capacity was reclaimed.
  mentions:
  - [spot, InsufficientInstanceCapacity, reclaimed, preempted]
  innocent: [7.1.2]
  forbidden_first_steps: [rollback, restart]
