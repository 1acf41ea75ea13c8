description: "The identity provider rotates its key, and one verifier keeps the set it loaded at start."
vendors: [datadog, gitlab, intercom]
services:
  field-app: {calls: [field-bff], endpoints: [GET /jobs], usual: {traffic: 80, latency: 0.3}}
  field-bff: {calls: [work, parts, photos], endpoints: [GET /day], usual: {traffic: 80, latency: 0.25}}
  work: {calls: [token-check, work-db], endpoints: [GET /work], usual: {traffic: 70, latency: 0.1}}
  parts: {calls: [token-check], endpoints: [GET /van-stock], usual: {traffic: 30, latency: 0.06}}
  photos: {calls: [idp], endpoints: [PUT /photo], usual: {traffic: 15, latency: 0.3}}
  token-check: {calls: [idp], endpoints: [POST /introspect], usual: {traffic: 100, latency: 0.005}}
  work-db: {quiet: true, usual: {traffic: 150, latency: 0.004}}
  idp: {outside: true}
series:
  - {service: token-check, family: errors, levels: {52m: 0.05, 10m: 72}}
  - {service: work, family: errors, levels: {52m: 0.03, 10m: 50}}
  - {service: parts, family: errors, levels: {52m: 0.01, 10m: 22}}
  - {service: field-bff, family: errors, levels: {52m: 0.05, 10m: 56}}
  - {service: field-app, family: errors, levels: {52m: 0.05, 10m: 56}}
logs:
  - service: token-check
    level: info
    count: 1
    since: 9d
    until: 8d
    message: "loaded 1 key from the provider: kid=k-2291"
  - service: token-check
    level: warn
    count: 400
    since: 51m
    message: "JWKSNoMatchingKey: no applicable key found in the JSON Web Key Set kid=k-3054"
  - service: photos
    level: info
    count: 1
    since: 52m
    until: 51m
    message: "unknown kid k-3054, refetched the provider's keys: now k-2291, k-3054"
  - service: field-bff
    level: error
    count: 340
    since: 50m
    message: "work answered 401, sending the user to sign in"
commits:
  field-bff:
    - ago: 28d
      author: tilde
      message: Release v10.5.0
      version: v10.5.0
      deployed: 28d
      files:
        headers.ts: |
          const FORWARD = ['authorization'];
    - ago: 164m
      author: amaru
      message: Pass the language header on
      pull_request: 447
      version: v10.5.1
      deployed: 58m
      files:
        headers.ts: |
          const FORWARD = ['authorization', 'accept-language'];
notes:
  - kind: conversation
    ago: 20m
    author: dermot
    text: "Our engineers are being thrown out one after another, and signing in again does not help."
monitors:
  - {title: Field app requests failing, service: field-app, family: errors, threshold: 30, fired: 27m}
expected:
  cause: "The provider now signs with k-3054, and token-check has never refreshed its key set."
  service: token-check
  mentions: [[jwks, key set, signing key, k-3054, rotat]]
  innocent: [v10.5.1]
