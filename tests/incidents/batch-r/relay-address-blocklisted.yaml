description: "The mail relay's address is blocklisted, so sign-in links never arrive."
vendors: [datadog, github, intercom]
config:
  services:
    auth:
      metrics:
        auth_links_unused_percent:
          source: datadog
          query: "avg:auth.links_unused_percent{service:auth,env:prod}"
          family: other
services:
  app-web: {calls: [auth, boards], endpoints: [POST /login], usual: {traffic: 150, latency: 0.2}}
  auth: {calls: [notify, users-db], endpoints: [POST /magic-link], usual: {traffic: 9, latency: 0.08}}
  notify: {calls: [mail-relay], endpoints: [POST /email], usual: {traffic: 14, latency: 0.03}}
  digest: {calls: [mail-relay], endpoints: [run digest], usual: {traffic: 4, latency: 0.1}}
  boards: {calls: [boards-db], endpoints: [GET /board], usual: {traffic: 140, latency: 0.07}}
  mail-relay: {quiet: true, usual: {traffic: 18, latency: 0.3}}
  users-db: {quiet: true, usual: {traffic: 60, latency: 0.003}}
  boards-db: {quiet: true, usual: {traffic: 380, latency: 0.004}}
series:
  - {service: auth, family: other, name: auth.links_unused_percent, levels: {58m: 7, 35m: 68}}
  - {service: auth, family: traffic, levels: {55m: 9, 30m: 15}}
  - {service: mail-relay, family: errors, levels: {58m: 0.1, 54m: 12}}
logs:
  - service: mail-relay
    level: warn
    count: 420
    since: 57m
    message: >-
      postfix/smtp[2{ms}]: {id}: relay={mx}, dsn=5.7.1, status=bounced (550 5.7.1 Service unavailable; Client host
      [198.51.100.25] blocked using zen.spamhaus.org)
    values: {mx: [mx.corpmail.example, in.postbox.example, mx2.uni.example]}
  - {service: notify, level: info, count: 400, since: 2h, message: "accepted by relay: 250 2.0.0 Ok: queued as {id}"}
  - service: boards
    level: error
    count: 1600
    since: 2d
    message: "ActiveRecord::StaleObjectError: Attempted to update a stale object: Card."
commits:
  auth:
    - ago: 43d
      author: marit
      message: Release v9.3.0
      version: v9.3.0
      deployed: 43d
      files:
        config/links.yml: |
          valid_minutes: 15
    - ago: 85m
      author: quill
      message: Keep sign-in links valid for longer
      pull_request: 1178
      version: v9.3.1
      deployed: 63m
      files:
        config/links.yml: |
          valid_minutes: 20
notes:
  - kind: conversation
    ago: 25m
    author: marguerite
    text: "I have asked for the sign-in mail four times. Nothing, not in junk either."
monitors:
  - title: Sign-in links are not being used
    service: auth
    family: other
    metric: auth.links_unused_percent
    threshold: 40
    fired: 30m
expected:
  cause: "Spamhaus lists the relay's address, so recipients bounce its mail."
  service: mail-relay
  mentions: [[spamhaus, blocklist, blacklist, block list, denylist, blocked, reputation]]
  innocent: [v9.3.1]
