description: A staging experiment fires a monitor that has no environment filter.
vendors: [datadog, github]
services:
  tax-engine: {calls: [tax-db], endpoints: [POST /calculate], usual: {traffic: 85}}
  cart: {calls: [tax-engine], endpoints: [POST /cart/total], usual: {traffic: 90}}
  tax-db: {quiet: true, usual: {traffic: 120}}
series:
  - {service: tax-engine, family: errors, environment: staging, levels: {20m: 0, 18m: 9}}
logs:
  - service: tax-engine
    level: error
    count: 130
    since: 19m
    message: >-
      connection to server at "tax-db.staging.internal", port 5432 failed: FATAL: the database system is starting up
    environment: staging
commits:
  cart:
    - ago: 12d
      author: jorun
      message: Limit notes
      version: v22.4.0
      deployed: 11d
      files:
        cart/limits.py: |
          MAX_NOTE_LENGTH = 200
    - ago: 92m
      author: elspeth
      message: Allow longer gift notes
      pull_request: 1733
      version: v22.4.1
      deployed: 40m
      files:
        cart/limits.py: |
          MAX_NOTE_LENGTH = 250
notes:
  - kind: chat
    ago: 26m
    author: corwin
    text: "Restoring last week's snapshot into the staging tax database, it will be away for an hour or so."
monitors:
  - title: tax-engine errors (all environments)
    service: tax-engine
    family: errors
    threshold: 5
    fired: 12m
    message: "sum:trace.http.request.errors{service:tax-engine} is above 5. Top host: tax-engine-stg-1."
expected:
  cause: "Only staging is failing, during an announced restore; production is healthy."
  inconclusive: true
  innocent: [v22.4.1]
