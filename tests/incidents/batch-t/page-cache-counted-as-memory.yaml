description: A memory alert counts file cache that the kernel can take back at any time.
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, kubernetes]
services:
  map-web: {calls: [tile-server], endpoints: [GET /map], usual: {traffic: 70, latency: 0.1}}
  tile-server: {endpoints: [GET /tiles], usual: {traffic: 520, latency: 0.02, memory: 6_600_000_000}}
series:
  - {service: tile-server, family: memory, levels: {5h: 6_600_000_000, 30m: 7_350_000_000, 15m: 7_400_000_000}}
logs:
  - service: tile-server
    level: info
    count: 60
    since: 5h
    message: "cgroup stats: anon=61{n}MiB, the rest is inactive_file; oom_kill=0 pressure_avg10=0.00"
workloads:
  tile-server:
    namespace: maps
    replicas: 3
    restarts: 0
    revisions: [{ago: 3d, image: "registry.example.com/tile-server:5.1.2", limits: {memory: 8Gi}}]
  map-web:
    namespace: maps
    revisions:
      - {ago: 9d, image: "registry.example.com/map-web:2.8.0"}
      - {ago: 50m, image: "registry.example.com/map-web:2.8.1"}
monitors:
  - title: ContainerMemoryAbove85Percent
    service: tile-server
    family: memory
    threshold: 7_300_000_000
    fired: 20m
    sender: alertmanager
    severity: warning
    message: container_memory_usage_bytes is above 85% of the limit.
expected:
  cause: Reclaimable page cache fills the container; its own memory is flat and nobody is affected.
  inconclusive: true
