description: "A backup fills the page cache, and a memory alert counts it."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, kubernetes]
config:
  services:
    git-store:
      metrics:
        container_memory_rss:
          source: prometheus
          query: "container_memory_rss{service=\"git-store\"}"
          family: other
        container_memory_cache:
          source: prometheus
          query: "container_memory_cache{service=\"git-store\"}"
          family: other
services:
  ci-web: {calls: [builds, artifacts], endpoints: [GET /build], usual: {traffic: 40, latency: 0.2}}
  builds: {calls: [git-store, builds-db], endpoints: [POST /builds], usual: {traffic: 15, latency: 0.3}}
  artifacts: {endpoints: [GET /artifact], usual: {traffic: 30, latency: 0.1}}
  git-store: {endpoints: [POST /upload-pack], usual: {traffic: 25, latency: 0.5, memory: 9000000000}}
  runners: {calls: [git-store, artifacts], endpoints: [run job], usual: {traffic: 10, latency: 0.8}}
  builds-db: {quiet: true, usual: {traffic: 110, latency: 0.004}}
series:
  - {service: git-store, family: memory, levels: {45m: 9000000000, 16m: 30500000000, 1m: 30500000000}}
  - {service: git-store, family: other, name: container_memory_rss, levels: {45m: 3100000000, 1m: 3100000000}}
  - {service: git-store, family: other, name: container_memory_cache, levels: {45m: 5900000000, 16m: 27400000000}}
logs:
  - service: git-store
    level: info
    count: 1
    since: 46m
    until: 45m
    message: "weekly backup started, reading 1840 repositories"
  - {service: git-store, level: info, count: 1, since: 15m, until: 14m, message: "weekly backup finished, no errors"}
  - {service: runners, level: error, count: 1700, since: 2d, message: "job failed: exit code 1 job={id}"}
commits:
  builds:
    - ago: 27d
      author: joao
      message: Release v3.60.0
      version: v3.60.0
      deployed: 27d
      files:
        view.go: |
          cols := []string{"status"}
    - ago: 129m
      author: kasimir
      message: Show how long a build queued
      pull_request: 809
      version: v3.60.1
      deployed: 50m
      files:
        view.go: |
          cols := []string{"status", "queued_for"}
workloads:
  git-store:
    namespace: ci
    replicas: 1
    revisions: [{ago: 19d, image: "registry.example.com/git-store:16.4.0", limits: {memory: 32Gi}}]
monitors:
  - title: ContainerMemoryNearLimit
    service: git-store
    family: memory
    threshold: 30000000000
    fired: 12m
    sender: alertmanager
expected:
  cause: "Reclaimable page cache after a backup; resident memory and service levels are flat."
  inconclusive: true
  innocent: [v3.60.1]
