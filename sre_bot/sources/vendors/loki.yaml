label: Loki
guide: query is LogQL. Count with metrics and count_over_time (step = its range in seconds), not by fetching lines.
settings:
  LOKI_URL: The server's root.
  LOKI_ORG_ID: {description: "The tenant, or `a|b` for several; sent as `X-Scope-OrgID`.", optional: true}
  LOKI_TOKEN: {description: A bearer token., optional: true}
  LOKI_USERNAME: {description: "For basic authentication; on Grafana Cloud, the instance id.", optional: true}
  LOKI_PASSWORD: {description: For basic authentication., optional: true}
  LOKI_SERVICE_LABEL:
    description: >-
      The stream label that names a service. Otherwise the first of `service_name`, `service`, `app`,
      `container` and `job` that the server has.
    optional: true
  LOKI_ENVIRONMENT: {description: The environment of streams whose labels name none., optional: true}
permissions: >-
  `GET` on `/loki/api/v1/query_range`, `/loki/api/v1/labels` and `/loki/api/v1/label/*/values`.
  On Grafana Cloud, `logs:read`.
tested: Stand-in.

url: ${LOKI_URL}
headers:
  Authorization: Bearer ${LOKI_TOKEN}
  X-Scope-OrgID: ${LOKI_ORG_ID}
basic_auth: {user: "${LOKI_USERNAME}", password: "${LOKI_PASSWORD}"}
check: {get: /loki/api/v1/labels, path: "join(' ', [to_string(length(data || `[]`)), 'labels'])"}
operations:
  - GET /loki/api/v1/labels
  - GET /loki/api/v1/label/{name}/values
  - GET /loki/api/v1/query_range
