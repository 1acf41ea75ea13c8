description: "Shorter tokens multiply refreshes as the old ones run out, and the signer saturates."
vendors: [datadog, github]
services:
  driver-api: {calls: [jobs, token-service], endpoints: [GET /jobs], usual: {traffic: 500, latency: 0.15}}
  jobs: {calls: [routes, jobs-db], endpoints: [GET /jobs/next], usual: {traffic: 480, latency: 0.08}}
  routes: {endpoints: [GET /route], usual: {traffic: 200, latency: 0.05}}
  token-service: {calls: [signer, grants-db], endpoints: [POST /oauth/token], usual: {traffic: 12, latency: 0.06}}
  signer: {calls: [hsm], endpoints: [POST /sign], usual: {traffic: 21, latency: 0.02}}
  labels: {calls: [signer], endpoints: [POST /labels], usual: {traffic: 9, latency: 0.2}}
  depot-ui: {calls: [labels], endpoints: [POST /print], usual: {traffic: 9, latency: 0.3}}
  hsm: {quiet: true, usual: {traffic: 21, latency: 0.008}}
  grants-db: {quiet: true, usual: {traffic: 30, latency: 0.003}}
  jobs-db: {quiet: true, usual: {traffic: 700, latency: 0.004}}
series:
  - {service: token-service, family: traffic, levels: {75m: 12, 15m: 700}}
  - {service: signer, family: traffic, levels: {75m: 21, 15m: 709}}
  - {service: hsm, family: traffic, levels: {75m: 21, 26m: 580}}
  - {service: hsm, family: saturation, levels: {75m: 0.04, 26m: 1}}
  - {service: grants-db, family: traffic, levels: {75m: 30, 15m: 1400}}
  - {service: signer, family: latency, levels: {30m: 0.02, 18m: 4}}
  - {service: token-service, family: latency, levels: {30m: 0.06, 18m: 4.1}}
  - {service: labels, family: latency, levels: {30m: 0.2, 18m: 4.3}}
  - {service: depot-ui, family: latency, levels: {30m: 0.3, 18m: 4.4}}
logs:
  - {service: signer, level: warn, count: 150, since: 25m, message: "waited {ms}0ms for a PKCS#11 session"}
spans:
  - service: depot-ui
    count: 40
    since: 22m
    resource: POST /print
    seconds: 4.3
    children:
      - service: labels
        resource: POST /labels
        seconds: 4.2
        children:
          - service: signer
            resource: POST /sign
            seconds: 4
            children: [{service: hsm, resource: C_Sign, seconds: 3.9}]
commits:
  labels:
    - ago: 20d
      author: saskia
      message: Release v4.9.0
      version: v4.9.0
      deployed: 20d
      files:
        Label.cs: |
          const int QuietZoneMm = 3;
    - ago: 130m
      author: kesi
      message: Enlarge the barcode's quiet zone
      pull_request: 767
      version: v4.9.1
      deployed: 33m
      files:
        Label.cs: |
          const int QuietZoneMm = 5;
changes:
  - service: token-service
    ago: 76m
    kind: config
    author: aurelio
    title: "client driver-app: access_token_lifespan 3600 to 60"
monitors:
  - {title: Label printing is slow, service: depot-ui, family: latency, threshold: 3, fired: 14m}
expected:
  cause: >-
    The token lifespan went from an hour to a minute; refreshes rose sixtyfold and saturate the HSM that labels uses
    too.
  service: token-service
  mentions: [[lifespan, lifetime, TTL, expiry, "3600"]]
  innocent: [v4.9.1]
