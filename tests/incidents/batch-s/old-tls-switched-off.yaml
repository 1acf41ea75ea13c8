description: "A carrier ends support for old TLS, which one ageing adapter still speaks."
vendors: [datadog, github, linear]
services:
  pack-station: {calls: [shipments], endpoints: [POST /ship], usual: {traffic: 32, latency: 0.7}}
  shipments:
    calls: [label-broker, customs, ship-db]
    endpoints: [POST /shipments]
    usual: {traffic: 32, latency: 0.6}
  label-broker:
    calls: [norpost-adapter, swiftline-adapter]
    endpoints: [POST /label]
    usual: {traffic: 32, latency: 0.5}
  norpost-adapter: {calls: [norpost], endpoints: [POST /label], usual: {traffic: 13, latency: 0.4}}
  swiftline-adapter: {calls: [swiftline], endpoints: [POST /label], usual: {traffic: 19, latency: 0.35}}
  tracking-poller: {calls: [norpost], endpoints: [poll tracking], usual: {traffic: 8, latency: 0.3}}
  customs: {endpoints: [POST /declare], usual: {traffic: 6, latency: 0.1}}
  ship-db: {quiet: true, usual: {traffic: 110, latency: 0.004}}
  norpost: {outside: true}
  swiftline: {outside: true}
series:
  - {service: norpost-adapter, family: errors, levels: {31m: 0.01, 30m: 13}}
  - {service: norpost-adapter, family: latency, levels: {31m: 0.4, 30m: 0.05}}
  - {service: label-broker, family: errors, levels: {31m: 0.02, 30m: 13}}
  - {service: shipments, family: errors, levels: {31m: 0.02, 30m: 13}}
  - {service: pack-station, family: errors, levels: {31m: 0.02, 30m: 13}}
logs:
  - service: norpost-adapter
    level: info
    count: 100
    since: 4h
    until: 31m
    message: "connected to api.norpost.example protocol=TLSv1.1 runtime=1.7.0_80"
  - service: norpost-adapter
    level: error
    count: 290
    since: 30m
    message: "javax.net.ssl.SSLException: Received fatal alert: protocol_version"
  - {service: tracking-poller, level: info, count: 120, since: 2h, message: "polled api.norpost.example 200 tls=1.3"}
  - service: label-broker
    level: error
    count: 260
    since: 30m
    message: "label purchase failed carrier=norpost status=502"
commits:
  label-broker:
    - ago: 29d
      author: tilde
      message: Release v8.8.0
      version: v8.8.0
      deployed: 29d
      files:
        choose.py: |
          key = lambda q: q.days
    - ago: 94m
      author: eamon
      message: Prefer the cheaper carrier on ties
      pull_request: 671
      version: v8.8.1
      deployed: 37m
      files:
        choose.py: |
          key = lambda q: (q.days, q.price)
notes:
  - kind: ticket
    ago: 75d
    author: carrier-desk
    text: "Norpost notice: the API will soon require TLS 1.2 or later. Not yet assigned."
    title: Norpost notice
monitors:
  - {title: Labels fail at the packing stations, service: pack-station, family: errors, threshold: 5, fired: 24m}
expected:
  cause: "Norpost now refuses TLS 1.1, which norpost-adapter's old runtime uses."
  service: norpost-adapter
  mentions: [[tls, protocol_version]]
  innocent: [v8.8.1]
