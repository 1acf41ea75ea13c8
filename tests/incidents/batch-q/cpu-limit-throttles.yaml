description: A lower CPU limit throttles a service that used to burst.
vendors: [kubernetes, prometheus, alertmanager, loki, github]
config:
  services:
    page-render:
      metrics:
        container_cpu_cfs_throttled_ratio:
          source: prometheus
          query: 'container_cpu_cfs_throttled_ratio{service="page-render"}'
          family: saturation
services:
  news-site: {calls: [page-render], endpoints: [GET /article], usual: {traffic: 170, latency: 0.3}}
  page-render: {calls: [cms-api], endpoints: [POST /render], usual: {traffic: 160, latency: 0.22, cpu: 4.4}}
  cms-api: {endpoints: [GET /content], usual: {traffic: 160, latency: 0.04}}
series:
  - {service: page-render, family: cpu, levels: {31m: 4.4, 28m: 3}}
  - {service: page-render, family: latency, levels: {31m: 0.22, 26m: 4.1}}
  - {service: news-site, family: latency, levels: {31m: 0.3, 26m: 4.3}}
  - service: page-render
    family: saturation
    name: container_cpu_cfs_throttled_ratio
    levels: {31m: 0.01, 28m: 0.88}
logs:
  - service: page-render
    level: warn
    count: 140
    since: 29m
    message: '{"level":40,"msg":"event loop delay high","p99_ms":1{ms}}'
  - {service: cms-api, level: warn, count: 60, since: 7h, message: "image {id} has no alt text"}
commits:
  cms-api:
    - ago: 10d
      author: ivo
      message: List sections
      version: 4.9.1
      deployed: 9d
      files:
        sections.yml: |
          - world
          - sport
    - ago: 72m
      author: dorrit
      message: Add a climate section
      pull_request: 677
      version: 4.9.2
      deployed: 26m
      files:
        sections.yml: |
          - world
          - sport
          - climate
workloads:
  page-render:
    namespace: web
    replicas: 6
    revisions:
      - ago: 6d
        image: "registry.example.com/page-render:15.3.0"
        limits: {cpu: "2", memory: 1Gi}
        requests: {cpu: "1"}
      - ago: 31m
        image: "registry.example.com/page-render:15.3.0"
        limits: {cpu: 500m, memory: 1Gi}
        requests: {cpu: 500m}
  cms-api:
    namespace: web
    revisions:
      - {ago: 9d, image: "registry.example.com/cms-api:4.9.1"}
      - {ago: 26m, image: "registry.example.com/cms-api:4.9.2"}
monitors:
  - {title: ArticleLatency, service: news-site, family: latency, threshold: 2, fired: 21m, sender: alertmanager}
expected:
  cause: "page-render's CPU limit went from 2 to 500m, and it is throttled."
  service: page-render
  mentions: [[cpu limit, 500m, throttled, throttling]]
  innocent: [4.9.2]
