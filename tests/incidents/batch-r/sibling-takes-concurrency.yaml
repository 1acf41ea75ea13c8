description: "A function fed by a bulk upload takes the account's concurrency, and sign-in is throttled."
vendors: [datadog, github, confluence]
config:
  services:
    cv-parser-fn:
      metrics:
        aws_lambda_concurrent_executions:
          source: datadog
          query: "avg:aws.lambda.concurrent_executions{service:cv-parser-fn,env:prod}"
          family: other
    authorizer-fn:
      metrics:
        aws_lambda_concurrent_executions:
          source: datadog
          query: "avg:aws.lambda.concurrent_executions{service:authorizer-fn,env:prod}"
          family: other
services:
  jobs-site: {calls: [api-gateway], endpoints: [POST /login], usual: {traffic: 110, latency: 0.4}}
  api-gateway: {calls: [authorizer-fn, search-fn, apply-fn], quiet: true, usual: {traffic: 110, latency: 0.3}}
  authorizer-fn: {calls: [users-table], endpoints: [invoke authorizer], usual: {traffic: 110, latency: 0.04}}
  search-fn: {endpoints: [invoke search], usual: {traffic: 80, latency: 0.15}}
  apply-fn: {endpoints: [invoke apply], usual: {traffic: 12, latency: 0.2}}
  cv-parser-fn: {calls: [cv-bucket], endpoints: [invoke parse], usual: {traffic: 1, latency: 11}}
  cv-bucket: {quiet: true, usual: {traffic: 2, latency: 0.05}}
  users-table: {quiet: true, usual: {traffic: 110, latency: 0.005}}
series:
  - {service: cv-bucket, family: traffic, levels: {26m: 2, 25m: 600, 16m: 600, 15m: 90}}
  - {service: cv-parser-fn, family: traffic, levels: {25m: 1, 22m: 88}}
  - {service: cv-parser-fn, family: other, name: aws.lambda.concurrent_executions, levels: {25m: 11, 22m: 985}}
  - {service: authorizer-fn, family: other, name: aws.lambda.concurrent_executions, levels: {25m: 6, 22m: 2}}
  - {service: authorizer-fn, family: traffic, levels: {24m: 110, 22m: 36}}
  - {service: search-fn, family: traffic, levels: {24m: 80, 22m: 18}}
  - {service: api-gateway, family: errors, levels: {24m: 0.05, 22m: 84}}
  - {service: jobs-site, family: errors, levels: {24m: 0.05, 22m: 84}}
logs:
  - service: api-gateway
    level: error
    count: 380
    since: 23m
    message: >-
      ({id}) Execution failed due to configuration error: authorizer-fn invocation failed with status 429: Rate
      Exceeded. Reason: ConcurrentInvocationLimitExceeded
  - service: cv-parser-fn
    level: info
    count: 420
    since: 24m
    message: "parsed s3://cv-bucket/agency-import/{id}.pdf Duration: 11{ms} ms"
commits:
  authorizer-fn:
    - ago: 33d
      author: joao
      message: Release v1.9.0
      version: v1.9.0
      deployed: 33d
      files:
        index.mjs: |
          console.info('allowed', claims.sub);
    - ago: 160m
      author: cosmo
      message: Add the issuer to the log line
      pull_request: 2830
      version: v1.9.1
      deployed: 34m
      files:
        index.mjs: |
          console.info('allowed', claims.sub, claims.iss);
notes:
  - kind: runbook
    ago: 120d
    author: ines
    text: "All functions share one account, with the default limit of 1000 and no reservations."
    title: All functions share one account
monitors:
  - {title: Site 5xx above 20/s, service: jobs-site, family: errors, threshold: 20, fired: 17m}
expected:
  cause: "A bulk upload drives cv-parser-fn to the account's concurrency limit, throttling the other functions."
  service: cv-parser-fn
  mentions: [concurren]
  innocent: [v1.9.1]
