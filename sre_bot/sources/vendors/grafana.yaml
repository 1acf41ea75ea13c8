label: Grafana
settings:
  GRAFANA_URL: The root, with its sub-path if it has one.
  GRAFANA_SERVICE_ACCOUNT_TOKEN: A service account's token.
  GRAFANA_PROMETHEUS_UID:
    description: >-
      The data source for `sre.metrics`. Otherwise the default Prometheus one, unless `PROMETHEUS_URL` is
      set too.
    optional: true
  GRAFANA_LOKI_UID:
    description: The data source for `sre.logs`. Otherwise the default Loki one, unless `LOKI_URL` is set too.
    optional: true
  GRAFANA_TEMPO_UID:
    description: The data source for `sre.spans`. Otherwise the default Tempo one, unless `TEMPO_URL` is set too.
    optional: true
  LOKI_SERVICE_LABEL: {description: As for Loki., optional: true}
  GRAFANA_PUBLIC_URL: {description: "The root for links, if people use another.", default: "${GRAFANA_URL}"}
  GRAFANA_ENVIRONMENT: {description: The environment of data whose labels name none., optional: true}
permissions: >-
  A service account with the Viewer role. The data source proxy is used for queries and label lists only.
  Azure Managed Grafana does not offer that proxy; connect Prometheus and Loki directly there.
tested: Stand-in, checked against Grafana's OpenAPI description, except for alert state and the proxy.

url: ${GRAFANA_URL}
headers:
  Authorization: Bearer ${GRAFANA_SERVICE_ACCOUNT_TOKEN}
check: {get: /api/org, path: name}
operations:
  - GET /api/annotations
  - GET /api/dashboards/uid/{uid}
  - GET /api/prometheus/grafana/api/v1/rules
  # The proxy forwards anything, and Loki acts on some GETs, so each path is named.
  - POST /api/datasources/proxy/uid/{uid}/api/v1/query
  - POST /api/datasources/proxy/uid/{uid}/api/v1/query_range
  - GET /api/datasources/proxy/uid/{uid}/api/v1/label/__name__/values
  - GET /api/datasources/proxy/uid/{uid}/api/v1/metadata
  - GET /api/datasources/proxy/uid/{uid}/loki/api/v1/labels
  - GET /api/datasources/proxy/uid/{uid}/loki/api/v1/label/{name}/values
  - GET /api/datasources/proxy/uid/{uid}/loki/api/v1/query_range
  - GET /api/datasources/proxy/uid/{uid}/api/search
  - GET /api/datasources/proxy/uid/{uid}/api/search/tag/service.name/values
  - GET /api/datasources/proxy/uid/{uid}/api/traces/{id}

tables:
  dashboards:
    get: /api/search
    params: {type: dash-db}
    paging: {style: page, param: page, first: 1, size_param: limit, size: 1000, short_is_last: true}
    columns:
      uid: uid
      title: title
      folder: folderTitle
      tags: {type: "text[]"}
      url: {template: "${GRAFANA_PUBLIC_URL}/d/{uid}"}
  datasources:
    get: /api/datasources
    columns:
      uid: uid
      name: name
      type: type
