description: An expiry warning fires for a certificate that nothing serves any more.
vendors: [datadog, github]
config:
  services:
    web-edge:
      metrics:
        tls_cert_days_left:
          source: datadog
          query: "avg:tls.cert.days_left{service:web-edge,env:prod}"
          family: other
services:
  web-edge: {calls: [brochure], endpoints: [GET /], usual: {traffic: 150}}
  brochure: {endpoints: [GET /], usual: {traffic: 150}}
series:
  - {service: web-edge, family: other, name: tls.cert.days_left, levels: {3d: 9.99, 10m: 6.99}}
logs:
  - service: web-edge
    level: info
    count: 6
    since: 6h
    message: "cert inventory: name=wildcard-2023 days_left=7 in_use_by=[] handshakes_24h=0"
  - service: web-edge
    level: info
    count: 6
    since: 6h
    message: "cert inventory: name=wildcard-managed days_left=81 in_use_by=[https-443] auto_renew=true"
commits:
  brochure:
    - ago: 14d
      author: tevi
      message: Add a team page
      version: v1.90
      deployed: 13d
      files:
        content/team.md: |
          We are 40 people.
    - ago: 75m
      author: lio
      message: Update the team page
      pull_request: 404
      version: v1.91
      deployed: 32m
      files:
        content/team.md: |
          We are 45 people.
notes:
  - kind: chat
    ago: 9d
    author: kerensa
    text: All listeners are on the managed certificate now. I left the old one in the store in case we want it.
monitors:
  - title: Certificate wildcard-2023 expires within 7 days
    service: web-edge
    family: other
    threshold: 7
    fired: 8m
    metric: tls.cert.days_left
    severity: warning
expected:
  cause: "The expiring certificate is attached to nothing; the one in use has 81 days left."
  inconclusive: true
  innocent: [v1.91]
