description: A disk forecast extrapolates a finished import.
vendors: [prometheus, alertmanager, loki, tempo, grafana, github, linear]
services:
  lab-portal: {calls: [samples, results], endpoints: [GET /samples], usual: {traffic: 25, latency: 0.15}}
  samples: {calls: [lims-pg], endpoints: [GET /sample], usual: {traffic: 25, latency: 0.05}}
  results: {calls: [lims-pg], endpoints: [GET /results], usual: {traffic: 18, latency: 0.08}}
  importer: {calls: [lims-pg], endpoints: [POST /import], usual: {traffic: 1, latency: 0.4}}
  instruments: {calls: [results], endpoints: [POST /reading], usual: {traffic: 9, latency: 0.05}}
  lims-pg: {quiet: true, usual: {traffic: 140, latency: 0.006}}
series:
  - {service: lims-pg, family: disk, levels: {2d: 0.3, 48m: 0.31, 19m: 0.44, 1m: 0.44}}
  - {service: lims-pg, family: traffic, levels: {49m: 140, 47m: 420, 20m: 420, 18m: 140}}
logs:
  - {service: importer, level: info, count: 1, since: 49m, until: 48m, message: "archive import started, 212 files"}
  - service: importer
    level: info
    count: 1
    since: 19m
    until: 18m
    message: "archive import finished, 212 of 212 files, 0 rejected"
changes:
  - {service: results, ago: 40m, kind: flag, author: mattis, title: "reference-range-tooltips: turned on"}
notes:
  - kind: ticket
    ago: 2d
    author: odile
    text: "One-off load of the closed Leeds lab's archive, about 130 GB. The 1 TB volume has plenty of room."
    title: One-off load of the closed Leeds lab's archive
monitors:
  - title: DiskWillFillIn4Hours
    service: lims-pg
    family: disk
    threshold: 0.4
    fired: 14m
    sender: alertmanager
    message: predict_linear over the last hour says that the volume will fill.
expected:
  cause: "A planned import ended; the disk is flat at 44%."
  inconclusive: true
  innocent: [reference-range-tooltips]
