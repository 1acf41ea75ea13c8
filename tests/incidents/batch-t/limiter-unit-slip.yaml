description: A gateway's rate limit keeps its number but changes its unit.
follow_up: "what should I do?"
vendors: [datadog, github, pagerduty]
services:
  courier-bff: {calls: [kong], endpoints: [POST /location, GET /jobs], usual: {traffic: 340}}
  kong: {calls: [tracking, job-board], quiet: true, usual: {traffic: 350, latency: 0.06}}
  tracking: {endpoints: [POST /pings], usual: {traffic: 280, cpu: 1.8}}
  job-board: {endpoints: [GET /jobs], usual: {traffic: 65}}
series:
  - {service: courier-bff, family: errors, levels: {13m: 0.2, 12m: 268}}
  - {service: tracking, family: traffic, levels: {13m: 280, 12m: 10}}
  - {service: tracking, family: cpu, levels: {13m: 1.8, 11m: 0.2}}
logs:
  - service: courier-bff
    level: error
    count: 400
    since: 13m
    message: 'retrofit2.HttpException: HTTP 429 Too Many Requests body={"message":"API rate limit exceeded"}'
  - service: kong
    level: info
    count: 350
    since: 13m
    message: '10.8.2.{n} - courier-bff "POST /tracking/pings HTTP/1.1" 429 41 "-" "okhttp/4.12.0"'
changes:
  - service: kong
    ago: 13m
    kind: config
    author: pilar
    title: "deck sync: route tracking-pings, rate-limiting {second: 600} to {minute: 600}"
  - {service: job-board, ago: 21m, kind: flag, author: jory, title: "show-tip-estimate: on"}
commits:
  courier-bff:
    - ago: 8d
      author: jory
      message: Add Dutch strings
      version: v22.0.0
      deployed: 8d
      files:
        res/nl.properties: |
          accept=Aanemen
    - ago: 5h
      author: jory
      message: Fix a Dutch typo
      version: v22.0.1
      deployed: 4h
      files:
        res/nl.properties: |
          accept=Aannemen
monitors:
  - {title: courier-bff error rate, service: courier-bff, family: errors, threshold: 20, fired: 8m}
expected:
  cause: kong's limit on tracking-pings went from 600 a second to 600 a minute.
  service: kong
  mentions: [[rate limit, rate-limit, ratelimit, minute]]
  innocent: [show-tip-estimate, v22.0.1]
