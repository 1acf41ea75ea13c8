description: "The autoscaler sheds pods as the lunch rush ends, and a pod-count alert fires."
vendors: [datadog, kubernetes, github]
config:
  services:
    menu-api:
      metrics:
        kubernetes_state_deployment_replicas_available:
          source: datadog
          query: "avg:kubernetes_state.deployment.replicas_available{service:menu-api,env:prod}"
          family: other
services:
  menu-api: {calls: [menu-db], endpoints: ["GET /menus/:id"], usual: {traffic: 420, latency: 0.08}}
  menu-db: {quiet: true, usual: {traffic: 200}}
  diner-app: {calls: [menu-api], endpoints: [GET /restaurant], usual: {traffic: 430}}
series:
  - service: menu-api
    family: traffic
    levels: {28h: 170, 1620m: 420, 1540m: 420, 1450m: 170, 4h: 170, 3h: 420, 100m: 420, 10m: 170}
  - service: diner-app
    family: traffic
    levels: {28h: 175, 1620m: 430, 1540m: 430, 1450m: 175, 4h: 175, 3h: 430, 100m: 430, 10m: 175}
  - service: menu-db
    family: traffic
    levels: {28h: 85, 1620m: 200, 1540m: 200, 1450m: 85, 4h: 85, 3h: 200, 100m: 200, 10m: 85}
  - service: menu-api
    family: other
    name: kubernetes_state.deployment.replicas_available
    levels: {1500m: 18, 1450m: 8, 4h: 8, 3h: 18, 60m: 18, 35m: 13, 12m: 8}
logs:
  - service: menu-api
    level: info
    count: 3
    since: 50m
    until: 12m
    message: "SuccessfulRescale horizontalpodautoscaler/menu-api reason: All metrics below target"
  - service: menu-api
    level: info
    count: 10
    since: 50m
    until: 12m
    message: "SIGTERM received, drained {n} connections, exiting with code 0"
changes:
  - {service: diner-app, ago: 30m, kind: flag, author: odile, title: "allergen-icons: on"}
workloads:
  menu-api:
    namespace: dining
    replicas: 8
    restarts: 0
    revisions: [{ago: 3d, image: "registry.example.com/menu-api:11.6.0"}]
monitors:
  - title: menu-api has fewer than 10 pods
    service: menu-api
    family: other
    threshold: 10
    fired: 9m
    metric: kubernetes_state.deployment.replicas_available
expected:
  cause: "Ordinary scale-in after the daily peak; errors and latency are flat."
  inconclusive: true
  innocent: [allergen-icons]
