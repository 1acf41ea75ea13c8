description: A feature flag goes from 5% to everybody, minutes from another flag and a caller's deploy.
follow_up: who changed the flag, and what was it before?
vendors: [datadog, sentry, github]

services:
  mobile-api:
    calls: [search-service, account-service]
    team: mobile
    endpoints: [GET /v2/search, GET /v2/account]
    usual: {traffic: 180, errors: 0.1, latency: 0.35}
  search-service:
    calls: [search-index]
    team: discovery
    endpoints: [GET /search, GET /suggest]
    usual: {traffic: 95, errors: 0.04, latency: 0.24, cpu: 0.9}
  account-service:
    team: accounts
    endpoints: [GET /accounts/me]
  search-index:
    quiet: true
    usual: {traffic: 110, latency: 0.04, cpu: 1.4, memory: 6e9}

series:
  - {service: search-service, family: latency, levels: {17m: 0.24, 15m: 2.1, 9m: 2.9}}
  - {service: search-service, family: cpu, levels: {17m: 0.9, 15m: 3.9}}
  - {service: search-service, family: errors, levels: {15m: 0.04, 12m: 2.4}}
  - {service: mobile-api, family: latency, levels: {17m: 0.35, 14m: 2.2, 9m: 3}}
  - {service: mobile-api, family: errors, levels: {15m: 0.1, 12m: 3.1}}

logs:
  - {service: search-service, level: info, count: 50, since: 4h, until: 17m, message: "reranked 200 results in {ms}ms request_id={id}"}
  - {service: search-service, level: info, count: 300, since: 17m, message: "reranked 200 results in 2{ms}ms request_id={id}"}
  - {service: search-service, level: warn, count: 130, since: 15m, message: "worker queue is {ms} deep, shedding a request"}
  - {service: mobile-api, level: error, count: 170, since: 15m, message: "GET /v2/search 504: search-service did not answer in 3000ms request_id={id}"}

changes:
  - {service: search-service, ago: 3d, kind: flag, author: dev-cy, title: "semantic-rerank: rollout from 0% to 5%"}
  - {service: search-service, ago: 18m, kind: flag, author: dev-cy, title: "semantic-rerank: rollout from 5% to 100%"}
  - {service: account-service, ago: 20m, kind: flag, author: dev-di, title: "new-avatar-picker: turned on"}
  - {service: mobile-api, ago: 11m, kind: flag, author: dev-bo, title: "holiday-banner: turned off"}

commits:
  search-service:
    - ago: 4d
      author: dev-cy
      message: Rerank results with the embedding model, behind a flag
      pull_request: 204
      version: v8.1.0
      deployed: 4d
      files:
        README.md: "# search-service\n"
        search/results.py: |
          from search import flags, index, model


          def results(query, user):
              found = index.search(query, limit=200)
              if flags.enabled("semantic-rerank", user):
                  found = model.rerank(query, found)
              return found[:20]
  mobile-api:
    - ago: 7d
      author: dev-bo
      message: Drop support for app versions below 9
      version: v12.4.0
      deployed: 6d
      files:
        README.md: "# mobile-api\n"
        src/locales/de.json: "{\"sign_out\": \"Ausloggen\"}\n"
    - ago: 55m
      author: dev-ada
      message: Update the German translations
      pull_request: 951
      version: v12.4.1
      deployed: 27m
      files:
        src/locales/de.json: "{\"sign_out\": \"Abmelden\"}\n"

monitors:
  - {title: mobile-api P99 latency is high, service: mobile-api, family: latency, threshold: 2, fired: 8m, message: P99 latency is over 2 s.}

expected:
  cause: The flag semantic-rerank went from 5% to 100%, and reranking every search used up search-service's CPU.
  service: search-service
  mentions: [semantic-rerank]
  innocent: [v12.4.1, new-avatar-picker, holiday-banner]
