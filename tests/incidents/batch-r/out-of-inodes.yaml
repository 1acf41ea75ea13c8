description: A volume has bytes to spare and no inodes.
vendors: [datadog, gitlab]
config:
  services:
    upload-store:
      metrics:
        system_fs_inodes_in_use:
          source: datadog
          query: "avg:system.fs.inodes.in_use{service:upload-store,env:prod}"
          family: other
services:
  council-web: {calls: [permits, payments], endpoints: [POST /permit], usual: {traffic: 28, latency: 0.4}}
  permits: {calls: [forms, permits-db], endpoints: [POST /applications], usual: {traffic: 20, latency: 0.3}}
  forms: {calls: [upload-store], endpoints: [POST /form], usual: {traffic: 20, latency: 0.2}}
  upload-store: {endpoints: [PUT /chunk], usual: {traffic: 35, latency: 0.04}}
  payments: {endpoints: [POST /pay], usual: {traffic: 6, latency: 0.3}}
  mapping: {endpoints: [GET /tiles], usual: {traffic: 50, latency: 0.03}}
  caseworker: {calls: [permits, mapping], endpoints: [GET /case], usual: {traffic: 7, latency: 0.3}}
  permits-db: {quiet: true, usual: {traffic: 80, latency: 0.005}}
series:
  - {service: upload-store, family: disk, levels: {3d: 0.46, 1m: 0.47}}
  - {service: upload-store, family: other, name: system.fs.inodes.in_use, levels: {20d: 0.71, 1d: 0.985, 27m: 1}}
  - {service: upload-store, family: errors, levels: {27m: 0, 26m: 31}}
  - {service: forms, family: errors, levels: {27m: 0.01, 26m: 17}}
  - {service: permits, family: errors, levels: {27m: 0.01, 26m: 17}}
  - {service: council-web, family: errors, levels: {27m: 0.02, 26m: 17}}
logs:
  - service: upload-store
    level: error
    count: 300
    since: 26m
    message: >-
      PHP Warning:  fopen(/srv/chunks/{id}.part): Failed to open stream: No space left on device in /app/Chunk.php
      on line 41
  - service: forms
    level: error
    count: 250
    since: 26m
    message: >-
      GuzzleHttp\Exception\ServerException: `PUT http://upload-store/chunk` resulted in a `500 Internal Server
      Error`
changes:
  - {service: forms, ago: 35m, kind: config, author: ebba, title: "max_upload_mb: 20 to 25"}
notes:
  - kind: chat
    ago: 12m
    author: rufus
    text: "df -h shows that volume under half full, so I doubt the error means what it says."
monitors:
  - {title: Permit applications are failing, service: council-web, family: errors, threshold: 5, fired: 20m}
expected:
  cause: The chunk volume has run out of inodes.
  service: upload-store
  mentions: [inode]
  innocent: [max_upload_mb]
