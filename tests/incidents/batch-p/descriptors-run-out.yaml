description: A long-running process slowly leaks sockets until it can accept no more.
vendors: [prometheus, alertmanager, loki, grafana, github]
config:
  services:
    meter-gateway:
      metrics:
        process_open_fds: {source: prometheus, query: 'process_open_fds{service="meter-gateway"}', family: saturation}
services:
  meter-gateway: {calls: [readings-db], endpoints: [POST /readings], usual: {traffic: 330}}
  readings-db: {quiet: true, usual: {traffic: 340}}
  meter-admin: {calls: [meter-gateway], endpoints: [GET /meters], usual: {traffic: 2}}
series:
  - service: meter-gateway
    family: saturation
    name: process_open_fds
    levels: {30d: 2100, 7d: 50800, 1d: 63400, 16m: 65535}
  - {service: meter-gateway, family: errors, levels: {17m: 0.1, 14m: 140}}
  - {service: readings-db, family: traffic, levels: {17m: 340, 14m: 190}}
logs:
  - service: meter-gateway
    level: error
    count: 260
    since: 16m
    message: "http: Accept error: accept tcp [::]:8443: accept4: too many open files; retrying in 1s"
  - service: meter-gateway
    level: error
    count: 60
    since: 16m
    message: "dial tcp 10.5.0.11:5432: socket: too many open files"
  - service: meter-gateway
    level: warn
    count: 90
    since: 24h
    message: "firmware check for meter {id} returned 404, skipping"
commits:
  meter-gateway:
    - ago: 32d
      author: ivo
      message: Check firmware on first contact
      version: v1.12.0
      deployed: 31d
      files:
        firmware.go: |
          func check(id string) {
          	resp, err := http.Get(base + id)
          	if err != nil || resp.StatusCode != 200 {
          		return
          	}
          	defer resp.Body.Close()
          	record(id, resp.Body)
          }
  meter-admin:
    - ago: 18d
      author: sorrel
      message: Page the table
      version: v0.52.0
      deployed: 17d
      files:
        ui/table.js: |
          export const PAGE = 25;
    - ago: 64m
      author: carys
      message: Show more meters on a page
      pull_request: 133
      version: v0.52.1
      deployed: 29m
      files:
        ui/table.js: |
          export const PAGE = 30;
monitors:
  - {title: ReadingsRejected, service: meter-gateway, family: errors, threshold: 20, fired: 10m, sender: alertmanager}
expected:
  cause: meter-gateway has leaked file descriptors for a month and reached its limit of 65535.
  service: meter-gateway
  mentions: [[descriptor, open files, fds, fd leak, socket leak, ulimit]]
  innocent: [v0.52.1]
