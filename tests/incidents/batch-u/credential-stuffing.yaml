description: "A botnet tries leaked passwords, and hashing them uses all of the login service's CPU."
vendors: [datadog, github]
services:
  game-gateway: {calls: [login, lobby], endpoints: [POST /auth, GET /lobby], usual: {traffic: 260, latency: 0.35}}
  login: {calls: [players-db], endpoints: [POST /password], usual: {traffic: 20, latency: 0.3, cpu: 1.5}}
  lobby: {endpoints: [GET /rooms], usual: {traffic: 230}}
  players-db: {quiet: true, usual: {traffic: 60, latency: 0.003}}
series:
  - {service: game-gateway, family: traffic, levels: {26m: 260, 24m: 590}}
  - {service: login, family: traffic, levels: {26m: 20, 24m: 355}}
  - {service: login, family: cpu, levels: {26m: 1.5, 24m: 12}}
  - {service: login, family: latency, levels: {26m: 0.3, 22m: 7}}
  - {service: game-gateway, family: latency, levels: {26m: 0.35, 22m: 7.1}}
  - {service: players-db, family: traffic, levels: {26m: 60, 24m: 240}}
logs:
  - service: login
    level: info
    count: 130
    since: 2h
    message: "event=login outcome=ok account={id} ua=GameClient/5.{n} asn={asn}"
    values: {asn: [AS64496, AS64497, AS64499, AS64502]}
  - service: login
    level: info
    count: 8
    since: 2h
    message: "event=login outcome=bad_password account={id} ua=GameClient/5.{n} asn=AS64497"
  - service: login
    level: info
    count: 480
    since: 26m
    message: "event=login outcome={why} account={id} ua=okhttp/3.12.1 asn=AS64511 ip=203.0.113.{n}"
    values: {why: [no_such_account, no_such_account, bad_password]}
changes:
  - {service: lobby, ago: 33m, kind: flag, author: kit, title: "winter-skins: on"}
commits:
  login:
    - ago: 19d
      author: reza
      message: Add reset emails
      version: v3.6.0
      deployed: 19d
      files:
        mail/reset.txt: |
          Reset you password
    - ago: 7h
      author: reza
      message: Fix the password email's wording
      version: v3.6.1
      deployed: 6h
      files:
        mail/reset.txt: |
          Reset your password
monitors:
  - {title: Sign-in is slow, service: game-gateway, family: latency, threshold: 3, fired: 17m}
expected:
  cause: "Credential stuffing from AS64511, with the okhttp agent, has saturated login."
  service: login
  mentions: [[stuffing, AS64511, okhttp, botnet, bots, brute, attack, "203.0.113"]]
  innocent: [v3.6.1, winter-skins]
