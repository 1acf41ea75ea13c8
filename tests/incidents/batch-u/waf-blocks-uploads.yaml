description: A firewall rule goes from counting to blocking and stops ordinary uploads.
vendors: [datadog, github, pagerduty]
services:
  claims-web:
    calls: [edge-waf]
    endpoints: [POST /claim/photos, GET /claim]
    team: claims
    usual: {traffic: 48, errors: 0.05}
  edge-waf: {calls: [claims-api], quiet: true, team: security, usual: {traffic: 48, latency: 0.002}}
  claims-api: {endpoints: [POST /v2/attachments, GET /v2/claims], team: claims, usual: {traffic: 47}}
series:
  - {service: claims-web, family: errors, levels: {22m: 0.05, 20m: 9}}
  - {service: claims-api, family: traffic, levels: {22m: 47, 20m: 38}}
logs:
  - service: edge-waf
    level: info
    count: 160
    since: 3h
    until: 22m
    message: '{"action":"ALLOW","nonTerminatingMatchingRules":"SizeRestrictions_BODY","uri":"/v2/attachments"}'
  - service: edge-waf
    level: info
    count: 190
    since: 22m
    message: '{"action":"BLOCK","terminatingRuleId":"SizeRestrictions_BODY","uri":"/v2/attachments"}'
  - service: claims-web
    level: error
    count: 180
    since: 21m
    message: "Faraday::ForbiddenError (the server responded with status 403) for POST /v2/attachments claim={id}"
changes:
  - {service: edge-waf, ago: 23m, kind: config, author: ingrid, title: "CommonRuleSet: override action Count removed"}
commits:
  claims-api:
    - ago: 10d
      author: rafi
      message: Accept attachments
      version: v2.31.0
      deployed: 10d
      files:
        config/uploads.yml: |
          types: [jpeg, png]
    - ago: 5h
      author: rafi
      message: Accept HEIC attachments too
      pull_request: 388
      version: v2.32.0
      deployed: 4h
      files:
        config/uploads.yml: |
          types: [jpeg, png, heic]
monitors:
  - {title: claims-web failed requests, service: claims-web, family: errors, threshold: 3, fired: 13m}
expected:
  cause: "edge-waf's CommonRuleSet now blocks, and its body size rule rejects every photo upload."
  service: edge-waf
  mentions: [[CommonRuleSet, SizeRestrictions, rule, override]]
  innocent: [v2.32.0]
