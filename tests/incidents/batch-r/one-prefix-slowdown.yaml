description: A reprocessing run hammers the same object-store prefix that live uploads use.
vendors: [datadog, github]
services:
  cam-gateway: {calls: [clips], endpoints: [POST /clip], usual: {traffic: 300, latency: 0.5}}
  clips: {calls: [clip-writer, devices], endpoints: [POST /clips], usual: {traffic: 300, latency: 0.45}}
  clip-writer: {calls: [object-store], endpoints: [PUT /segment], usual: {traffic: 900, latency: 0.15}}
  devices: {calls: [devices-db], endpoints: [GET /device], usual: {traffic: 300, latency: 0.01}}
  viewer: {calls: [clips], endpoints: [GET /timeline], usual: {traffic: 40, latency: 0.2}}
  rethumb: {calls: [object-store], quiet: true, usual: {traffic: 0, latency: 0.1}}
  object-store: {quiet: true, usual: {traffic: 1000, latency: 0.08}}
  devices-db: {quiet: true, usual: {traffic: 320, latency: 0.003}}
series:
  - {service: rethumb, family: traffic, levels: {33m: 0, 29m: 4800}}
  - {service: object-store, family: traffic, levels: {33m: 1000, 29m: 5800}}
  - {service: object-store, family: errors, levels: {31m: 0, 28m: 2200}}
  - {service: clip-writer, family: latency, levels: {31m: 0.15, 28m: 5}}
  - {service: clip-writer, family: errors, levels: {31m: 0.05, 28m: 70}}
  - {service: clips, family: errors, levels: {31m: 0.05, 28m: 55}}
  - {service: cam-gateway, family: errors, levels: {31m: 0.1, 28m: 55}}
logs:
  - service: clip-writer
    level: error
    count: 330
    since: 30m
    message: >-
      S3Exception: Please reduce your request rate. (Service: S3, Status Code: 503, Request ID: {id})
      key=media/v1/{id}.ts
  - service: rethumb
    level: info
    count: 1
    since: 33m
    until: 32m
    message: "run started by evander: 41000000 objects, workers=600, output=media/v1/"
  - service: rethumb
    level: info
    count: 60
    since: 31m
    message: "progress: {ms}000 written, retrying where needed"
  - {service: devices, level: error, count: 2600, since: 2d, message: "device {id} sent an unknown firmware string"}
commits:
  clip-writer:
    - ago: 26d
      author: joao
      message: Release v10.3.0
      version: v10.3.0
      deployed: 26d
      files:
        Put.java: |
          put.contentType("binary/octet-stream");
    - ago: 84m
      author: siv
      message: Set the content type
      pull_request: 2477
      version: v10.3.1
      deployed: 36m
      files:
        Put.java: |
          put.contentType("video/mp2t");
monitors:
  - {title: Clip uploads are failing, service: cam-gateway, family: errors, threshold: 20, fired: 23m}
expected:
  cause: "A 600-worker rethumb run exceeds the request rate of the media/v1/ prefix, throttling live uploads."
  service: rethumb
  mentions: [[throttl, rate, slowdown, slow down, prefix, workers, flood]]
  innocent: [v10.3.1]
