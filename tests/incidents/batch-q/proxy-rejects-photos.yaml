description: A shared proxy's body limit falls back to one megabyte.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  field-app-api: {calls: [edge-nginx], endpoints: [POST /sync], usual: {traffic: 40}}
  edge-nginx: {calls: [inspections], endpoints: [POST /photos, POST /reports], usual: {traffic: 75}}
  inspections: {endpoints: [POST /photos, POST /reports], usual: {traffic: 75}}
series:
  - {service: field-app-api, family: errors, levels: {33m: 0.02, 31m: 16}}
  - {service: inspections, family: traffic, levels: {33m: 75, 31m: 48}}
logs:
  - service: edge-nginx
    level: error
    count: 240
    since: 32m
    message: >-
      [error] 29#29: *{ms} client intended to send too large body: 3{ms}118 bytes, server: inspections.internal,
      request: "POST /photos HTTP/1.1"
  - service: field-app-api
    level: error
    count: 190
    since: 32m
    message: >-
      sync {id} failed: io.ktor.client.plugins.ClientRequestException: Client request(POST /photos) invalid: 413
      Request Entity Too Large
commits:
  edge-nginx:
    - ago: 17d
      author: sorrel
      message: Proxy inspections
      version: cfg-208
      deployed: 16d
      files:
        conf.d/inspections.conf: |
          server {
            server_name inspections.internal;
            client_max_body_size 25m;
            gzip on;
            location / { proxy_pass http://inspections; }
          }
        snippets/common.conf: |
          gzip on;
          server_tokens off;
    - ago: 84m
      author: baxter
      message: Share common settings between sites
      pull_request: 209
      version: cfg-209
      deployed: 33m
      files:
        conf.d/inspections.conf: |
          server {
            server_name inspections.internal;
            include snippets/common.conf;
            location / { proxy_pass http://inspections; }
          }
  field-app-api:
    - ago: 7d
      author: sorrel
      message: Add checklists
      version: 2.48.0
      deployed: 6d
      files:
        src/Checklist.kt: |
          val roof = listOf("tiles", "gutters")
    - ago: 33m
      author: signe
      message: Add flashing to the roof checklist
      pull_request: 590
      version: 2.48.1
      deployed: 21m
      files:
        src/Checklist.kt: |
          val roof = listOf("tiles", "gutters", "flashing")
monitors:
  - {title: SyncFailures, service: field-app-api, family: errors, threshold: 5, fired: 25m, sender: alertmanager}
expected:
  cause: "edge-nginx cfg-209 dropped client_max_body_size, so photos over 1 MB get 413."
  service: edge-nginx
  mentions: [[cfg-209, "#209", client_max_body_size, body size, body limit]]
  innocent: [2.48.1]
