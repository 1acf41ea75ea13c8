description: A callee's listener drops an old protocol that one caller still speaks.
vendors: [datadog, sentry, github]
services:
  claims-portal:
    endpoints: [POST /claims]
    calls: [doc-vault]
    usual: {traffic: 18}
  mobile-bff:
    endpoints: [GET /documents]
    calls: [doc-vault]
    usual: {traffic: 40}
  doc-vault:
    endpoints: [PUT /blob, GET /blob]
    usual: {traffic: 58}
series:
- service: claims-portal
  family: errors
  levels: {34m: 0.01, 24m: 17}
- service: doc-vault
  family: traffic
  levels: {34m: 58, 24m: 41}
logs:
- {service: doc-vault, level: info, count: 120, since: 33m, message: 'http: TLS handshake error from 10.8.3.1{n}:4{ms}: tls: client offered only unsupported versions: [303]'}
errors:
- service: claims-portal
  type: System.Net.WebException
  message: 'The request was aborted: Could not create SSL/TLS secure channel.'
  endpoint: POST /claims
  users: 280
  frames:
  - {path: Controllers/ClaimsController.cs, line: 77, function: Submit, in_app: true}
  - {path: Clients/VaultClient.cs, line: 4, function: Upload, in_app: true}
  - {path: System.Net.HttpWebRequest.cs, line: 1190, function: GetResponse, in_app: false}
  bursts:
  - {count: 340, since: 33m}
commits:
  claims-portal:
  - ago: 7d
    author: dev-juno
    message: Release v3.9.0
    version: v3.9.0
    deployed: 7d
    files: {Resources/Strings.resx: '<data name="Hint"><value>Add a file</value></data>

        '}
  - ago: 74m
    author: dev-dov
    message: Reword the upload hint
    pull_request: 2683
    version: v3.9.1
    deployed: 55m
    files: {Resources/Strings.resx: '<data name="Hint"><value>Attach a photo or PDF</value></data>

        '}
changes:
- {service: doc-vault, ago: 35m, kind: config, author: dev-gus, title: 'listener hardening: min_version TLS1.2 to TLS1.3'}
monitors:
- {title: claims-portal 5xx, service: claims-portal, family: errors, threshold: 5, fired: 22m}
expected:
  cause: doc-vault now requires TLS 1.3; claims-portal speaks 1.2.
  service: doc-vault
  mentions:
  - [min_version, TLS1.3, TLS 1.3, TLSv1.3, hardening, minimum TLS]
  innocent: [v3.9.1]
