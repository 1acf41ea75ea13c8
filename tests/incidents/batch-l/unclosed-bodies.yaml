description: A release from this morning stops closing response bodies.
vendors: [datadog, github]
config:
  services:
    link-preview:
      metrics:
        process_open_fds: {source: datadog, query: 'avg:process.open_fds{service:link-preview,env:prod}', family: other}
services:
  link-preview:
    endpoints: [GET /preview]
    usual: {traffic: 25}
  chat-api:
    endpoints: [POST /messages]
    calls: [link-preview]
    usual: {traffic: 160}
series:
- service: link-preview
  family: other
  levels: {6h: 140, 20m: 65500, 1m: 65535}
  name: process.open_fds
- service: link-preview
  family: errors
  levels: {20m: 0.05, 18m: 22}
- service: link-preview
  family: memory
  levels: {6h: 200000000, 20m: 1300000000}
logs:
- {service: link-preview, level: error, count: 240, since: 19m, message: 'http: Accept error: accept tcp [::]:8080: accept4: too many open files; retrying in 1s'}
- {service: chat-api, level: warn, count: 150, since: 19m, message: 'preview skipped: Get "http://link-preview:8080/preview": context deadline exceeded'}
commits:
  link-preview:
  - ago: 7d
    author: dev-ivo
    message: Release v0.31.2
    version: v0.31.2
    deployed: 7d
    files: {fetch.go: "func fetch(u string) (*Page, error) {\n\tresp, err := client.Get(u)\n\tif err != nil {\n\t\treturn nil, err\n\t}\n\tdefer resp.Body.Close()\n\treturn parse(resp.Body)\n}\n"}
  - ago: 426m
    author: dev-cleo
    message: Skip pages that are not HTML
    pull_request: 264
    version: v0.32.0
    deployed: 6h
    files: {fetch.go: "func fetch(u string) (*Page, error) {\n\tresp, err := client.Get(u)\n\tif err != nil {\n\t\treturn nil, err\n\t}\n\tif !isHTML(resp.Header) {\n\t\treturn &Page{URL: u}, nil\n\t}\n\
        \tdefer resp.Body.Close()\n\treturn parse(resp.Body)\n}\n"}
changes:
- {service: chat-api, ago: 26m, kind: flag, author: dev-esi, title: 'typing-dots-v2: 50% to 100%'}
monitors:
- {title: link-preview errors, service: link-preview, family: errors, threshold: 5, fired: 13m}
expected:
  cause: v0.32.0 returns before closing the body and leaks sockets.
  service: link-preview
  mentions:
  - [v0.32.0, '#264']
  innocent: [typing-dots-v2]
