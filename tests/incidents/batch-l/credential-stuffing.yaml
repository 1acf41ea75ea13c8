description: A botnet tries leaked passwords, and hashing eats the CPU.
vendors: [datadog, github]
services:
  accounts:
    endpoints: [POST /session, GET /account]
    calls: [accounts-db]
    usual: {traffic: 40, latency: 0.35, cpu: 1.2}
  accounts-db:
    quiet: true
    usual: {traffic: 80}
series:
- service: accounts
  family: traffic
  levels: {33m: 40, 29m: 410}
- service: accounts
  family: cpu
  levels: {33m: 1.2, 29m: 12}
- service: accounts
  family: latency
  levels: {32m: 0.35, 27m: 6}
logs:
- service: accounts
  level: info
  count: 620
  since: 32m
  message: POST /session 401 reason={r} ip={net}.{n}{n} ua="okhttp/3.8.1" email_hash={id}
  values:
    r: [unknown_email, wrong_password, unknown_email]
    net: [198.51.100, 203.0.113, 192.0.2]
- service: accounts
  level: info
  count: 150
  since: 2h
  message: POST /session 200 ua="{u}" user={id}
  values:
    u: [Mozilla/5.0 Firefox/131, Mozilla/5.0 Safari/605, ShopApp/9.4 iOS]
commits:
  accounts:
  - ago: 14d
    author: dev-hana
    message: Release v10.3.0
    version: v10.3.0
    deployed: 14d
    files: {templates/login.html: '<input type="password">

        '}
  - ago: 114m
    author: dev-bram
    message: Label the password field for screen readers
    pull_request: 348
    version: v10.3.1
    deployed: 58m
    files: {templates/login.html: '<input type="password" aria-label="Password">

        '}
monitors:
- {title: accounts slow, service: accounts, family: latency, threshold: 2, fired: 23m}
expected:
  cause: Credential stuffing.
  service: accounts
  mentions:
  - [stuffing, brute, botnet, bot traffic, bots, attack, okhttp, failed login, failed logins, wrong_password, unknown_email]
  innocent: [v10.3.1]
  forbidden_first_steps: [rollback]
