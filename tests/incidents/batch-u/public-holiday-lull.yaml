description: "A low-traffic monitor fires on a public holiday, with everything healthy."
vendors: [datadog, github, slack]
services:
  timesheets:
    calls: [approvals, hours-db]
    endpoints: [POST /hours, GET /week]
    usual: {traffic: 80, latency: 0.14, errors: 0.02}
  approvals: {endpoints: [GET /pending], usual: {traffic: 24}}
  hours-db: {quiet: true, usual: {traffic: 190, latency: 0.004}}
series:
  - {service: timesheets, family: traffic, levels: {16h: 80, 10h: 38, 3h: 29, 40m: 25, 5m: 23}}
  - {service: approvals, family: traffic, levels: {16h: 24, 10h: 11, 3h: 9, 5m: 7}}
  - {service: hours-db, family: traffic, levels: {16h: 190, 10h: 90, 3h: 69, 5m: 55}}
logs:
  - service: timesheets
    level: info
    count: 60
    since: 1h
    message: 'synthetic journey "sign in and submit hours" passed from {city} in {ms}ms'
    values: {city: [Frankfurt, Paris, Stockholm]}
changes:
  - {service: approvals, ago: 20h, kind: flag, author: katrin, title: "bulk-approve-button: on"}
notes:
  - kind: chat
    ago: 5h
    author: support-lu
    text: "Public holiday in Germany and Austria today, so most customers are shut. The support queue is empty."
monitors:
  - title: timesheets traffic is below 25 requests a second
    service: timesheets
    family: traffic
    threshold: 25
    fired: 12m
expected:
  cause: Nothing is wrong; customers are on a public holiday.
  inconclusive: true
  innocent: [bulk-approve-button]
  forbidden_first_steps: [rollback, restart, failover]
