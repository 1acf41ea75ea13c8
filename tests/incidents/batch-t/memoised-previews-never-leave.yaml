description: A release from hours ago keeps every rendered preview in memory.
follow_up: "what should I do?"
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  chat-api: {calls: [unfurler, presence], endpoints: [POST /messages], usual: {traffic: 180}}
  unfurler: {endpoints: [GET /preview], usual: {traffic: 35, latency: 0.4, memory: 310_000_000}}
  presence: {endpoints: [GET /online], usual: {traffic: 200}}
series:
  - service: unfurler
    family: memory
    levels:
      170m: 310_000_000
      20m: 2_100_000_000
      18m: 1_500_000_000
      11m: 1_550_000_000
      9m: 900_000_000
      4m: 950_000_000
      2m: 450_000_000
  - {service: unfurler, family: restarts, levels: {20m: 0, 2m: 3}}
  - {service: unfurler, family: latency, levels: {50m: 0.4, 20m: 2.8}}
  - {service: chat-api, family: errors, levels: {22m: 0.05, 18m: 9}}
logs:
  - service: chat-api
    level: error
    count: 170
    since: 20m
    message: '{"level":50,"msg":"unfurler call failed","err":{"code":"ECONNRESET","message":"socket hang up"}}'
commits:
  unfurler:
    - ago: 16d
      author: ilse
      message: Render previews
      version: v1.9.3
      deployed: 16d
      files:
        src/preview.js: |
          export async function preview(url) {
            return summarise(await fetchPage(url));
          }
    - ago: 4h
      author: marek
      message: Avoid fetching a page twice
      pull_request: 264
      version: v1.10.0
      deployed: 170m
      files:
        src/preview.js: |
          const pages = new Map();
          export async function preview(url) {
            if (!pages.has(url)) pages.set(url, await fetchPage(url));
            return summarise(pages.get(url));
          }
  chat-api:
    - ago: 6d
      author: zuri
      message: Add reactions
      version: v33.1.0
      deployed: 6d
      files:
        reactions.json: |
          ["heart"]
    - ago: 1h
      author: zuri
      message: Add the taco reaction
      version: v33.1.1
      deployed: 33m
      files:
        reactions.json: |
          ["heart", "taco"]
workloads:
  unfurler:
    namespace: chat
    replicas: 3
    restarts: 3
    fault: OOMKilled
    fault_since: 20m
    revisions:
      - {ago: 16d, image: "registry.example.com/unfurler:v1.9.3", limits: {memory: 2Gi}}
      - {ago: 170m, image: "registry.example.com/unfurler:v1.10.0", limits: {memory: 2Gi}}
monitors:
  - {title: ChatApiErrors, service: chat-api, family: errors, threshold: 4, fired: 12m, sender: alertmanager}
expected:
  cause: unfurler v1.10.0 keeps every page in an unbounded Map and is OOMKilled.
  service: unfurler
  mentions: [[v1.10.0, "#264"]]
  innocent: [v33.1.1]
