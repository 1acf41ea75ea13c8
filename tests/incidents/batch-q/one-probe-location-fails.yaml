description: "One synthetic location has trouble reaching anything, while users are fine."
vendors: [prometheus, alertmanager, loki, grafana, github]
config:
  services:
    booking-site:
      metrics:
        probe_success_ratio: {source: prometheus, query: 'probe_success_ratio{service="booking-site"}', family: other}
services:
  booking-site: {calls: [rooms], endpoints: [GET /, GET /rooms], usual: {traffic: 190, latency: 0.2}}
  rooms: {endpoints: [GET /availability], usual: {traffic: 140}}
  blackbox-probes: {quiet: true}
series:
  - service: booking-site
    family: other
    name: probe_success_ratio
    levels: {16m: 1, 15m: 0.8, 11m: 0.8, 10m: 1, 8m: 0.8, 3m: 0.8, 2m: 1}
logs:
  - service: blackbox-probes
    level: error
    count: 36
    since: 15m
    until: 2m
    message: 'msg="Probe failed" location=sao-paulo target={t} err="context deadline exceeded"'
    values: {t: [booking-site, control-a.example.com, control-b.example.org]}
  - service: blackbox-probes
    level: info
    count: 120
    since: 30m
    message: 'msg="Probe succeeded" location={l} target=booking-site duration_seconds=0.{ms}'
    values: {l: [dublin, ohio, sydney, tokyo]}
  - service: booking-site
    level: info
    count: 100
    since: 30m
    message: "GET /rooms 200 country={c} {ms}ms"
    values: {c: [BR, BR, US, DE, JP]}
changes:
  - {service: booking-site, ago: 34m, kind: flag, author: teodor, title: "map-pins-v2: 5% to 10%"}
monitors:
  - title: SyntheticCheckFailing
    service: booking-site
    family: other
    threshold: 1
    fired: 6m
    metric: probe_success_ratio
    sender: alertmanager
expected:
  cause: "Only the sao-paulo probe fails, and for its control targets too; real traffic is healthy."
  inconclusive: true
  innocent: [map-pins-v2]
