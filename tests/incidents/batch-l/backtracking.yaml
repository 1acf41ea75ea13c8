description: A new validation pattern backtracks and blocks the event loop.
vendors: [datadog, sentry, github]
services:
  comments:
    endpoints: [POST /comments, GET /comments]
    calls: [comments-db, mentions]
    usual: {traffic: 140, latency: 0.08, cpu: 0.6}
  mentions:
    endpoints: [POST /resolve]
    usual: {traffic: 20}
  comments-db:
    quiet: true
    usual: {traffic: 200, latency: 0.004}
series:
- service: comments
  family: cpu
  levels: {19m: 0.6, 15m: 4}
- service: comments
  family: latency
  levels: {19m: 0.08, 14m: 9}
- service: comments-db
  family: traffic
  levels: {19m: 200, 14m: 90}
logs:
- {service: comments, level: warn, count: 70, since: 18m, message: "event loop blocked for 7{ms}ms\n    at RegExp.test (<anonymous>)\n    at isPlainTitle (/srv/src/validate.js:2:40)\n    at createComment\
    \ (/srv/src/routes.js:48:9)"}
errors:
- service: comments
  type: PayloadTooLargeError
  message: request entity too large
  endpoint: POST /comments
  users: 12
  frames:
  - {path: /srv/node_modules/raw-body/index.js, line: 163, function: readStream, in_app: false}
  bursts:
  - {count: 40, since: 3d}
commits:
  comments:
  - ago: 16d
    author: dev-cleo
    message: Release v8.13.2
    version: v8.13.2
    deployed: 16d
    files: {src/validate.js: 'const TITLE = /^\w+$/;

        exports.isPlainTitle = (s) => TITLE.test(s);

        '}
  - ago: 57m
    author: dev-ana
    message: Allow several words in a title
    pull_request: 1432
    version: v8.14.0
    deployed: 20m
    files: {src/validate.js: 'const TITLE = /^(\w+\s?)*$/;

        exports.isPlainTitle = (s) => TITLE.test(s);

        '}
  mentions:
  - ago: 8d
    author: dev-ivo
    message: Release v2.6.0
    version: v2.6.0
    deployed: 8d
    files: {README.md: '# mentions

        Resolves handles.

        '}
  - ago: 29m
    author: dev-finn
    message: Add a readiness note
    pull_request: 2487
    version: v2.6.1
    deployed: 11m
    files: {README.md: '# mentions

        Resolves handles. Ready once /healthz answers.

        '}
monitors:
- {title: comments p99 above 2s, service: comments, family: latency, threshold: 2, fired: 10m}
expected:
  cause: v8.14.0 added a regex with nested quantifiers.
  service: comments
  mentions:
  - [v8.14.0, '#1432']
  innocent: [v2.6.1, PayloadTooLargeError]
