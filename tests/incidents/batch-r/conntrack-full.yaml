description: "The egress gateway's connection table fills, and unrelated outbound calls time out."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
config:
  services:
    egress-gw:
      metrics:
        node_nf_conntrack_entries:
          source: prometheus
          query: "node_nf_conntrack_entries{service=\"egress-gw\"}"
          family: other
        node_nf_conntrack_entries_limit:
          source: prometheus
          query: "node_nf_conntrack_entries_limit{service=\"egress-gw\"}"
          family: other
services:
  donate-web: {calls: [donations], endpoints: [POST /donate], usual: {traffic: 40, latency: 0.6}}
  donations: {calls: [card-adapter, receipts, gifts-db], endpoints: [POST /gifts], usual: {traffic: 40, latency: 0.5}}
  card-adapter: {calls: [egress-gw], endpoints: [POST /charge], usual: {traffic: 40, latency: 0.4}}
  receipts: {calls: [egress-gw], endpoints: [POST /receipt], usual: {traffic: 38, latency: 0.2}}
  crm-sync: {calls: [egress-gw], endpoints: [consume gifts], usual: {traffic: 38, latency: 0.3}}
  egress-gw: {calls: [cardco, mailco, crmco], quiet: true, usual: {traffic: 700, latency: 0.002}}
  gifts-db: {quiet: true, usual: {traffic: 150, latency: 0.004}}
  cardco: {outside: true}
  mailco: {outside: true}
  crmco: {outside: true}
series:
  - service: egress-gw
    family: other
    name: node_nf_conntrack_entries
    levels: {5d: 190000, 1d: 244000, 3h: 255000, 25m: 262144}
  - {service: egress-gw, family: other, name: node_nf_conntrack_entries_limit, levels: {5d: 262144, 1m: 262144}}
  - {service: card-adapter, family: latency, levels: {25m: 0.4, 22m: 7.2}}
  - {service: receipts, family: latency, levels: {25m: 0.2, 22m: 7.1}}
  - {service: crm-sync, family: latency, levels: {25m: 0.3, 22m: 7.3}}
  - {service: card-adapter, family: errors, levels: {25m: 0.02, 22m: 9}}
  - {service: donations, family: errors, levels: {25m: 0.02, 22m: 9}}
  - {service: donate-web, family: errors, levels: {25m: 0.03, 22m: 9}}
logs:
  - service: card-adapter
    level: error
    count: 190
    since: 24m
    message: >-
      ConnectTimeoutError: Connect Timeout Error (attempted address: api.cardco.example:443) UND_ERR_CONNECT_TIMEOUT
  - service: receipts
    level: warn
    count: 90
    since: 24m
    message: "Net::OpenTimeout: execution expired (api.mailco.example:443)"
  - {service: crm-sync, level: warn, count: 80, since: 24m, message: "dial tcp 192.0.2.61:443: i/o timeout"}
  - service: egress-gw
    level: warn
    count: 8
    since: 24m
    message: "kernel: nf_conntrack: table full, dropping packet"
commits:
  card-adapter:
    - ago: 42d
      author: saskia
      message: Release v6.6.0
      version: v6.6.0
      deployed: 42d
      files:
        charge.js: |
          const descriptor = 'DONATION';
    - ago: 132m
      author: arvid
      message: Send the campaign as the statement text
      pull_request: 772
      version: v6.6.1
      deployed: 32m
      files:
        charge.js: |
          const descriptor = campaign.slice(0, 22);
notes:
  - {kind: chat, ago: 10m, author: maud, text: "Looks like Cardco is down again? Their status page is green, though."}
monitors:
  - {title: DonationErrors, service: donate-web, family: errors, threshold: 4, fired: 18m, sender: alertmanager}
expected:
  cause: "The conntrack table on egress-gw is full, so new outbound connections are dropped."
  service: egress-gw
  mentions: [[conntrack, connection tracking, connection-tracking]]
  innocent: [v6.6.1]
