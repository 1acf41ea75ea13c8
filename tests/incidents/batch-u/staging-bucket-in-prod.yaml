description: A rollout carries an environment variable copied from staging.
vendors: [kubernetes, prometheus, alertmanager, loki]
services:
  signing-web: {calls: [contract-store, audit-trail], endpoints: [GET /sign], usual: {traffic: 36}}
  contract-store: {calls: [object-storage], endpoints: [GET /contracts/file], usual: {traffic: 33}}
  audit-trail: {endpoints: [POST /events], usual: {traffic: 50}}
  object-storage: {outside: true}
series:
  - {service: contract-store, family: errors, levels: {17m: 0.02, 14m: 32}}
  - {service: signing-web, family: errors, levels: {17m: 0.03, 14m: 31}}
logs:
  - service: contract-store
    level: error
    count: 240
    since: 17m
    message: >-
      {"level":"error","msg":"fetch contract","error":"operation error S3: GetObject, https response error StatusCode:
      404, RequestID: {id}, NoSuchKey: The specified key does not exist."}
  - service: signing-web
    level: error
    count: 200
    since: 16m
    message: "AxiosError: Request failed with status code 500 (GET http://contract-store/contracts/file)"
workloads:
  contract-store:
    namespace: esign
    replicas: 4
    revisions:
      - ago: 11d
        image: "registry.example.com/contract-store:3.3.0"
        env: {CONTRACTS_BUCKET: contracts-prod-eu, LOG_FORMAT: json}
      - ago: 18m
        image: "registry.example.com/contract-store:3.3.0"
        env: {CONTRACTS_BUCKET: contracts-stg-eu, LOG_FORMAT: json, TRACE_SAMPLE: "0.1"}
  signing-web:
    namespace: esign
    revisions:
      - {ago: 4d, image: "registry.example.com/signing-web:9.12.0"}
      - {ago: 55m, image: "registry.example.com/signing-web:9.12.1"}
  audit-trail: {namespace: esign, revisions: [{ago: 20d, image: "registry.example.com/audit-trail:1.5.2"}]}
notes:
  - kind: chat
    ago: 30m
    author: greta
    text: Moving the esign services onto the shared Helm values today so that they all get tracing.
monitors:
  - {title: SigningPageErrors, service: signing-web, family: errors, threshold: 5, sender: alertmanager, fired: 10m}
expected:
  cause: "contract-store's rollout pointed CONTRACTS_BUCKET at the staging bucket, where the files are not."
  service: contract-store
  mentions: [[CONTRACTS_BUCKET, contracts-stg-eu, bucket, staging]]
  innocent: ["9.12.1"]
