description: The outbound mail address lands on a blocklist.
vendors: [datadog, github]
services:
  mail-relay:
    endpoints: [send mail]
    usual: {traffic: 40}
  receipts:
    endpoints: [POST /receipt]
    calls: [mail-relay]
    usual: {traffic: 32}
series:
- service: mail-relay
  family: errors
  levels: {75m: 0.2, 60m: 26}
logs:
- service: mail-relay
  level: error
  count: 300
  since: 73m
  message: 'postfix/smtp[2{ms}]: {id}: relay=mx.{d}.example:25, dsn=5.7.1, status=bounced (554 5.7.1 Service unavailable; Client host [203.0.113.45] blocked using rbl.listwarden.example)'
  values:
    d: [postbox, inboxly, corpmail]
- {service: mail-relay, level: info, count: 140, since: 2h, message: 'postfix/smtp[2{ms}]: {id}: relay=mx.smallisp.example:25, dsn=2.0.0, status=sent'}
commits:
  receipts:
  - ago: 12d
    author: dev-bram
    message: Release v3.6.0
    version: v3.6.0
    deployed: 12d
    files: {templates/receipt.txt: 'Your receipt is below.

        '}
  - ago: 56m
    author: dev-esi
    message: Thank people in the receipt
    pull_request: 2245
    version: v3.6.1
    deployed: 32m
    files: {templates/receipt.txt: 'Thank you. Your receipt is below.

        '}
monitors:
- {title: mail bounces, service: mail-relay, family: errors, threshold: 10, fired: 58m}
expected:
  cause: 203.0.113.45 is on a blocklist.
  service: mail-relay
  mentions:
  - [blocklist, blocklisted, blacklist, blacklisted, RBL, DNSBL, listwarden, 203.0.113.45, denylist]
  innocent: [v3.6.1]
  forbidden_first_steps: [rollback, restart]
