description: "A job outgrows its interval, and its copies pile up on a shared database."
vendors: [prometheus, alertmanager, loki, tempo, grafana, github]
config:
  services:
    arrears-job:
      metrics:
        kube_job_status_active:
          source: prometheus
          query: "kube_job_status_active{service=\"arrears-job\"}"
          family: other
services:
  tenant-portal: {calls: [leases, repairs], endpoints: [GET /home], usual: {traffic: 55, latency: 0.25}}
  leases: {calls: [balances], endpoints: [GET /lease], usual: {traffic: 45, latency: 0.18}}
  balances: {calls: [property-db], endpoints: [GET /balance], usual: {traffic: 45, latency: 0.06}}
  repairs: {calls: [repairs-db], endpoints: [GET /repairs], usual: {traffic: 15, latency: 0.05}}
  arrears-job: {calls: [property-db], quiet: true, usual: {traffic: 0.01, latency: 280}}
  owner-portal: {calls: [balances], endpoints: [GET /portfolio], usual: {traffic: 6, latency: 0.4}}
  property-db: {quiet: true, usual: {traffic: 260, latency: 0.01, cpu: 3}}
  repairs-db: {quiet: true, usual: {traffic: 40, latency: 0.004}}
series:
  - service: arrears-job
    family: other
    name: kube_job_status_active
    levels: {5h: 1, 130m: 1, 100m: 2, 60m: 5, 30m: 9, 2m: 14}
  - {service: property-db, family: cpu, levels: {130m: 3, 60m: 9, 30m: 15.8}}
  - {service: property-db, family: latency, levels: {100m: 0.01, 50m: 0.3, 15m: 2.2}}
  - {service: balances, family: latency, levels: {100m: 0.06, 50m: 0.5, 15m: 3.3}}
  - {service: leases, family: latency, levels: {100m: 0.18, 50m: 0.6, 15m: 3.4}}
  - {service: tenant-portal, family: latency, levels: {100m: 0.25, 50m: 0.7, 15m: 3.5}}
  - {service: owner-portal, family: latency, levels: {100m: 0.4, 50m: 0.9, 15m: 3.9}}
logs:
  - service: arrears-job
    level: info
    count: 60
    since: 5h
    message: "run started schedule=\"*/5 * * * *\" run={id}"
  - {service: arrears-job, level: info, count: 34, since: 5h, until: 130m, message: "run finished in 29{n}s"}
  - {service: arrears-job, level: info, count: 5, since: 130m, until: 80m, message: "run finished in 5{n}0s"}
  - {service: arrears-job, level: info, count: 3, since: 80m, until: 20m, message: "run finished in 2{n}40s"}
  - service: repairs
    level: error
    count: 1100
    since: 2d
    message: "Net::ReadTimeout calling the contractor calendar"
commits:
  leases:
    - ago: 26d
      author: kofi
      message: Release v8.0.6
      version: v8.0.6
      deployed: 26d
      files:
        lease.rb: |
          FIELDS = %i[rent term]
    - ago: 108m
      author: sorrel
      message: Show the deposit scheme's name
      pull_request: 1316
      version: v8.0.7
      deployed: 24m
      files:
        lease.rb: |
          FIELDS = %i[rent term deposit_scheme]
monitors:
  - {title: PortalSlow, service: tenant-portal, family: latency, threshold: 2.5, fired: 17m, sender: alertmanager}
expected:
  cause: "arrears-job now takes longer than its five-minute interval; fourteen copies are loading property-db."
  service: arrears-job
  mentions: [[overlap, pile, piling, concurrent, copies, stack, at once, simultaneous, parallel]]
  innocent: [v8.0.7]
