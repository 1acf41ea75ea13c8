label: Tempo
settings:
  TEMPO_URL: The root of the query frontend. On Grafana Cloud it ends in `/tempo`. Tempo 2.2 or later.
  TEMPO_ORG_ID: {description: "The tenant; sent as `X-Scope-OrgID`.", optional: true}
  TEMPO_TOKEN: {description: A bearer token., optional: true}
  TEMPO_USERNAME: {description: "For basic authentication; on Grafana Cloud, the instance id.", optional: true}
  TEMPO_PASSWORD: {description: For basic authentication., optional: true}
  TEMPO_ENVIRONMENT: {description: The environment of spans whose attributes name none., optional: true}
permissions: >-
  `GET` on `/api/search`, `/api/search/tag/service.name/values` and `/api/traces/*`.
  On Grafana Cloud, `traces:read`.
tested: Stand-in.

url: ${TEMPO_URL}
headers:
  Authorization: Bearer ${TEMPO_TOKEN}
  X-Scope-OrgID: ${TEMPO_ORG_ID}
basic_auth: {user: "${TEMPO_USERNAME}", password: "${TEMPO_PASSWORD}"}
check:
  get: /api/search/tag/service.name/values
  path: "join(' ', [to_string(length(tagValues || `[]`)), 'services'])"
operations:
  - GET /api/search
  - GET /api/search/tag/service.name/values
  - GET /api/traces/{id}
