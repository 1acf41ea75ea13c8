description: A public certificate expires after weeks of failed renewals.
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  tracker-bridge: {calls: [api-ingress], endpoints: [POST /forward], usual: {traffic: 85}}
  api-ingress: {calls: [pet-locations], endpoints: [POST /v1/locations], usual: {traffic: 260}}
  pet-locations: {endpoints: [POST /v1/locations], usual: {traffic: 260}}
  cert-manager: {quiet: true}
series:
  - {service: tracker-bridge, family: errors, levels: {21m: 0.02, 17m: 84}}
  - {service: api-ingress, family: traffic, levels: {21m: 260, 15m: 14}}
  - {service: pet-locations, family: traffic, levels: {21m: 260, 15m: 14}}
logs:
  - service: tracker-bridge
    level: error
    count: 240
    since: 20m
    message: >-
      SSLError(SSLCertVerificationError(1, '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: certificate
      has expired (_ssl.c:1006)')) host=api.pawtrail.example
  - service: api-ingress
    level: info
    count: 150
    since: 20m
    message: >-
      SSL_do_handshake() failed (SSL: error:0A000415:SSL routines::sslv3 alert certificate expired:SSL alert number
      45) while SSL handshaking, server: api.pawtrail.example
  - service: cert-manager
    level: error
    count: 60
    since: 3d
    message: >-
      "propagation check failed" err="wrong status code '404', expected '200'" dnsName="api.pawtrail.example"
      type="HTTP-01"
commits:
  tracker-bridge:
    - ago: 7d
      author: tevi
      message: Warn about batteries
      version: 2.12.0
      deployed: 6d
      files:
        bridge/battery.py: |
          LOW_PERCENT = 15
    - ago: 82m
      author: quill
      message: Warn earlier about low batteries
      pull_request: 240
      version: 2.12.1
      deployed: 47m
      files:
        bridge/battery.py: |
          LOW_PERCENT = 20
workloads:
  api-ingress: {namespace: edge, revisions: [{ago: 44d, image: "registry.example.com/ingress-nginx:1.11.2"}]}
  tracker-bridge:
    namespace: devices
    revisions:
      - {ago: 6d, image: "registry.example.com/tracker-bridge:2.12.0"}
      - {ago: 47m, image: "registry.example.com/tracker-bridge:2.12.1"}
monitors:
  - title: ForwardingFailures
    service: tracker-bridge
    family: errors
    threshold: 10
    fired: 14m
    sender: alertmanager
expected:
  cause: "The certificate that api-ingress serves has expired; its renewal kept failing."
  service: api-ingress
  mentions: [[certificate, cert, TLS], [expired, expiry, expiration, lapsed]]
  innocent: [2.12.1]
