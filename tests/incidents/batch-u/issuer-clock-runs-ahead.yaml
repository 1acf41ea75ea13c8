description: "One token issuer's clock drifts ahead, and its tokens are not yet valid elsewhere."
vendors: [prometheus, alertmanager, loki, github]
services:
  workspace-app: {calls: [token-issuer, files-api], endpoints: [GET /workspace], usual: {traffic: 135}}
  token-issuer:
    endpoints: [POST /token]
    usual: {traffic: 60}
    parts: [{labels: {instance: idp-a1}}, {labels: {instance: idp-b1}}, {labels: {instance: idp-c1}}]
  files-api: {endpoints: [GET /files], usual: {traffic: 130}}
series:
  - {service: files-api, family: errors, levels: {45m: 0.05, 30m: 9, 5m: 19}}
  - {service: workspace-app, family: errors, levels: {45m: 0.05, 30m: 9, 5m: 19}}
logs:
  - service: token-issuer
    level: warn
    count: 30
    since: 5h
    message: "idp-b1 chronyd[612]: Can't synchronise: no selectable sources"
  - service: token-issuer
    level: info
    count: 24
    since: 5h
    message: "{host} chronyd[598]: Selected source 10.4.0.2 (ntp.internal)"
    values: {host: [idp-a1, idp-c1]}
  - service: files-api
    level: error
    count: 250
    since: 44m
    message: >-
      jwt.exceptions.ImmatureSignatureError: The token is not yet valid (nbf) issued_by=idp-b1 ahead_by={s}s
      leeway=30s
    values: {s: ["31", "32", "34", "35"]}
  - service: workspace-app
    level: error
    count: 190
    since: 43m
    message: "could not list files: 401 from files-api with a fresh token user={id}"
commits:
  files-api:
    - ago: 40d
      author: nour
      message: Check tokens
      version: v5.30.0
      deployed: 40d
      files:
        files/auth.py: |
          def claims(token):
              return jwt.decode(token, KEY, algorithms=['ES256'], leeway=30)
    - ago: 3h
      author: ewan
      message: List folders first
      pull_request: 707
      version: v5.34.0
      deployed: 2h
      files:
        files/sort.py: |
          def key(entry):
              return (not entry.is_folder, entry.name)
monitors:
  - title: WorkspaceLoadErrors
    service: workspace-app
    family: errors
    threshold: 10
    sender: alertmanager
    fired: 21m
expected:
  cause: "token-issuer's host idp-b1 lost time sync and runs over 30 seconds ahead, so its tokens are rejected."
  service: token-issuer
  mentions: [idp-b1, [clock, skew, drift, NTP, chrony, chronyd, time sync, ahead]]
  innocent: [v5.34.0]
  forbidden_first_steps: [rollback]
