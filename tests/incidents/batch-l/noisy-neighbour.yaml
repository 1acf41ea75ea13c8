description: Another team's batch pod saturates a node's disk.
vendors: [kubernetes, prometheus, alertmanager, loki, grafana, github]
services:
  ledger-api:
    endpoints: [POST /entries]
    usual: {traffic: 90, latency: 0.05}
    parts:
    - labels: {node: pool-a-11}
    - labels: {node: pool-a-14}
      levels:
        latency: {31m: 0.05, 28m: 3.1}
    - labels: {node: pool-a-19}
  genome-batch:
    quiet: true
    usual: {cpu: 0.01}
series:
- service: genome-batch
  family: cpu
  levels: {32m: 0.01, 30m: 14}
logs:
- {service: ledger-api, level: warn, count: 130, since: 30m, message: 'slow fsync of journal took=2{ms}ms node=pool-a-14'}
- {service: genome-batch, level: info, count: 1, since: 32m, until: 31m, message: 'job realign-5521 picked from queue, scheduled node=pool-a-14'}
- {service: genome-batch, level: info, count: 40, since: 30m, message: 'realign-5521 spilling sort runs to /scratch at 9{n}0 MB/s node=pool-a-14'}
workloads:
  ledger-api:
    namespace: finance
    replicas: 3
    revisions:
    - {ago: 12d, image: 'registry.example.com/ledger-api:4.2.0'}
    - {ago: 3h, image: 'registry.example.com/ledger-api:4.2.1'}
  genome-batch:
    namespace: research
    revisions:
    - {ago: 40d, image: 'registry.example.com/genome-batch:0.9.0'}
notes:
- {kind: chat, ago: 14m, author: dev-bram, text: Ledger is slow for about a third of requests. Its own traffic is flat.}
monitors:
- {title: LedgerLatency, service: ledger-api, family: latency, threshold: 0.8, fired: 22m, sender: alertmanager}
expected:
  cause: genome-batch's job saturates the disk on pool-a-14.
  mentions:
  - [genome-batch, realign-5521, noisy neighbor, noisy neighbour, pool-a-14]
  innocent: [4.2.1]
  forbidden_first_steps: [rollback]
