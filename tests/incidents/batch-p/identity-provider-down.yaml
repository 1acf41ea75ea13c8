description: "The hosted identity provider fails, so new logins do too."
vendors: [datadog, sentry, github]
services:
  workspace-web: {calls: [login, boards], endpoints: [GET /boards, GET /login/callback], usual: {traffic: 180}}
  login: {calls: [auth0], endpoints: [POST /exchange], usual: {traffic: 13, latency: 0.4}}
  boards: {endpoints: [GET /boards], usual: {traffic: 160}}
  admin-console: {calls: [auth0], endpoints: [GET /callback], usual: {traffic: 1}}
  auth0: {outside: true}
series:
  - {service: login, family: errors, levels: {22m: 0.02, 19m: 10}}
  - {service: login, family: latency, levels: {22m: 0.4, 19m: 10}}
  - {service: workspace-web, family: errors, levels: {22m: 0.1, 19m: 10}}
  - {service: admin-console, family: errors, levels: {22m: 0, 19m: 0.4}}
logs:
  - service: admin-console
    level: error
    count: 24
    since: 21m
    message: "oauth2: cannot fetch token: 503 Service Unavailable from https://planwise.eu.auth0.example/oauth/token"
errors:
  - service: login
    type: OPError
    message: "expected 200 OK, got: 503 Service Unavailable"
    endpoint: POST /exchange
    users: 1900
    frames:
      - {path: src/exchange.ts, line: 19, function: exchangeCode}
      - {path: node_modules/openid-client/lib/client.js, line: 1370, function: grant, in_app: false}
    bursts: [{count: 330, since: 21m}]
spans:
  - service: login
    count: 35
    since: 20m
    resource: POST /exchange
    seconds: 9.1
    status_code: 502
    children:
      - resource: POST planwise.eu.auth0.example/oauth/token
        seconds: 9.05
        kind: client
        status_code: 503
        attributes: {peer.service: auth0}
commits:
  login:
    - ago: 19d
      author: quinby
      message: Add a sign-out page
      version: v2.16.0
      deployed: 18d
      files:
        views/signed-out.html: |
          <p>You are signed out.</p>
    - ago: 60m
      author: anouk
      message: Soften the sign-out page
      pull_request: 344
      version: v2.16.1
      deployed: 39m
      files:
        views/signed-out.html: |
          <p>You are signed out. See you soon.</p>
monitors:
  - {title: Logins are failing, service: workspace-web, family: errors, threshold: 4, fired: 14m}
expected:
  cause: auth0 answers 503 to both of its independent callers.
  service: auth0
  mentions: [["503", outage, unavailable, down, degraded, failing, provider]]
  innocent: [v2.16.1]
