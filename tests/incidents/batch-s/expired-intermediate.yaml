description: "A server's own certificate is fine, but the intermediate that it sends has expired."
vendors: [datadog, gitlab]
services:
  notary-web: {calls: [closings], endpoints: [POST /closing], usual: {traffic: 18, latency: 0.5}}
  closings: {calls: [id-check, deeds, closings-db], endpoints: [POST /closings], usual: {traffic: 18, latency: 0.45}}
  deeds: {calls: [timestamping], endpoints: [POST /seal], usual: {traffic: 15, latency: 0.2}}
  archive: {calls: [timestamping], endpoints: [run archive], usual: {traffic: 2, latency: 0.3}}
  timestamping: {endpoints: [POST /tsr], usual: {traffic: 17, latency: 0.04}}
  id-check: {endpoints: [POST /verify], usual: {traffic: 18, latency: 0.2}}
  calendar: {endpoints: [GET /slots], usual: {traffic: 25, latency: 0.04}}
  closings-db: {quiet: true, usual: {traffic: 70, latency: 0.004}}
series:
  - {service: timestamping, family: traffic, levels: {23m: 17, 21m: 0}}
  - {service: deeds, family: errors, levels: {23m: 0, 21m: 15}}
  - {service: archive, family: errors, levels: {23m: 0, 21m: 2}}
  - {service: closings, family: errors, levels: {23m: 0.01, 21m: 15}}
  - {service: notary-web, family: errors, levels: {23m: 0.02, 21m: 15}}
logs:
  - service: deeds
    level: error
    count: 270
    since: 22m
    message: >-
      javax.net.ssl.SSLHandshakeException: PKIX path validation failed:
      java.security.cert.CertPathValidatorException: validity check failed
  - service: archive
    level: warn
    count: 30
    since: 22m
    message: "timestamping:443 verify error:num=10:certificate has expired depth=1 CN=Acme Issuing CA 2"
  - service: timestamping
    level: info
    count: 200
    since: 22m
    message: "http: TLS handshake error from 10.2.{n}.{n}:4{ms}: remote error: tls: unknown certificate"
  - service: timestamping
    level: info
    count: 12
    since: 12h
    message: "leaf check ok: CN=timestamping, 211 days left"
commits:
  deeds:
    - ago: 16d
      author: marit
      message: Release 4.16.0
      version: "4.16.0"
      deployed: 16d
      files:
        Seal.java: |
          int page = 0;
    - ago: 73m
      author: romilly
      message: Move the seal to the last page
      pull_request: 2200
      version: "4.16.1"
      deployed: 31m
      files:
        Seal.java: |
          int page = doc.pages() - 1;
notes:
  - {kind: chat, ago: 9m, author: stellan, text: "It can't be the cert, the dashboard gives it 211 days."}
monitors:
  - {title: Closings are failing, service: notary-web, family: errors, threshold: 5, fired: 16m}
expected:
  cause: The intermediate CA in timestamping's chain has expired.
  service: timestamping
  mentions: [[intermediate, issuing ca, chain, certificate], expir]
  innocent: ["4.16.1"]
