description: "A lock with no expiry outlives its holder, and payouts stop without an error."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
config:
  services:
    seller-hub:
      metrics:
        oldest_pending_payout_seconds:
          source: prometheus
          query: "oldest_pending_payout_seconds{service=\"seller-hub\"}"
          family: other
services:
  seller-hub: {calls: [balances], endpoints: [GET /payouts], usual: {traffic: 45, latency: 0.15}}
  balances: {calls: [payouts-db], endpoints: [GET /balance], usual: {traffic: 45, latency: 0.04}}
  payout-scheduler:
    calls: [lock-store, payouts-db, payout-sender]
    endpoints: [run batch]
    usual: {traffic: 0.2, latency: 2, cpu: 0.6}
  payout-sender: {calls: [bank-link], endpoints: [POST /payout], usual: {traffic: 8, latency: 0.4}}
  bank-link: {endpoints: [POST /transfer], usual: {traffic: 8, latency: 0.3}}
  orders: {calls: [payouts-db], endpoints: [POST /settle], usual: {traffic: 30, latency: 0.05}}
  lock-store: {quiet: true, usual: {traffic: 3, latency: 0.001}}
  payouts-db: {quiet: true, usual: {traffic: 150, latency: 0.004}}
series:
  - {service: payout-sender, family: traffic, levels: {96m: 8, 95m: 0}}
  - {service: bank-link, family: traffic, levels: {96m: 8, 95m: 0}}
  - {service: payout-scheduler, family: cpu, levels: {96m: 0.6, 95m: 0.02}}
  - {service: seller-hub, family: other, name: oldest_pending_payout_seconds, levels: {96m: 90, 1m: 5790}}
logs:
  - service: payout-scheduler
    level: info
    count: 1
    since: 97m
    until: 96m
    message: "acquired payouts:leader owner=payout-scheduler-6f9d-x2k4q"
  - service: payout-scheduler
    level: warn
    count: 1
    since: 96m
    until: 95m
    message: "pod payout-scheduler-6f9d-x2k4q deleted: node spot-17 was preempted"
  - service: payout-scheduler
    level: info
    count: 95
    since: 94m
    message: "skipping run on payout-scheduler-6f9d-m8wzt: payouts:leader held by payout-scheduler-6f9d-x2k4q ttl=-1"
  - {service: balances, level: error, count: 1500, since: 2d, message: "currency XTS is not supported seller={id}"}
commits:
  bank-link:
    - ago: 21d
      author: marit
      message: Release v2.5.0
      version: v2.5.0
      deployed: 21d
      files:
        transfer.go: |
          ref := p.Ref
    - ago: 206m
      author: ximena
      message: Trim the remittance text
      pull_request: 648
      version: v2.5.1
      deployed: 105m
      files:
        transfer.go: |
          ref := strings.TrimSpace(p.Ref)
monitors:
  - title: PayoutsDelayed
    service: seller-hub
    family: other
    metric: oldest_pending_payout_seconds
    threshold: 3600
    fired: 35m
    sender: alertmanager
expected:
  cause: "A preempted pod still holds payouts:leader, which has no expiry."
  service: payout-scheduler
  mentions: [[lock, lease, "payouts:leader"]]
  innocent: [v2.5.1]
