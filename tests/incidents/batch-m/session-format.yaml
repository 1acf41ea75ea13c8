description: One service writes sessions in a format another cannot read.
vendors: [datadog, sentry, github]
services:
  sso:
    endpoints: [POST /login]
    calls: [session-store]
    usual: {traffic: 20}
  billing-portal:
    endpoints: [GET /invoices]
    calls: [session-store]
    usual: {traffic: 44}
  session-store:
    quiet: true
    usual: {traffic: 300}
series:
- service: billing-portal
  family: errors
  levels: {4h: 0.02, 2h: 2.4, 30m: 5.2, 1m: 6.1}
errors:
- service: billing-portal
  type: JsonException
  message: Malformed UTF-8 characters while decoding session payload (first byte 0x85)
  endpoint: GET /invoices
  users: 1900
  frames:
  - {path: public/index.php, line: 20, function: handle, in_app: true}
  - {path: app/Session/SharedHandler.php, line: 36, function: read, in_app: true}
  bursts:
  - {count: 90, since: 4h, until: 2h}
  - {count: 330, since: 2h}
commits:
  sso:
  - ago: 16d
    author: dev-esi
    message: Release v5.40.0
    version: v5.40.0
    deployed: 16d
    files: {sso/store.py: "def save(sid, data):\n    redis.setex(f\"sess:{sid}\", 86400, json.dumps(data))\n"}
  - ago: 253m
    author: dev-juno
    message: Make sessions smaller
    pull_request: 1207
    version: v5.41.0
    deployed: 4h
    files: {sso/store.py: "def save(sid, data):\n    redis.setex(f\"sess:{sid}\", 86400, msgpack.packb(data))\n"}
  billing-portal:
  - ago: 12d
    author: dev-bram
    message: Release v16.2.0
    version: v16.2.0
    deployed: 12d
    files: {resources/views/invoice.blade.php: '<td>Total</td>

        '}
  - ago: 122m
    author: dev-dov
    message: Bold the total
    pull_request: 566
    version: v16.2.1
    deployed: 52m
    files: {resources/views/invoice.blade.php: '<td><b>Total</b></td>

        '}
notes:
- {kind: chat, ago: 18m, author: dev-ivo, text: Only people who signed in this afternoon seem to hit it.}
monitors:
- {title: billing-portal 500s, service: billing-portal, family: errors, threshold: 5, fired: 27m}
expected:
  cause: sso v5.41.0 writes msgpack sessions.
  service: sso
  mentions:
  - [v5.41.0, '#1207']
  innocent: [v16.2.1]
