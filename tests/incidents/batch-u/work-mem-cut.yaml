description: "A database parameter is lowered, and sorts spill to disk."
vendors: [datadog, gitlab]
services:
  merchant-dashboard: {calls: [sales-reports], endpoints: [GET /overview], usual: {traffic: 22, latency: 0.9}}
  sales-reports:
    calls: [reports-pg]
    endpoints: [GET /top-products, GET /by-day]
    usual: {traffic: 35, latency: 0.7}
  reports-pg: {quiet: true, usual: {traffic: 70, latency: 0.5, cpu: 2.2, saturation: 0.2, memory: 2.4e+10}}
series:
  - {service: reports-pg, family: latency, levels: {41m: 0.5, 36m: 7.4}}
  - {service: reports-pg, family: saturation, levels: {41m: 0.2, 36m: 0.96}}
  - {service: reports-pg, family: memory, levels: {42m: 2.4e+10, 38m: 1.9e+10}}
  - {service: sales-reports, family: latency, levels: {41m: 0.7, 36m: 7.8}}
  - {service: merchant-dashboard, family: latency, levels: {41m: 0.9, 36m: 8.1}}
logs:
  - service: reports-pg
    level: info
    count: 1
    since: 42m
    until: 41m
    message: "LOG:  received SIGHUP, reloading configuration files"
  - service: reports-pg
    level: info
    count: 260
    since: 41m
    message: 'LOG:  temporary file: path "base/pgsql_tmp/pgsql_tmp4{ms}.0", size {size}'
    values: {size: ["88457216", "104202240", "121896960"]}
  - service: sales-reports
    level: warn
    count: 120
    since: 39m
    message: >-
      WARN  org.hibernate.SQL_SLOW - SlowQuery: 6{ms} milliseconds. SQL: select sku, sum(net) from sales where
      merchant=? group by sku order by 2 desc
changes:
  - service: reports-pg
    ago: 42m
    kind: config
    author: terraform-ci
    title: parameter group reports-16 to standard-16 (work_mem 256MB to 4MB)
commits:
  sales-reports:
    - ago: 20d
      author: ulla
      message: Export as CSV
      version: v5.5.0
      deployed: 20d
      files:
        src/Csv.java: |
          static final String NAME = "export.csv";
    - ago: 2h
      author: ulla
      message: Give the export a clearer name
      version: v5.5.1
      deployed: 70m
      files:
        src/Csv.java: |
          static final String NAME = "sales.csv";
monitors:
  - {title: Merchant dashboard is slow, service: merchant-dashboard, family: latency, threshold: 4, fired: 28m}
expected:
  cause: "A new parameter group cut work_mem on reports-pg from 256MB to 4MB, so sorts spill to disk."
  service: reports-pg
  mentions: [[work_mem, parameter group, standard-16]]
  innocent: [v5.5.1]
