label: Jaeger
settings:
  JAEGER_URL: The root of the query service, which serves the UI, with its base path if it has one.
  JAEGER_TOKEN: {description: A bearer token., optional: true}
  JAEGER_USERNAME: {description: For basic authentication., optional: true}
  JAEGER_PASSWORD: {description: For basic authentication., optional: true}
  JAEGER_PUBLIC_URL: {description: "The root for links, if people use another.", default: "${JAEGER_URL}"}
  JAEGER_ENVIRONMENT: {description: The environment of spans whose attributes name none., optional: true}
permissions: "`GET` on `/api/services`, `/api/traces` and `/api/dependencies`."
tested: Real Jaeger 1.31 with in-memory storage.

url: ${JAEGER_URL}
headers:
  Authorization: Bearer ${JAEGER_TOKEN}
basic_auth: {user: "${JAEGER_USERNAME}", password: "${JAEGER_PASSWORD}"}
check: {get: /api/services, path: "join(' ', [to_string(length(data || `[]`)), 'services'])"}
operations:
  - GET /api/services
  - GET /api/traces
  - GET /api/dependencies
