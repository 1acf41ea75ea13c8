description: "A caller's release retries every unsuccessful answer at once, ordinary 404s included."
vendors: [prometheus, alertmanager, loki, tempo, github]
services:
  playback: {calls: [entitlements], endpoints: [POST /play], usual: {traffic: 110, latency: 0.15}}
  shelf-builder: {calls: [entitlements, artwork], endpoints: [GET /shelves], usual: {traffic: 160, latency: 0.2}}
  entitlements: {calls: [grants-db], endpoints: [GET /grant], usual: {traffic: 270, latency: 0.03, cpu: 1.1}}
  artwork: {endpoints: [GET /art], usual: {traffic: 160}}
  grants-db: {quiet: true, usual: {traffic: 270, latency: 0.003, cpu: 0.5}}
series:
  - {service: entitlements, family: traffic, levels: {20m: 270, 17m: 1750}}
  - {service: entitlements, family: cpu, levels: {20m: 1.1, 17m: 5.9}}
  - {service: entitlements, family: latency, levels: {19m: 0.03, 16m: 0.9}}
  - {service: grants-db, family: traffic, levels: {20m: 270, 17m: 1600}}
  - {service: playback, family: errors, levels: {18m: 0.05, 15m: 13}}
  - {service: shelf-builder, family: latency, levels: {20m: 0.2, 16m: 6}}
logs:
  - service: entitlements
    level: warn
    count: 160
    since: 18m
    message: "WARN tower::load_shed: service overloaded in_flight=512 limit=512"
  - service: playback
    level: error
    count: 140
    since: 17m
    message: "cannot start stream: entitlements answered 503 Service Unavailable session={id}"
spans:
  - service: shelf-builder
    count: 25
    since: 2h
    until: 21m
    resource: GET /shelves
    seconds: 0.09
    children: [{service: entitlements, resource: GET /grant, seconds: 0.02, status_code: 404}]
  - service: shelf-builder
    count: 45
    since: 19m
    resource: GET /shelves
    seconds: 5.2
    children: [{service: entitlements, resource: GET /grant, seconds: 0.25, status_code: 404, repeat: 20}]
commits:
  shelf-builder:
    - ago: 18d
      author: kaito
      message: Mark owned titles
      version: v2.44.0
      deployed: 18d
      files:
        src/http.ts: |
          export const http = got.extend({ retry: { limit: 1, statusCodes: [502] } });
    - ago: 90m
      author: mira
      message: Make outbound calls more resilient
      pull_request: 739
      version: v2.45.0
      deployed: 21m
      files:
        src/http.ts: |
          export const http = got.extend({
            retry: {
              limit: 19,
              calculateDelay: ({ attemptCount }) => (attemptCount < 20 ? 1 : 0),
            },
          });
  entitlements:
    - ago: 14d
      author: dario
      message: Serve grants
      version: v0.17.3
      deployed: 14d
      files:
        src/about.rs: |
          pub const OWNER: &str = "video";
    - ago: 4h
      author: dario
      message: Update the owning team
      pull_request: 96
      version: v0.17.4
      deployed: 3h
      files:
        src/about.rs: |
          pub const OWNER: &str = "commerce";
monitors:
  - {title: PlaybackStartFailures, service: playback, family: errors, threshold: 5, sender: alertmanager, fired: 10m}
expected:
  cause: "shelf-builder v2.45.0 tries each 404 twenty times with no backoff, which overloads entitlements."
  service: shelf-builder
  mentions: [[v2.45.0, "2.45.0", "#739"]]
  innocent: [v0.17.4]
