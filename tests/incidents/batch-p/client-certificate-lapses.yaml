description: One caller's mutual TLS certificate expires.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  pharmacy-web: {calls: [dispense], endpoints: [POST /prescriptions], usual: {traffic: 21}}
  dispense: {calls: [formulary], endpoints: [POST /check], usual: {traffic: 21}}
  ward-orders: {calls: [formulary], endpoints: [POST /orders], usual: {traffic: 30}}
  formulary: {endpoints: [Formulary/Lookup], usual: {traffic: 51}}
series:
  - {service: dispense, family: errors, levels: {30m: 0, 26m: 12, 21m: 21}}
  - {service: pharmacy-web, family: errors, levels: {30m: 0, 26m: 12, 21m: 21}}
  - {service: formulary, family: traffic, levels: {30m: 51, 21m: 30}}
logs:
  - service: dispense
    level: error
    count: 220
    since: 29m
    message: >-
      javax.net.ssl.SSLHandshakeException: Received fatal alert: certificate_expired (peer formulary.internal:8443)
  - service: formulary
    level: warn
    count: 200
    since: 29m
    message: >-
      TLS handshake error from 10.7.2.{n}:4{ms}: tls: failed to verify certificate: x509: certificate has expired or
      is not yet valid client_subject="CN=dispense"
  - service: pharmacy-web
    level: error
    count: 150
    since: 29m
    message: "Interaction check unavailable for prescription {id}: dispense said 503"
commits:
  formulary:
    - ago: 19d
      author: ansa
      message: Load drug aliases
      version: v5.2.8
      deployed: 18d
      files:
        data/aliases.csv: |
          paracetamol,acetaminophen
    - ago: 119m
      author: hesper
      message: Add an alias for adrenaline
      pull_request: 311
      version: v5.2.9
      deployed: 66m
      files:
        data/aliases.csv: |
          paracetamol,acetaminophen
          adrenaline,epinephrine
monitors:
  - title: PrescriptionsFailing
    service: pharmacy-web
    family: errors
    threshold: 5
    fired: 22m
    sender: alertmanager
expected:
  cause: The client certificate that dispense presents to formulary has expired.
  service: dispense
  mentions: [[certificate, cert, mTLS], [expired, expiry, expiration, lapsed]]
  innocent: [v5.2.9]
