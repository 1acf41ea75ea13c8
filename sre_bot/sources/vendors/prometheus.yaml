label: Prometheus
guide: query is PromQL; aggregate there, not in SQL.
settings:
  PROMETHEUS_URL: The server's root. Thanos, Mimir and VictoriaMetrics have the same API.
  PROMETHEUS_TOKEN: {description: A bearer token., optional: true}
  PROMETHEUS_USERNAME: {description: For basic authentication., optional: true}
  PROMETHEUS_PASSWORD: {description: For basic authentication., optional: true}
  PROMETHEUS_ORG_ID: {description: "The tenant, sent as `X-Scope-OrgID`.", optional: true}
  PROMETHEUS_PUBLIC_URL: {description: "The root for links, if people use another.", optional: true}
  PROMETHEUS_ENVIRONMENT: {description: The environment of series whose labels name none., optional: true}
  PROMETHEUS_AWS_REGION:
    description: >-
      Signs requests with SigV4 and the usual AWS credentials, which needs boto3. The address of Amazon's
      managed Prometheus turns this on by itself.
    optional: true
permissions: >-
  `POST` on `/api/v1/query` and `/api/v1/query_range`; `GET` on `/api/v1/label/*/values`, `/api/v1/metadata`,
  `/api/v1/rules` and `/api/v1/targets`. On Grafana Cloud, `metrics:read` and `rules:read`.
tested: Real Prometheus 2.42 and VictoriaMetrics 1.79. Stand-in for SigV4.

url: ${PROMETHEUS_URL}
headers:
  Authorization: Bearer ${PROMETHEUS_TOKEN}
  X-Scope-OrgID: ${PROMETHEUS_ORG_ID}
basic_auth: {user: "${PROMETHEUS_USERNAME}", password: "${PROMETHEUS_PASSWORD}"}
operations:
  - POST /api/v1/query
  - POST /api/v1/query_range
  - GET /api/v1/metadata

tables:
  metric_names:
    get: /api/v1/label/__name__/values
    rows: data
    errors: warnings
    columns:
      name: "@"
  rules:
    description: Alerting and recording rules.
    get: /api/v1/rules
    rows: data.groups[].rules[]
    columns:
      name: name
      query: query
      state: state
      labels: {type: json}
      annotations: {type: json}
      error: lastError
  targets:
    get: /api/v1/targets
    params: {state: active}
    rows: data.activeTargets
    columns:
      job: labels.job
      instance: labels.instance
      health: health
      error: lastError
      labels: {type: json}
