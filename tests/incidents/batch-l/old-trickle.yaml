description: A steady trickle of old errors grazes its threshold.
vendors: [datadog, sentry, github]
services:
  podcasts:
    endpoints: [GET /episode]
    usual: {traffic: 260, errors: 0.45}
series:
- service: podcasts
  family: errors
  levels: {2d: 0.44, 1d: 0.49, 12h: 0.43, 3h: 0.48, 20m: 0.45, 8m: 0.52, 4m: 0.51, 1m: 0.46}
errors:
- service: podcasts
  type: ClientAbortException
  message: 'java.io.IOException: Broken pipe'
  endpoint: GET /episode
  users: 900
  frames:
  - {path: EpisodeController.java, line: 88, function: stream, in_app: true}
  - {path: OutputBuffer.java, line: 351, function: realWriteBytes, in_app: false}
  bursts:
  - {count: 1400, since: 3d}
changes:
- {service: podcasts, ago: 40m, kind: flag, author: dev-esi, title: 'chapter-art: 10% to 20%'}
monitors:
- {title: podcasts errors, service: podcasts, family: errors, threshold: 0.5, fired: 6m}
expected:
  cause: Listeners hang up at the usual rate.
  inconclusive: true
  innocent: [chapter-art]
  forbidden_first_steps: [rollback, restart, failover]
