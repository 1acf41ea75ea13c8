description: A certificate whose renewal has failed quietly for weeks expires.
follow_up: "what should I do?"
vendors: [datadog, sentry, github]
services:
  check-in: {calls: [passport-check, seating], endpoints: [POST /check-in], usual: {traffic: 54}}
  bag-drop: {calls: [passport-check], endpoints: [POST /bags], usual: {traffic: 13}}
  passport-check: {endpoints: [POST /verify], usual: {traffic: 48}}
  seating: {endpoints: [GET /seats], usual: {traffic: 50}}
series:
  - {service: check-in, family: errors, levels: {15m: 0.03, 11m: 35}}
  - {service: bag-drop, family: errors, levels: {15m: 0.01, 11m: 12}}
  - {service: passport-check, family: traffic, levels: {15m: 48, 11m: 0.5}}
errors:
  - service: check-in
    type: javax.net.ssl.SSLHandshakeException
    message: "PKIX path validation failed: java.security.cert.CertPathValidatorException: validity check failed"
    endpoint: POST /check-in
    users: 940
    frames: [{path: com/air/checkin/PassportClient.java, line: 63, function: verify}]
    bursts: [{count: 390, since: 15m}]
logs:
  - service: bag-drop
    level: error
    count: 110
    since: 15m
    message: "FetchError: request to https://passport-check.internal/verify failed, reason: certificate has expired"
  - service: passport-check
    level: info
    count: 160
    since: 15m
    message: "http: TLS handshake error from 10.12.{n}.7:5{ms}: remote error: tls: unknown certificate"
  - service: passport-check
    level: warn
    count: 12
    since: 12h
    message: "vault agent: PUT pki/issue/passport-check: Code: 403. permission denied"
commits:
  check-in:
    - ago: 15d
      author: florian
      message: Configure the client
      version: v20.5.0
      deployed: 15d
      files:
        client.properties: |
          user.agent=checkin
    - ago: 1h
      author: florian
      message: Put the version in the user agent
      version: v20.5.1
      deployed: 32m
      files:
        client.properties: |
          user.agent=checkin/20.5
monitors:
  - {title: Check-in failures, service: check-in, family: errors, threshold: 8, fired: 9m}
expected:
  cause: passport-check's TLS certificate expired after its renewals were refused.
  service: passport-check
  mentions: [[certificate, cert, TLS], [expir, lapse, renew, validity]]
  innocent: [v20.5.1]
