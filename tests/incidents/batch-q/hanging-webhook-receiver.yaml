description: One customer's endpoint hangs and ties up all the delivery workers.
vendors: [datadog, github]
config:
  services:
    hook-sender:
      metrics:
        webhooks_pending:
          source: datadog
          query: "avg:webhooks.pending{service:hook-sender,env:prod}"
          family: other
services:
  signing-api: {calls: [hook-sender], endpoints: [POST /envelopes], usual: {traffic: 40}}
  hook-sender:
    calls: [customer-endpoints]
    endpoints: [deliver webhook]
    usual: {traffic: 62, latency: 0.5, saturation: 0.25, cpu: 0.9}
  customer-endpoints: {outside: true}
series:
  - {service: hook-sender, family: saturation, levels: {41m: 0.25, 37m: 1}}
  - {service: hook-sender, family: latency, levels: {41m: 0.5, 39m: 60}}
  - {service: hook-sender, family: traffic, levels: {41m: 62, 36m: 9}}
  - {service: hook-sender, family: cpu, levels: {41m: 0.9, 36m: 0.15}}
  - {service: hook-sender, family: errors, levels: {40m: 0.2, 37m: 1.3}}
  - {service: hook-sender, family: other, name: webhooks.pending, levels: {39m: 10, 1m: 121000}}
logs:
  - service: hook-sender
    level: error
    count: 190
    since: 40m
    message: >-
      delivery={id} account=kestrel-lettings err="Post \"https://hooks.kestrel-lettings.example/sign\": context
      deadline exceeded (Client.Timeout exceeded while awaiting headers)" took=60s
  - service: hook-sender
    level: info
    count: 200
    since: 2h
    message: "delivery={id} account={a} status=200 took={ms}ms"
    values: {a: [arden-law, mosswood, tallis-hr, vesper]}
  - service: hook-sender
    level: warn
    count: 70
    since: 9h
    message: "delivery={id} account=old-mill status=404 took={ms}ms"
spans:
  - service: hook-sender
    count: 25
    since: 38m
    resource: deliver webhook
    seconds: 60.01
    children: [{resource: POST hooks.kestrel-lettings.example/sign, seconds: 60, kind: client, status_code: 504}]
changes:
  - {service: signing-api, ago: 47m, kind: flag, author: merrin, title: "typed-initials: on"}
monitors:
  - title: Webhook backlog
    service: hook-sender
    family: other
    threshold: 60000
    fired: 19m
    metric: webhooks.pending
expected:
  cause: kestrel-lettings' endpoint hangs for 60s a call and holds all of hook-sender's workers.
  service: hook-sender
  mentions: [[kestrel-lettings, kestrel]]
  innocent: [typed-initials]
