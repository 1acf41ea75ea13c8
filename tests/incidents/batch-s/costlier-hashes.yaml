description: A higher hashing cost from last night saturates the directory at shift change.
vendors: [datadog, gitlab]
services:
  floor-terminal: {calls: [work-orders, badge-login], endpoints: [POST /clock-in], usual: {traffic: 60, latency: 1.3}}
  work-orders: {calls: [authz, mes-db], endpoints: [GET /orders], usual: {traffic: 50, latency: 0.1}}
  badge-login: {calls: [accounts], endpoints: [POST /login], usual: {traffic: 2, latency: 0.3}}
  authz: {calls: [accounts], endpoints: [GET /roles], usual: {traffic: 50, latency: 0.03}}
  accounts: {calls: [accounts-db], endpoints: [POST /verify, GET /user], usual: {traffic: 55, latency: 0.1, cpu: 0.4}}
  quality: {calls: [authz], endpoints: [POST /inspection], usual: {traffic: 8, latency: 0.1}}
  mes-db: {quiet: true, usual: {traffic: 140, latency: 0.004}}
  accounts-db: {quiet: true, usual: {traffic: 60, latency: 0.003}}
series:
  - {service: badge-login, family: traffic, levels: {26m: 2, 21m: 14}}
  - {service: accounts, family: cpu, levels: {11h: 0.4, 10h: 2.2, 26m: 2.2, 21m: 8}}
  - {service: accounts, family: latency, levels: {11h: 0.1, 10h: 1.1, 26m: 1.1, 20m: 9}}
  - {service: badge-login, family: latency, levels: {11h: 0.3, 10h: 1.3, 26m: 1.3, 20m: 9.2}}
  - {service: authz, family: latency, levels: {25m: 0.03, 20m: 6}}
  - {service: work-orders, family: latency, levels: {25m: 0.1, 20m: 6.1}}
  - {service: quality, family: latency, levels: {25m: 0.1, 20m: 6}}
  - {service: floor-terminal, family: latency, levels: {25m: 1.3, 20m: 9.4}}
spans:
  - service: accounts
    count: 20
    since: 14h
    until: 11h
    resource: POST /verify
    seconds: 0.08
    children:
      - {service: accounts-db, resource: SELECT user, seconds: 0.002}
      - {resource: password.verify, seconds: 0.065}
  - service: accounts
    count: 60
    since: 9h
    resource: POST /verify
    seconds: 1.15
    children:
      - {service: accounts-db, resource: SELECT user, seconds: 0.002}
      - {resource: password.verify, seconds: 0.065}
      - {resource: password.rehash, seconds: 1.04}
  - service: work-orders
    count: 40
    since: 21m
    resource: GET /orders
    seconds: 5.8
    children:
      - service: authz
        resource: GET /roles
        seconds: 5.7
        children:
          - service: accounts
            resource: GET /user
            seconds: 5.6
            children: [{service: accounts-db, resource: SELECT user, seconds: 0.002}]
commits:
  accounts:
    - ago: 30d
      author: kofi
      message: Release v2.18.0
      version: v2.18.0
      deployed: 30d
      files:
        auth/hash.py: |
          BCRYPT_ROUNDS = 10
          REHASH_ON_LOGIN = True
    - ago: 661m
      author: solveig
      message: Follow the audit's advice on stored passwords
      pull_request: 1459
      version: v2.19.0
      deployed: 630m
      files:
        auth/hash.py: |
          BCRYPT_ROUNDS = 14
          REHASH_ON_LOGIN = True
  work-orders:
    - ago: 22d
      author: joao
      message: Release v31.6.0
      version: v31.6.0
      deployed: 22d
      files:
        Orders.cs: |
          var columns = "id,part,qty";
    - ago: 97m
      author: abel
      message: Show the line's colour
      pull_request: 2336
      version: v31.6.1
      deployed: 28m
      files:
        Orders.cs: |
          var columns = "id,part,qty,line_colour";
notes:
  - kind: chat
    ago: 15m
    author: hedda
    text: "Shift change is no bigger than any other day, and there is a queue at every terminal."
monitors:
  - {title: Work orders are slow to open, service: work-orders, family: latency, threshold: 3, fired: 16m}
expected:
  cause: "accounts v2.19.0 raised the bcrypt cost sixteenfold, and the shift's logins saturate its CPU."
  service: accounts
  mentions: [[v2.19.0, bcrypt, hash, "#1459"]]
  innocent: [v31.6.1]
