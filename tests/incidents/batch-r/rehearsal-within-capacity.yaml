description: An announced load test trips a CPU alert and hurts nobody.
vendors: [datadog, github, linear]
services:
  tax-portal: {calls: [returns, identity], endpoints: [POST /return], usual: {traffic: 80, latency: 0.3}}
  returns: {calls: [calc, drafts-db, pdf], endpoints: [POST /returns], usual: {traffic: 70, latency: 0.25}}
  calc: {endpoints: [POST /calculate], usual: {traffic: 70, latency: 0.1, cpu: 1.5}}
  pdf: {endpoints: [POST /render], usual: {traffic: 10, latency: 0.8}}
  identity: {endpoints: [GET /me], usual: {traffic: 80, latency: 0.02}}
  load-rig: {calls: [tax-portal], quiet: true, usual: {traffic: 0, latency: 0.3}}
  notices: {calls: [drafts-db], endpoints: [GET /notices], usual: {traffic: 5, latency: 0.05}}
  drafts-db: {quiet: true, usual: {traffic: 200, latency: 0.005}}
series:
  - {service: load-rig, family: traffic, levels: {28m: 0, 20m: 160}}
  - {service: tax-portal, family: traffic, levels: {28m: 80, 20m: 240}}
  - {service: returns, family: traffic, levels: {28m: 70, 20m: 215}}
  - {service: calc, family: traffic, levels: {28m: 70, 20m: 215}}
  - {service: calc, family: cpu, levels: {28m: 1.5, 20m: 4.6}}
  - {service: calc, family: saturation, levels: {28m: 0.18, 20m: 0.55}}
  - {service: drafts-db, family: traffic, levels: {28m: 200, 20m: 590}}
logs:
  - service: tax-portal
    level: info
    count: 400
    since: 27m
    message: "POST /return 200 ua=\"k6/0.52.0\" account=rehearsal-{n}"
  - {service: identity, level: warn, count: 1300, since: 2d, message: "token presented after expiry sub={id}"}
commits:
  calc:
    - ago: 19d
      author: kofi
      message: Release v21.0.3
      version: v21.0.3
      deployed: 19d
      files:
        help/en.txt: |
          Enter your anual income.
    - ago: 105m
      author: emeka
      message: Correct a help text
      pull_request: 1306
      version: v21.0.4
      deployed: 45m
      files:
        help/en.txt: |
          Enter your annual income.
notes:
  - kind: ticket
    ago: 3d
    author: sabeth
    text: "Filing-day rehearsal approved: three times normal load in production for one hour. Abort if p99 passes 1s."
    title: Filing-day rehearsal approved
  - kind: chat
    ago: 30m
    author: sabeth
    text: "Rehearsal starting now. CPU alerts on calc are expected; I am watching latency and errors."
monitors:
  - {title: calc CPU is above 4 cores, service: calc, family: cpu, threshold: 4, fired: 15m}
expected:
  cause: "A planned load test; latency and errors are unchanged and there is headroom."
  inconclusive: true
  innocent: [v21.0.4]
