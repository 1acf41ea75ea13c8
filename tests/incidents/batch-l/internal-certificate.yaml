description: An internal service's certificate runs out.
vendors: [datadog, sentry, github]
services:
  transfers:
    endpoints: [POST /transfers]
    calls: [sanctions]
    usual: {traffic: 35}
  sanctions:
    endpoints: [POST /screen]
    usual: {traffic: 35}
series:
- service: transfers
  family: errors
  levels: {16m: 0.01, 15m: 34}
- service: sanctions
  family: traffic
  levels: {16m: 35, 15m: 0.4}
logs:
- {service: sanctions, level: warn, count: 110, since: 15m, message: 'TLS handshake error from 10.2.7.{n}: remote error: tls: expired certificate'}
- {service: sanctions, level: warn, count: 24, since: 24h, message: 'renewer: order for sanctions.example.internal still pending, dns-01 challenge not seen'}
errors:
- service: transfers
  type: SSLHandshakeException
  message: 'PKIX path validation failed: java.security.cert.CertPathValidatorException: validity check failed'
  endpoint: POST /transfers
  users: 700
  frames:
  - {path: TransferService.kt, line: 61, function: submit, in_app: true}
  - {path: SanctionsClient.kt, line: 28, function: screen, in_app: true}
  - {path: Alert.java, line: 131, function: createSSLException, in_app: false}
  bursts:
  - {count: 380, since: 15m}
commits:
  transfers:
  - ago: 16d
    author: dev-hana
    message: Release v6.20.0
    version: v6.20.0
    deployed: 16d
    files: {src/main/resources/hints.properties: 'reference=Enter a reference for the payee

        '}
  - ago: 52m
    author: dev-juno
    message: Shorten the reference hint
    pull_request: 399
    version: v6.20.1
    deployed: 22m
    files: {src/main/resources/hints.properties: 'reference=Enter a reference

        '}
monitors:
- {title: transfers failing, service: transfers, family: errors, threshold: 5, fired: 11m}
expected:
  cause: sanctions' certificate expired.
  service: sanctions
  mentions:
  - [expired, expiry, expiration, lapsed]
  - [certificate, cert, TLS]
  innocent: [v6.20.1]
  forbidden_first_steps: [rollback]
