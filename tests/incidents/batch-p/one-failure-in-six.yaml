description: One cancelled request trips a ratio alert on a nearly idle service.
vendors: [datadog, github]
config:
  services:
    gift-registry:
      metrics:
        http_error_ratio:
          source: datadog
          query: "avg:http.error_ratio{service:gift-registry,env:prod}"
          family: other
services:
  gift-registry:
    calls: [registry-db]
    endpoints: ["GET /lists/:id"]
    usual: {traffic: 0.02, errors: 0, latency: 0.2}
  registry-db: {quiet: true, usual: {traffic: 0.1}}
series:
  - {service: gift-registry, family: other, name: http.error_ratio, levels: {13m: 0, 12m: 0.17, 8m: 0.17, 7m: 0}}
logs:
  - service: gift-registry
    level: error
    count: 1
    since: 13m
    until: 12m
    message: "GET /lists/{id} failed: write tcp 10.2.0.14:8080: write: broken pipe (client went away)"
  - {service: gift-registry, level: info, count: 12, since: 11m, message: "GET /lists/{id} 200 {ms}ms"}
commits:
  gift-registry:
    - ago: 11d
      author: jorun
      message: Add help
      version: v0.8.1
      deployed: 10d
      files:
        web/help.md: |
          Share your list by link.
    - ago: 6h
      author: neve
      message: Expand the help page
      pull_request: 61
      version: v0.8.2
      deployed: 5h
      files:
        web/help.md: |
          Share your list by link or by email.
monitors:
  - title: "gift-registry error ratio above 5%"
    service: gift-registry
    family: other
    threshold: 0.05
    fired: 10m
    metric: http.error_ratio
expected:
  cause: "One client hung up among six requests; every request since has succeeded."
  inconclusive: true
  innocent: [v0.8.2]
