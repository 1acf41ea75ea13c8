description: "A role's trust policy is narrowed, and pods fail hours later as their sessions end."
vendors: [datadog, github]
services:
  broker-portal: {calls: [claims-api, login], endpoints: [POST /claims], usual: {traffic: 45, latency: 0.6}}
  claims-api:
    calls: [policy-lookup, attachments, claims-pg]
    endpoints: [POST /v2/claims]
    usual: {traffic: 42, latency: 0.5}
  attachments: {calls: [doc-vault, av-scan], endpoints: [PUT /attachments], usual: {traffic: 30, latency: 0.35}}
  doc-vault:
    calls: [aws-s3, aws-sts]
    endpoints: [PUT /objects]
    usual: {traffic: 30, latency: 0.2}
    parts:
      - {labels: {pod: doc-vault-0}, levels: {errors: {32m: 0, 31m: 10}}}
      - {labels: {pod: doc-vault-1}, levels: {errors: {22m: 0, 21m: 10}}}
      - {labels: {pod: doc-vault-2}, levels: {errors: {12m: 0, 11m: 10}}}
  av-scan: {endpoints: [POST /scan], usual: {traffic: 30, latency: 0.1}}
  policy-lookup: {calls: [claims-pg], endpoints: [GET /policies], usual: {traffic: 60, latency: 0.04}}
  login: {endpoints: [POST /session], usual: {traffic: 8, latency: 0.1}}
  claims-pg: {quiet: true, usual: {traffic: 240, latency: 0.006}}
  aws-s3: {outside: true}
  aws-sts: {outside: true}
series:
  - {service: attachments, family: errors, levels: {32m: 0.02, 31m: 10, 22m: 10, 21m: 20, 12m: 20, 11m: 30}}
  - {service: claims-api, family: errors, levels: {32m: 0.03, 31m: 9, 22m: 9, 21m: 19, 12m: 19, 11m: 28}}
  - {service: broker-portal, family: errors, levels: {32m: 0.03, 31m: 9, 22m: 9, 21m: 19, 12m: 19, 11m: 28}}
logs:
  - service: doc-vault
    level: info
    count: 3
    since: 392m
    until: 371m
    message: "assumed role claims-objects-rw as system:serviceaccount:claims:doc-vault duration=21600s"
  - service: doc-vault
    level: error
    count: 310
    since: 31m
    message: >-
      operation error S3: PutObject, get identity: get credentials: failed to refresh cached credentials, operation
      error STS: AssumeRoleWithWebIdentity, StatusCode: 403, RequestID: {id}, api error AccessDenied: Not authorized
      to perform sts:AssumeRoleWithWebIdentity
  - service: attachments
    level: error
    count: 280
    since: 31m
    message: "feign.FeignException$InternalServerError: [500] during [PUT] to [http://doc-vault/objects]"
  - service: broker-portal
    level: error
    count: 260
    since: 31m
    message: "claim submission failed: upstream status 502 ref={id}"
  - service: policy-lookup
    level: error
    count: 2400
    since: 2d
    message: "AccessDenied: broker {n} may not view policy {id}"
commits:
  attachments:
    - ago: 32d
      author: wendel
      message: Release v3.18.0
      version: v3.18.0
      deployed: 32d
      files:
        src/main/resources/application.yml: |
          upload:
            types: [pdf, jpg, png]
    - ago: 91m
      author: pim
      message: Accept HEIC uploads
      pull_request: 2436
      version: v3.18.1
      deployed: 38m
      files:
        src/main/resources/application.yml: |
          upload:
            types: [pdf, jpg, png, heic]
changes:
  - service: doc-vault
    ago: 290m
    kind: config
    author: marlow
    title: "terraform apply: role claims-objects-rw trust subject claims:* to claims:docvault"
monitors:
  - {title: Claim submissions are failing, service: broker-portal, family: errors, threshold: 15, fired: 17m}
expected:
  cause: >-
    The role's trust policy now names docvault, not doc-vault, so each pod fails when its six-hour session ends.
  service: doc-vault
  mentions: [[trust, terraform, claims-objects-rw, IAM]]
  innocent: [v3.18.1]
