label: Alertmanager
settings:
  ALERTMANAGER_URL: The server's root.
  ALERTMANAGER_TOKEN: {description: A bearer token., optional: true}
  ALERTMANAGER_USERNAME: {description: For basic authentication., optional: true}
  ALERTMANAGER_PASSWORD: {description: For basic authentication., optional: true}
  ALERTMANAGER_ORG_ID: {description: "The tenant, sent as `X-Scope-OrgID`.", optional: true}
  ALERTMANAGER_PUBLIC_URL: {description: "The root for links, if people use another.", optional: true}
  ALERTMANAGER_ENVIRONMENT: {description: The environment of alerts whose labels name none., optional: true}
permissions: "`GET` on `/api/v2/alerts` and `/api/v2/silences`."
tested: Real Alertmanager 0.25.

url: ${ALERTMANAGER_URL}
headers:
  Authorization: Bearer ${ALERTMANAGER_TOKEN}
  X-Scope-OrgID: ${ALERTMANAGER_ORG_ID}
basic_auth: {user: "${ALERTMANAGER_USERNAME}", password: "${ALERTMANAGER_PASSWORD}"}
check: {get: /api/v2/alerts, path: "join(' ', [to_string(length(@)), 'alerts'])"}

tables:
  alerts:
    description: Firing now.
    get: /api/v2/alerts
    columns:
      id: fingerprint
      name: labels.alertname
      since: {path: startsAt, type: timestamp}
      state: {path: status.state, description: "active, or suppressed by a silence or an inhibition."}
      labels: {type: json}
      annotations: {type: json}
      silenced_by: {path: status.silencedBy, type: "text[]"}
      graph_url: generatorURL
      url: {description: Its page in Alertmanager.}
  silences:
    get: /api/v2/silences
    columns:
      id: id
      state: {path: status.state, values: [active, pending, expired]}
      matchers: {type: json}
      starts: {path: startsAt, type: timestamp}
      ends: {path: endsAt, type: timestamp}
      author: createdBy
      comment: comment
      url: {description: Its page in Alertmanager.}
