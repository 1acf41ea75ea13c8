description: A load balancer now keeps idle connections longer than its targets do.
vendors: [datadog, github]
services:
  public-alb: {calls: [forms-api], endpoints: [POST /submit, GET /form], usual: {traffic: 380}}
  forms-api: {calls: [forms-db], endpoints: [POST /submit, GET /form], usual: {traffic: 380}}
  forms-db: {quiet: true, usual: {traffic: 500}}
series:
  - {service: public-alb, family: errors, levels: {74m: 0.03, 70m: 3.1, 50m: 2.4, 30m: 3.6, 10m: 2.9}}
logs:
  - service: public-alb
    level: error
    count: 260
    since: 72m
    message: >-
      elb_status_code=502 target_status_code=- target=10.3.{t}:3000 request_processing_time=0.000
      target_processing_time=0.001 response_processing_time=-1 trace={id}
    values: {t: ["1.14", "1.52", "2.9", "2.77", "3.31"]}
commits:
  forms-api:
    - ago: 17d
      author: sorrel
      message: Keep sockets open longer than the balancer does
      version: v12.2.0
      deployed: 16d
      files:
        src/server.js: |
          const server = app.listen(3000);
          server.keepAliveTimeout = 65_000;
          server.headersTimeout = 66_000;
    - ago: 87m
      author: tilde
      message: Add a Welsh thank-you page
      pull_request: 2207
      version: v12.2.1
      deployed: 28m
      files:
        locales/cy.json: |
          {"thanks": "Diolch"}
changes:
  - service: public-alb
    ago: 75m
    kind: config
    author: osric
    title: "idle_timeout.timeout_seconds: 60 to 600 (for long CSV exports)"
monitors:
  - {title: Load balancer 502s, service: public-alb, family: errors, threshold: 2, fired: 15m}
expected:
  cause: "public-alb's idle timeout went to 600s, past forms-api's 65s keep-alive, so it reuses closed sockets."
  service: public-alb
  mentions: [[idle_timeout, idle timeout, keep-alive, keepalive]]
  innocent: [v12.2.1]
