description: "A weekly job uses up the shared NAT's ports, and other services cannot call out."
follow_up: "what should I do?"
vendors: [datadog, github]
config:
  services:
    cloud-nat:
      metrics: {ports: {source: datadog, query: "avg:nat.port_usage{service:cloud-nat,env:prod}", family: saturation}}
services:
  subscriptions: {calls: [subs-db, cloud-nat], endpoints: [POST /subscribe], usual: {traffic: 21, latency: 0.6}}
  sms-codes: {calls: [cloud-nat], endpoints: [POST /codes], usual: {traffic: 10, latency: 0.4}}
  link-checker: {calls: [cloud-nat], endpoints: [job sweep], usual: {traffic: 2, cpu: 0.1}}
  cloud-nat: {quiet: true, usual: {traffic: 40}}
  subs-db: {quiet: true, usual: {traffic: 50, latency: 0.004}}
series:
  - {service: link-checker, family: traffic, levels: {27m: 2, 25m: 1100}}
  - {service: link-checker, family: cpu, levels: {27m: 0.1, 25m: 2.6}}
  - {service: cloud-nat, family: traffic, levels: {27m: 40, 25m: 1140}}
  - {service: cloud-nat, family: saturation, name: nat.port_usage, levels: {27m: 0.08, 23m: 1}}
  - {service: subscriptions, family: errors, levels: {24m: 0.02, 22m: 12}}
  - {service: subscriptions, family: latency, levels: {24m: 0.6, 22m: 10}}
  - {service: sms-codes, family: errors, levels: {24m: 0.01, 22m: 5.5}}
logs:
  - service: link-checker
    level: info
    count: 1
    since: 27m
    until: 26m
    message: "weekly sweep started: urls=6400000 (last week 210000, archive now imported) keepalive=false"
  - service: cloud-nat
    level: warn
    count: 240
    since: 23m
    message: '{"allocation_status":"DROPPED","reason":"OUT_OF_RESOURCES","protocol":6,"dest_port":443}'
  - service: subscriptions
    level: error
    count: 190
    since: 23m
    message: "Net::OpenTimeout: Failed to open TCP connection to api.cardharbor.example:443 (execution expired)"
  - service: sms-codes
    level: error
    count: 90
    since: 23m
    message: >-
      ConnectTimeoutError: Connect Timeout Error (attempted address: sms.textwren.example:443, timeout: 10000ms)
commits:
  subscriptions:
    - ago: 3h
      author: delphine
      message: Rename the annual plan
      version: v7.13.2
      deployed: 80m
      files:
        config/plans.yml: |
          annual:
            label: Yearly
monitors:
  - {title: New subscriptions are failing, service: subscriptions, family: errors, threshold: 4, fired: 17m}
expected:
  cause: link-checker's sweep has taken every port of the shared NAT.
  service: link-checker
  mentions: [[cloud-nat, NAT, ports, port exhaustion]]
  innocent: [v7.13.2]
