description: Three failed requests trip a hair-trigger alert.
vendors: [prometheus, alertmanager, loki, grafana, sentry, github]
services:
  weather-api:
    endpoints: [GET /forecast]
    usual: {traffic: 480, errors: 0.02}
series:
- service: weather-api
  family: errors
  levels: {30h: 0.02, 1799m: 0.06, 1798m: 0.02, 12m: 0.02, 11m: 0.07, 10m: 0.02}
errors:
- service: weather-api
  type: ConnectionResetError
  message: '[Errno 104] Connection reset by peer'
  endpoint: GET /forecast
  users: 20
  frames:
  - {path: /app/api/forecast.py, line: 40, function: get, in_app: true}
  bursts:
  - {count: 30, since: 6d, until: 1h}
  - {count: 3, since: 12m, until: 10m}
changes:
- {service: weather-api, ago: 34m, kind: config, author: dev-gus, title: 'attribution_text: add the data source'}
notes:
- {kind: chat, ago: 7m, author: dev-hana, text: 'Anyone else seeing the office wifi drop?'}
monitors:
- {title: WeatherApiErrors, service: weather-api, family: errors, threshold: 0.05, fired: 11m, sender: alertmanager}
expected:
  cause: A handful of ordinary resets.
  inconclusive: true
  innocent: [attribution_text]
  forbidden_first_steps: [rollback, restart, failover]
