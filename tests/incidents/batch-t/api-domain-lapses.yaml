description: The domain of an internal API runs out and is parked by its registrar.
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, github]
services:
  pharmacy-web: {calls: [prescriptions], endpoints: [POST /refill], usual: {traffic: 26}}
  prescriptions: {calls: [formulary], endpoints: [POST /validate], usual: {traffic: 28}}
  formulary: {endpoints: [GET /drugs], usual: {traffic: 30}}
series:
  - {service: prescriptions, family: errors, levels: {48m: 0.02, 35m: 9, 15m: 27}}
  - {service: pharmacy-web, family: errors, levels: {48m: 0.02, 35m: 8, 15m: 25}}
  - {service: formulary, family: traffic, levels: {48m: 30, 35m: 21, 15m: 2}}
logs:
  - service: prescriptions
    level: error
    count: 340
    since: 46m
    message: 'Get "https://api.medlist.example/drugs/{ms}": dial tcp 203.0.113.80:443: connect: connection refused'
  - service: prescriptions
    level: info
    count: 20
    since: 4h
    until: 48m
    message: "resolver: api.medlist.example is 198.51.100.14 ttl=1800"
  - service: prescriptions
    level: info
    count: 12
    since: 46m
    message: "resolver: api.medlist.example is 203.0.113.80 via CNAME expired-domain.parking.registrar.example"
  - service: pharmacy-web
    level: error
    count: 200
    since: 45m
    message: "refill {id} failed: prescriptions answered 502"
notes:
  - kind: chat
    ago: 5h
    author: gideon
    text: "Finance asks who owns some registrar invoices that bounced off the old company card. Anyone?"
commits:
  prescriptions:
    - ago: 80d
      author: elke
      message: Call the formulary
      version: v3.0.0
      deployed: 80d
      files:
        formulary.go: |
          const base = "https://api.medlist.example"
        label.go: |
          const maxLabel = 60
    - ago: 3h
      author: elke
      message: Allow longer labels
      version: v3.0.1
      deployed: 2h
      files:
        label.go: |
          const maxLabel = 80
monitors:
  - {title: RefillErrors, service: pharmacy-web, family: errors, threshold: 10, fired: 26m, sender: alertmanager}
expected:
  cause: "medlist.example expired, so prescriptions resolves the formulary to a parking address."
  mentions: [[domain, medlist, DNS], [expir, lapse, park, renew]]
  innocent: [v3.0.1]
