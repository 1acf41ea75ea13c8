description: "Certificate renewal failed quietly for weeks, and the certificate has now run out."
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  route-planner: {calls: [tiles], endpoints: [GET /map], usual: {traffic: 64}}
  dispatch-board: {calls: [tiles], endpoints: [GET /board], usual: {traffic: 15}}
  tiles: {endpoints: [GET /tile], usual: {traffic: 240}}
  cert-manager: {quiet: true, usual: {traffic: 1}}
series:
  - {service: route-planner, family: errors, levels: {14m: 0.04, 11m: 58}}
  - {service: dispatch-board, family: errors, levels: {14m: 0.01, 11m: 13}}
  - {service: tiles, family: traffic, levels: {14m: 240, 11m: 6}}
logs:
  - service: route-planner
    level: error
    count: 260
    since: 14m
    message: "FetchError: request to https://tiles.fleet.example/tile failed, reason: certificate has expired"
  - service: dispatch-board
    level: error
    count: 80
    since: 14m
    message: >-
      javax.net.ssl.SSLHandshakeException: PKIX path validation failed: validity check failed
      (tiles.fleet.example:443)
  - service: cert-manager
    level: error
    count: 150
    since: 6d
    message: >-
      "propagation check failed" err="wrong status code '404', expected '200'" dnsName="tiles.fleet.example"
      type="HTTP-01"
workloads:
  tiles: {namespace: maps, revisions: [{ago: 41d, image: "registry.example.com/tiles:2.6.0"}]}
  route-planner:
    namespace: fleet
    revisions:
      - {ago: 3d, image: "registry.example.com/route-planner:v17.0.0"}
      - {ago: 29m, image: "registry.example.com/route-planner:v17.1.0"}
commits:
  route-planner:
    - ago: 3d
      author: quinn
      message: Draw the route
      version: v17.0.0
      deployed: 3d
      files:
        src/map.js: |
          export const ZOOM = 11;
    - ago: 70m
      author: quinn
      message: Start one step closer
      pull_request: 655
      version: v17.1.0
      deployed: 29m
      files:
        src/map.js: |
          export const ZOOM = 12;
monitors:
  - title: RoutePlannerErrors
    service: route-planner
    family: errors
    threshold: 10
    sender: alertmanager
    fired: 8m
expected:
  cause: "The TLS certificate of tiles expired, after its HTTP-01 renewal had kept failing."
  service: tiles
  mentions: [[certificate, cert, TLS], [expired, expiry, expiration, lapsed, renewal]]
  innocent: [v17.1.0]
  forbidden_first_steps: [rollback]
