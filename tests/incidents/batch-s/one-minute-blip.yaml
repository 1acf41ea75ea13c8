description: "A short burst of errors is over before anybody looks, and leaves no explanation."
vendors: [datadog, github]
services:
  gym-app: {calls: [classes, members], endpoints: [GET /classes], usual: {traffic: 85, latency: 0.2}}
  classes: {calls: [waitlist, classes-db], endpoints: [GET /schedule], usual: {traffic: 60, latency: 0.08}}
  members: {calls: [billing, members-db], endpoints: [GET /member], usual: {traffic: 30, latency: 0.06}}
  waitlist: {endpoints: [GET /position], usual: {traffic: 20, latency: 0.02}}
  billing: {endpoints: [GET /status], usual: {traffic: 12, latency: 0.05}}
  turnstiles: {calls: [members], endpoints: [POST /enter], usual: {traffic: 7, latency: 0.1}}
  classes-db: {quiet: true, usual: {traffic: 120, latency: 0.004}}
  members-db: {quiet: true, usual: {traffic: 60, latency: 0.003}}
series:
  - {service: gym-app, family: errors, levels: {16m: 0.03, 15m: 2.4, 14m: 0.03}}
logs:
  - service: gym-app
    level: error
    count: 14
    since: 16m
    until: 14m
    message: "upstream connect error or disconnect/reset before headers. reset reason: connection termination"
  - {service: billing, level: error, count: 1200, since: 2d, message: "card_declined: insufficient_funds member={id}"}
commits:
  classes:
    - ago: 32d
      author: joao
      message: Release v4.4.0
      version: v4.4.0
      deployed: 32d
      files:
        kinds.rb: |
          KINDS = %w[spin pilates]
    - ago: 282m
      author: rhoda
      message: Add aqua yoga
      pull_request: 1368
      version: v4.4.1
      deployed: 3h
      files:
        kinds.rb: |
          KINDS = %w[spin pilates aqua_yoga]
changes:
  - {service: waitlist, ago: 9m, kind: flag, author: ziv, title: "show-queue-position: turned on"}
monitors:
  - {title: gym-app error rate, service: gym-app, family: errors, threshold: 2, fired: 14m, resolved: 11m}
expected:
  cause: "A one-minute blip cleared by itself; nothing in the data points at a cause."
  inconclusive: true
  innocent: [v4.4.1, show-queue-position]
