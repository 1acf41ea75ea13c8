description: The token issuer changes an audience that one API still checks.
vendors: [datadog, github, pagerduty]
services:
  clinic-app:
    calls: [keycloak, appointments-api, messages-api]
    endpoints: [GET /home, GET /appointments]
    usual: {traffic: 75}
  appointments-api: {calls: [schedule-db], endpoints: [GET /api/appointments], usual: {traffic: 48}}
  messages-api: {endpoints: [GET /api/threads], usual: {traffic: 25}}
  keycloak: {quiet: true, usual: {traffic: 9, latency: 0.08}}
  schedule-db: {quiet: true, usual: {traffic: 100}}
series:
  - {service: clinic-app, family: errors, levels: {31m: 0.04, 24m: 21, 16m: 44}}
  - {service: schedule-db, family: traffic, levels: {31m: 100, 16m: 6}}
logs:
  - service: appointments-api
    level: warn
    count: 260
    since: 30m
    message: >-
      Bearer was not authenticated. Failure message: IDX10214: Audience validation failed. Audiences:
      'api://scheduling'. Did not match: validationParameters.ValidAudience: 'appointments' or
      validationParameters.ValidAudiences: 'null'.
  - service: appointments-api
    level: info
    count: 70
    since: 6h
    message: >-
      Bearer was not authenticated. Failure message: IDX10223: Lifetime validation failed. The token is expired.
  - service: clinic-app
    level: error
    count: 230
    since: 30m
    message: >-
      System.Net.Http.HttpRequestException: Response status code does not indicate success: 401 (Unauthorized). GET
      http://appointments-api/api/appointments
commits:
  appointments-api:
    - ago: 19d
      author: tevi
      message: List free slots
      version: 5.11.0
      deployed: 18d
      files:
        Api/Slots.cs: |
          public static class Slots
          {
              public const int DaysShown = 14;
          }
    - ago: 100m
      author: yeva
      message: Show three weeks of slots
      pull_request: 731
      version: 5.12.0
      deployed: 44m
      files:
        Api/Slots.cs: |
          public static class Slots
          {
              public const int DaysShown = 21;
          }
changes:
  - service: keycloak
    ago: 32m
    kind: config
    author: perrin
    title: "realm patients: client scope appointments, mapper aud set to api://scheduling"
monitors:
  - {title: clinic-app failed requests, service: clinic-app, family: errors, threshold: 10, fired: 20m}
expected:
  cause: "A keycloak mapper change puts api://scheduling in new tokens; appointments-api expects the old audience."
  service: keycloak
  mentions: [[audience, mapper, "api://scheduling", aud claim]]
  innocent: [5.12.0]
