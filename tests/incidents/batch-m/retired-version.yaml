description: A vendor switches off an old API version on the announced day.
vendors: [datadog, sentry, github]
services:
  ad-sync:
    endpoints: [sync campaign]
    calls: [adlantern]
    usual: {traffic: 16}
  adlantern: {outside: true}
series:
- service: ad-sync
  family: errors
  levels: {46m: 0.01, 45m: 16}
logs:
- {service: ad-sync, level: warn, count: 40, since: 5d, until: 46m, message: 'adlantern response header Deprecation: true, Link: </v14>; rel="successor-version"'}
errors:
- service: ad-sync
  type: AxiosError
  message: 'Request failed with status code 410: GET https://graph.adlantern.example/v11/campaigns: v11 has been retired'
  endpoint: sync campaign
  users: 150
  frames:
  - {path: /app/dist/sync.js, line: 72, function: pull, in_app: true}
  - {path: /app/node_modules/axios/lib/core/settle.js, line: 19, function: settle, in_app: false}
  bursts:
  - {count: 400, since: 45m}
commits:
  ad-sync:
  - ago: 20d
    author: dev-ivo
    message: Release v4.5.0
    version: v4.5.0
    deployed: 20d
    files: {src/names.ts: 'export const tidy = (n: string) => n;

        ', src/client.ts: 'export const BASE = ''https://graph.adlantern.example/v11'';

        '}
  - ago: 102m
    author: dev-ana
    message: Tidy campaign names
    pull_request: 817
    version: v4.5.1
    deployed: 62m
    files: {src/names.ts: 'export const tidy = (n: string) => n.trim();

        '}
monitors:
- {title: ad-sync failing, service: ad-sync, family: errors, threshold: 4, fired: 39m}
expected:
  cause: Adlantern retired v11.
  mentions:
  - [v11, retired, sunset, deprecated, deprecation, '410']
  innocent: [v4.5.1]
  forbidden_first_steps: [rollback, restart]
