description: A load balancer keeps idle connections longer than its backend does.
vendors: [datadog, github]
services:
  public-lb:
    endpoints: [GET /api]
    calls: [bookmarks]
    usual: {traffic: 520}
  bookmarks:
    endpoints: [GET /api, POST /api]
    usual: {traffic: 520, latency: 0.05}
series:
- service: public-lb
  family: errors
  levels: {185m: 0.03, 175m: 3.4, 40m: 4.1, 10m: 6.2}
logs:
- service: public-lb
  level: error
  count: 280
  since: 3h
  message: 502 upstream prematurely closed connection while reading response header, upstream=bookmarks reused_conn=true idle_for={s}s
  values:
    s: ['65', '66']
- {service: bookmarks, level: info, count: 3, since: 9h, message: 'listening on :3000 keepAliveTimeout=65000'}
commits:
  bookmarks:
  - ago: 22d
    author: dev-esi
    message: Release v7.2.0
    version: v7.2.0
    deployed: 22d
    files: {src/defaults.ts: 'export const FOLDERS = [''Work'', ''Home''];

        '}
  - ago: 93m
    author: dev-cleo
    message: Alphabetise default folders
    pull_request: 2537
    version: v7.2.1
    deployed: 44m
    files: {src/defaults.ts: 'export const FOLDERS = [''Home'', ''Work''];

        '}
changes:
- {service: public-lb, ago: 185m, kind: config, author: dev-finn, title: 'upstream keepalive_timeout: 60s to 600s'}
monitors:
- {title: 502s at the load balancer, service: public-lb, family: errors, threshold: 5, fired: 22m}
expected:
  cause: keepalive_timeout now exceeds the backend's 65s.
  service: public-lb
  mentions:
  - [keepalive_timeout, keepalive, keep-alive, 600s]
  innocent: [v7.2.1]
