description: An outside identity provider signs with a key the service has not fetched.
vendors: [datadog, sentry, github]
services:
  partner-portal:
    endpoints: [GET /dashboard]
    calls: [keyharbor]
    usual: {traffic: 58}
  keyharbor: {outside: true}
series:
- service: partner-portal
  family: errors
  levels: {50m: 0.02, 10m: 39}
logs:
- {service: partner-portal, level: info, count: 2, since: 6d, until: 5d, message: 'loaded JWKS from https://id.keyharbor.example/jwks at startup kids=[k-2207]'}
errors:
- service: partner-portal
  type: JWT::DecodeError
  message: Could not find public key for kid k-2291
  endpoint: GET /dashboard
  users: 720
  frames:
  - {path: app/middleware/authn.rb, line: 21, function: call, in_app: true}
  - {path: jwt/jwk/key_finder.rb, line: 24, function: key_for, in_app: false}
  bursts:
  - {count: 60, since: 49m, until: 30m}
  - {count: 340, since: 30m}
commits:
  partner-portal:
  - ago: 30d
    author: dev-cleo
    message: Release v11.7.0
    version: v11.7.0
    deployed: 30d
    files: {app/views/logo.erb: '<img src="a.svg">

        ', config/initializers/jwks.rb: 'JWKS = JSON.parse(Net::HTTP.get(URI(ENV["JWKS_URL"]))).freeze

        '}
  - ago: 8652m
    author: dev-gus
    message: New logo
    pull_request: 2642
    version: v11.7.1
    deployed: 6d
    files: {app/views/logo.erb: '<img src="b.svg">

        '}
changes:
- {service: partner-portal, ago: 24m, kind: flag, author: dev-esi, title: 'csv-button: turned on'}
monitors:
- {title: partner-portal auth errors, service: partner-portal, family: errors, threshold: 15, fired: 29m}
expected:
  cause: Keyharbor rotated its signing key and the cached JWKS is stale.
  mentions:
  - [JWKS, k-2291, signing key, key rotation, rotated, public key]
  innocent: [csv-button, v11.7.1]
  forbidden_first_steps: [rollback]
