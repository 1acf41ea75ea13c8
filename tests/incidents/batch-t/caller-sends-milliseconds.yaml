description: "A caller starts sending milliseconds where seconds are expected, and the callee alerts."
follow_up: "what should I do?"
vendors: [datadog, sentry, gitlab]
services:
  fleet-console: {calls: [telemetry-query], endpoints: [GET /vehicle/history], usual: {traffic: 22}}
  maintenance-planner: {calls: [telemetry-query], endpoints: [POST /plan], usual: {traffic: 15}}
  telemetry-query: {calls: [timescale], endpoints: [GET /range], usual: {traffic: 38}}
  timescale: {quiet: true, usual: {traffic: 40, latency: 0.04}}
series:
  - {service: telemetry-query, family: errors, levels: {17m: 0.02, 14m: 21}}
  - {service: fleet-console, family: errors, levels: {17m: 0.02, 14m: 21}}
  - {service: timescale, family: traffic, levels: {17m: 40, 14m: 19}}
logs:
  - service: telemetry-query
    level: info
    count: 90
    since: 2h
    until: 17m
    message: "GET /range?from=1767{n}{n}2400 200 client=fleet-console"
  - service: telemetry-query
    level: info
    count: 100
    since: 2h
    message: "GET /range?from=1767{n}{n}1200 200 client=maintenance-planner"
  - service: telemetry-query
    level: info
    count: 150
    since: 16m
    message: "GET /range?from=1767{n}{n}2400000 500 client=fleet-console"
errors:
  - service: telemetry-query
    type: ValueError
    message: year 57971 is out of range
    endpoint: GET /range
    users: 140
    frames: [{path: /app/query/window.py, line: 2, function: parse_window}]
    bursts: [{count: 340, since: 16m}]
commits:
  fleet-console:
    - ago: 18d
      author: bram
      message: Chart a vehicle's history
      version: v2.40.0
      deployed: 18d
      files:
        src/history.ts: |
          import moment from 'moment';
          export const range = (d: Date) => api.get('/range', { from: moment(d).unix() });
    - ago: 1h
      author: yusra
      message: Drop moment
      pull_request: 1318
      version: v2.41.0
      deployed: 17m
      files:
        src/history.ts: |
          export const range = (d: Date) => api.get('/range', { from: d.getTime() });
  telemetry-query:
    - ago: 40d
      author: cosmo
      message: Parse windows
      version: v0.19.0
      deployed: 40d
      files:
        query/window.py: |
          def parse_window(args):
              return datetime.fromtimestamp(int(args['from']), UTC)
        query/units.py: |
          UNITS = ['km']
    - ago: 3h
      author: cosmo
      message: Offer miles
      version: v0.19.1
      deployed: 2h
      files:
        query/units.py: |
          UNITS = ['km', 'mi']
monitors:
  - {title: telemetry-query 5xx, service: telemetry-query, family: errors, threshold: 4, fired: 9m}
expected:
  cause: fleet-console v2.41.0 sends its timestamps in milliseconds.
  service: fleet-console
  mentions: [[v2.41.0, "#1318", "!1318", millisecond]]
  innocent: [v0.19.1]
