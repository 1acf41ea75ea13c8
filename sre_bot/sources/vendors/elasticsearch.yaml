label: Elasticsearch
settings:
  ELASTICSEARCH_URL: The cluster's root.
  ELASTICSEARCH_INDEX:
    description: Indices, aliases or data streams, such as `logs-*,app-*`. Otherwise all that look like logs.
    optional: true
  ELASTICSEARCH_USERNAME: {description: For basic authentication., optional: true}
  ELASTICSEARCH_PASSWORD: {description: For basic authentication., optional: true}
  ELASTICSEARCH_API_KEY: {description: "An API key, in its encoded form.", optional: true}
  ELASTICSEARCH_SERVICE_FIELD: {description: "The field that names a service, if it is none of the usual ones.", optional: true}
  ELASTICSEARCH_ENVIRONMENT: {description: The environment of documents that name none., optional: true}
permissions: The `read` privilege on the log indices. It calls only `_field_caps` and `_search`.
tested: Stand-in. The same code is tested against a real OpenSearch.

url: ${ELASTICSEARCH_URL}
headers:
  Authorization: ApiKey ${ELASTICSEARCH_API_KEY}
basic_auth: {user: "${ELASTICSEARCH_USERNAME}", password: "${ELASTICSEARCH_PASSWORD}"}
operations:
  - GET /{index}/_field_caps
  - POST /{index}/_search
