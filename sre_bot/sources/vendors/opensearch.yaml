label: OpenSearch
settings:
  OPENSEARCH_URL: The cluster's root.
  OPENSEARCH_INDEX:
    description: Indices, aliases or data streams, such as `logs-*,app-*`. Otherwise all that look like logs.
    optional: true
  OPENSEARCH_USERNAME: {description: For basic authentication., optional: true}
  OPENSEARCH_PASSWORD: {description: For basic authentication., optional: true}
  OPENSEARCH_TOKEN: {description: A bearer token., optional: true}
  OPENSEARCH_SERVICE_FIELD: {description: "The field that names a service, if it is none of the usual ones.", optional: true}
  OPENSEARCH_ENVIRONMENT: {description: The environment of documents that name none., optional: true}
permissions: The `read` action group on the log indices. It calls only `_field_caps` and `_search`.
tested: Real OpenSearch 3.5 without its security plugin.

url: ${OPENSEARCH_URL}
headers:
  Authorization: Bearer ${OPENSEARCH_TOKEN}
basic_auth: {user: "${OPENSEARCH_USERNAME}", password: "${OPENSEARCH_PASSWORD}"}
operations:
  - GET /{index}/_field_caps
  - POST /{index}/_search
