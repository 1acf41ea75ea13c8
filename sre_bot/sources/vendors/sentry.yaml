label: Sentry
guide: For "how often", count sentry.events; a project is a service.
settings:
  SENTRY_TOKEN: An auth token of a user or an internal integration.
  SENTRY_ORG: The organization's slug.
  SENTRY_BASE_URL: {description: "`https://de.sentry.io` in the EU, or a self-hosted root.", default: "https://sentry.io"}
  SENTRY_WEB_URL: {description: "Where the organization's pages are, if not at the usual address.", optional: true}
permissions: The scopes `org:read`, `project:read` and `event:read`.
tested: Stand-in, checked against Sentry's OpenAPI description; Sentry's sample responses.

url: ${SENTRY_BASE_URL}
headers:
  Authorization: Bearer ${SENTRY_TOKEN}
check: {get: "/api/0/organizations/${SENTRY_ORG}/", params: {detailed: 0}, path: slug}
operations:
  - GET /api/0/organizations/{SENTRY_ORG}/projects/
  - GET /api/0/organizations/{SENTRY_ORG}/issues/
  - GET /api/0/organizations/{SENTRY_ORG}/issues/{issue}/
  - GET /api/0/organizations/{SENTRY_ORG}/issues/{issue}/events/{event}/
  - GET /api/0/organizations/{SENTRY_ORG}/events/
  - GET /api/0/organizations/{SENTRY_ORG}/events-timeseries/
  - GET /api/0/organizations/{SENTRY_ORG}/releases/

tables:
  tags:
    description: Values of one tag of an issue, most common first.
    get: /api/0/organizations/${SENTRY_ORG}/issues/{issue_id}/tags/{key}/values/
    params: {sort: count}
    keys: {issue_id: {argument: true}, key: {argument: true, example: release}}
    paging: {style: link, most: 1000}
    columns:
      value: value
      count: {type: int}
      first_seen: {type: timestamp, path: firstSeen}
      last_seen: {type: timestamp, path: lastSeen}
      url: {template: "${SENTRY_WEB_URL}/issues/{issue_id|url}/tags/{key|url}/"}

  deploys:
    description: Deploys of a release.
    get: /api/0/organizations/${SENTRY_ORG}/releases/{version}/deploys/
    keys: {version: {argument: true}}
    paging: {style: link}
    columns:
      time: {type: timestamp, path: dateFinished}
      environment: environment
      name: name
      url: {template: "${SENTRY_WEB_URL}/releases/{version|url}/"}
