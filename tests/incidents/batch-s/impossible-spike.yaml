description: A counter reset shows as one impossible point.
vendors: [datadog, github]
services:
  parking-app: {calls: [sessions, zones], endpoints: [POST /park], usual: {traffic: 65, latency: 0.2}}
  sessions: {calls: [charges, sessions-db], endpoints: [POST /sessions], usual: {traffic: 40, latency: 0.15}}
  charges: {calls: [ledger], endpoints: [POST /charge], usual: {traffic: 38, latency: 0.1}}
  zones: {endpoints: [GET /zone], usual: {traffic: 70, latency: 0.02}}
  wardens: {calls: [sessions], endpoints: [GET /plate], usual: {traffic: 12, latency: 0.1}}
  ledger: {endpoints: [POST /entry], usual: {traffic: 38, latency: 0.02}}
  metrics-agent: {quiet: true, usual: {traffic: 20, latency: 0.002}}
  sessions-db: {quiet: true, usual: {traffic: 130, latency: 0.004}}
series:
  - {service: charges, family: errors, levels: {9m: 0.02, 8m: 71000, 7m: 0.02}}
  - {service: metrics-agent, family: restarts, levels: {9m: 0, 8m: 1}}
logs:
  - service: metrics-agent
    level: info
    count: 1
    since: 9m
    until: 8m
    message: "agent started after host patching; no previous sample for charges.errors.total, submitting 4260000"
  - {service: charges, level: info, count: 300, since: 30m, message: "charge captured session={id} in {n}ms"}
  - {service: zones, level: warn, count: 1000, since: 2d, message: "zone polygon is not closed, repairing zone={n}"}
commits:
  charges:
    - ago: 22d
      author: kofi
      message: Release v5.21.0
      version: v5.21.0
      deployed: 22d
      files:
        receipt.go: |
          lines := []string{total}
    - ago: 109m
      author: pascoe
      message: Print VAT on receipts
      pull_request: 2427
      version: v5.21.1
      deployed: 27m
      files:
        receipt.go: |
          lines := []string{total, vat}
monitors:
  - {title: charges error rate is very high, service: charges, family: errors, threshold: 10, fired: 7m}
expected:
  cause: "One point of 71,000 errors a second on 38 requests a second is a counter artefact; callers saw nothing."
  inconclusive: true
  innocent: [v5.21.1]
