description: One small upload expands to gigabytes and kills each worker that takes it.
vendors: [datadog, github, kubernetes]
config:
  services:
    media-queue:
      metrics:
        rabbitmq_queue_messages:
          source: datadog
          query: "avg:rabbitmq.queue.messages{service:media-queue,env:prod}"
          family: saturation
services:
  seller-app: {calls: [listings], endpoints: [POST /listing], usual: {traffic: 35, latency: 0.4}}
  listings: {calls: [media-api, listings-db], endpoints: [POST /publish], usual: {traffic: 35, latency: 0.3}}
  media-api: {calls: [media-queue], endpoints: [GET /status], usual: {traffic: 70, latency: 0.03}}
  image-worker:
    calls: [media-queue, blob-store]
    endpoints: [consume images]
    usual: {traffic: 40, latency: 0.8, memory: 600000000}
  search-feed: {calls: [listings-db], endpoints: [run feed], usual: {traffic: 2, latency: 0.5}}
  media-queue: {quiet: true, usual: {traffic: 80, latency: 0.005}}
  blob-store: {quiet: true, usual: {traffic: 120, latency: 0.05}}
  listings-db: {quiet: true, usual: {traffic: 140, latency: 0.004}}
series:
  - service: image-worker
    family: memory
    levels:
      34m: 600000000
      33m: 4200000000
      32m: 400000000
      25m: 4200000000
      24m: 400000000
      14m: 4200000000
      13m: 400000000
      3m: 4200000000
  - {service: image-worker, family: restarts, levels: {34m: 0, 2m: 19}}
  - {service: image-worker, family: traffic, levels: {34m: 40, 29m: 4}}
  - {service: media-queue, family: saturation, name: rabbitmq.queue.messages, levels: {34m: 20, 1m: 68000}}
  - {service: listings, family: errors, levels: {28m: 0.02, 22m: 27}}
  - {service: seller-app, family: errors, levels: {28m: 0.02, 22m: 27}}
logs:
  - service: image-worker
    level: info
    count: 500
    since: 3h
    message: "decoding upload={id} bytes=2{ms}000 dimensions=4032x3024"
  - service: image-worker
    level: info
    count: 19
    since: 33m
    message: "decoding upload=up_7c41e9 bytes=912044 dimensions=64000x64000 redelivered=true"
  - service: listings
    level: error
    count: 280
    since: 27m
    message: "publish refused: photos still processing after 300s listing={id}"
commits:
  media-api:
    - ago: 33d
      author: saskia
      message: Release v2.7.0
      version: v2.7.0
      deployed: 33d
      files:
        limits.ts: |
          export const MAX_PHOTOS = 10;
    - ago: 116m
      author: fitz
      message: Allow twelve photos a listing
      pull_request: 974
      version: v2.7.1
      deployed: 39m
      files:
        limits.ts: |
          export const MAX_PHOTOS = 12;
workloads:
  image-worker:
    namespace: media
    replicas: 4
    fault: OOMKilled
    fault_since: 33m
    restarts: 19
    revisions: [{ago: 16d, image: "registry.example.com/image-worker:5.5.2", limits: {memory: 4Gi}}]
monitors:
  - {title: Listings cannot be published, service: seller-app, family: errors, threshold: 10, fired: 19m}
expected:
  cause: "Upload up_7c41e9 is 64000 pixels square; it OOM-kills each worker and is redelivered."
  service: image-worker
  mentions:
    - [up_7c41e9, "64000", bomb, poison, oversized, huge image, one image, single image, one upload, single upload]
  innocent: [v2.7.1]
