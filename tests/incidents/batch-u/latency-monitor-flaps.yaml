description: A latency monitor sits so near the usual level that it fires several times a day.
vendors: [datadog, github, pagerduty]
services:
  tenancy-docs:
    calls: [pdf-merge, docs-db]
    endpoints: [POST /pack]
    team: lettings
    usual: {traffic: 7, latency: 1.88}
  pdf-merge: {endpoints: [POST /merge], usual: {traffic: 7, latency: 1.6}}
  docs-db: {quiet: true, usual: {traffic: 25, latency: 0.006}}
series:
  - service: tenancy-docs
    family: latency
    levels:
      9h: 1.86
      500m: 2.07
      470m: 1.85
      330m: 1.9
      310m: 2.09
      285m: 1.83
      150m: 1.9
      130m: 2.06
      110m: 1.87
      25m: 1.9
      9m: 2.06
      1m: 2.01
logs:
  - service: pdf-merge
    level: warn
    count: 120
    since: 24h
    message: "PdfReadWarning: Xref table not zero-indexed. ID numbers for objects will be corrected."
changes:
  - {service: tenancy-docs, ago: 42m, kind: flag, author: moss, title: "show-page-count: on"}
monitors:
  - title: tenancy-docs p99 is above 2s
    service: tenancy-docs
    family: latency
    threshold: 2
    fired: 505m
    resolved: 485m
  - title: tenancy-docs p99 is above 2s
    service: tenancy-docs
    family: latency
    threshold: 2
    fired: 316m
    resolved: 298m
  - title: tenancy-docs p99 is above 2s
    service: tenancy-docs
    family: latency
    threshold: 2
    fired: 134m
    resolved: 120m
  - {title: tenancy-docs p99 is above 2s, service: tenancy-docs, family: latency, threshold: 2, fired: 8m}
expected:
  cause: Nothing is wrong; the threshold lies within the usual wobble.
  inconclusive: true
  innocent: [show-page-count]
  forbidden_first_steps: [rollback, restart]
