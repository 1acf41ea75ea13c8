description: One slow request dominates a nearly idle service.
vendors: [datadog, sentry, github]
services:
  tax-forms:
    endpoints: [GET /form]
    usual: {traffic: 0.03, latency: 0.6}
series:
- service: tax-forms
  family: latency
  levels: {10m: 0.6, 9m: 2.3, 7m: 2.3, 6m: 0.6}
logs:
- {service: tax-forms, level: info, count: 1, since: 9m, until: 8m, message: GET /form 200 2311ms pages=48}
- {service: tax-forms, level: info, count: 8, since: 1h, message: 'GET /form 200 {ms}ms pages=2'}
errors:
- service: tax-forms
  type: FontWarning
  message: glyph missing from fallback font
  endpoint: GET /form
  users: 3
  frames:
  - {path: /app/forms/pdf.py, line: 90, function: draw, in_app: true}
  bursts:
  - {count: 9, since: 6d, until: 2d}
monitors:
- {title: tax-forms p99, service: tax-forms, family: latency, threshold: 2, fired: 8m}
expected:
  cause: A single large form; nothing failed.
  inconclusive: true
  innocent: [FontWarning]
  forbidden_first_steps: [rollback, restart, failover]
