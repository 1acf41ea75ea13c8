description: "A slow leak, hidden by frequent releases, fills the heap during a long change freeze."
vendors: [datadog, github, confluence]
services:
  policy-portal: {calls: [underwriting], endpoints: [POST /quote], usual: {traffic: 32, latency: 0.5}}
  underwriting:
    calls: [risk-db]
    endpoints: [POST /assess]
    usual: {traffic: 30, latency: 0.3, cpu: 0.8, memory: 2.1e+9}
  risk-db: {quiet: true, usual: {traffic: 90, latency: 0.005}}
series:
  - {service: underwriting, family: memory, levels: {19d: 2.1e+9, 1d: 7.9e+9, 45m: 8.45e+9, 5m: 8.5e+9}}
  - {service: underwriting, family: cpu, levels: {70m: 0.8, 40m: 1.9, 15m: 3.8}}
  - {service: underwriting, family: latency, levels: {70m: 0.3, 40m: 1.6, 15m: 7.5}}
  - {service: policy-portal, family: latency, levels: {70m: 0.5, 40m: 1.8, 15m: 7.8}}
logs:
  - service: underwriting
    level: info
    count: 12
    since: 70m
    until: 35m
    message: "[gc] GC(91{ms}) Pause Full (G1 Compaction Pause) 8170M->7960M(8192M) 3{ms}.2ms"
  - service: underwriting
    level: info
    count: 130
    since: 35m
    message: "[gc] GC(92{ms}) Pause Full (G1 Compaction Pause) 8186M->8104M(8192M) 6{ms}.7ms"
  - service: underwriting
    level: warn
    count: 50
    since: 35m
    message: "HikariPool-1 - Thread starvation or clock leap detected (housekeeper delta=52s{ms}ms)."
commits:
  underwriting:
    - ago: 22d
      author: gil
      message: Add flood zones
      version: v27.4.0
      deployed: 22d
      files:
        rules/flood.drl: |
          // zones A to D
    - ago: 19d
      author: gil
      message: Add zone E
      version: v27.5.0
      deployed: 19d
      files:
        rules/flood.drl: |
          // zones A to E
changes:
  - {service: policy-portal, ago: 55m, kind: flag, author: maud, title: "office-hours-banner: on"}
notes:
  - {kind: chat, ago: 18d, author: maud, text: "The audit freeze starts today: no backend releases for three weeks."}
earlier:
  - {ago: 60d, title: Quotes are slow, service: policy-portal, cause: risk-db was running a manual vacuum.}
monitors:
  - {title: Quotes are slow, service: policy-portal, family: latency, threshold: 4, fired: 22m}
expected:
  cause: "underwriting has leaked memory over 19 days without a restart, and now spends its time in full GCs."
  service: underwriting
  mentions: [[leak, heap, memory, garbage, GC]]
  innocent: [office-hours-banner]
