description: A cost review sets a memory limit below a service's working set.
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  listings-web: {calls: [geo-lookup], endpoints: [GET /search], usual: {traffic: 130}}
  geo-lookup: {endpoints: [GET /nearby], usual: {traffic: 120, memory: 1450000000}}
series:
  - service: geo-lookup
    family: memory
    levels:
      26m: 1450000000
      24m: 400000000
      22m: 1060000000
      21m: 300000000
      17m: 1070000000
      16m: 300000000
      10m: 1070000000
      9m: 300000000
      2m: 1050000000
  - {service: geo-lookup, family: restarts, levels: {24m: 0, 1m: 19}}
  - {service: listings-web, family: errors, levels: {25m: 0.05, 21m: 46, 15m: 71, 8m: 58}}
logs:
  - service: geo-lookup
    level: info
    count: 24
    since: 25m
    message: "INFO geo_lookup::index: loading polygons shard={n}"
  - service: listings-web
    level: error
    count: 220
    since: 23m
    message: >-
      GuzzleHttp\Exception\ConnectException: cURL error 7: Failed to connect to geo-lookup port 8000: Connection
      refused
  - service: listings-web
    level: warn
    count: 120
    since: 8h
    message: >-
      PHP Deprecated: strlen(): Passing null to parameter #1 ($string) of type string is deprecated in
      /app/src/Slug.php on line 14
commits:
  listings-web:
    - ago: 3d
      author: quinby
      message: Add listing cards
      version: 88.1.0
      deployed: 2d
      files:
        templates/card.twig: |
          <h3>{{ home.title }}</h3>
    - ago: 84m
      author: fitz
      message: Fix the heading order on cards
      pull_request: 4120
      version: 88.2.0
      deployed: 33m
      files:
        templates/card.twig: |
          <h2>{{ home.title }}</h2>
workloads:
  geo-lookup:
    namespace: search
    replicas: 4
    restarts: 5
    fault: OOMKilled
    fault_since: 23m
    revisions:
      - {ago: 21d, image: "registry.example.com/geo-lookup:0.19.2", limits: {cpu: "2", memory: 3Gi}}
      - {ago: 26m, image: "registry.example.com/geo-lookup:0.19.2", limits: {cpu: "2", memory: 1Gi}}
  listings-web:
    namespace: search
    revisions:
      - {ago: 2d, image: "registry.example.com/listings-web:88.1.0"}
      - {ago: 33m, image: "registry.example.com/listings-web:88.2.0"}
monitors:
  - {title: SearchPage5xx, service: listings-web, family: errors, threshold: 10, fired: 17m, sender: alertmanager}
expected:
  cause: "geo-lookup's memory limit went from 3Gi to 1Gi, below its 1.45 GB working set."
  service: geo-lookup
  mentions: [[limit, 1Gi]]
  innocent: [88.2.0]
