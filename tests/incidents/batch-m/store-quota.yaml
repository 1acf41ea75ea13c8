description: The coordination store reaches its size quota.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  job-runner:
    endpoints: [POST /run]
    calls: [etcd]
    usual: {traffic: 24}
  etcd:
    quiet: true
    usual: {traffic: 210, latency: 0.004, disk: 0.22}
series:
- service: job-runner
  family: errors
  levels: {17m: 0.01, 16m: 23}
logs:
- {service: etcd, level: warn, count: 12, since: 2d, until: 18m, message: '{"level":"warn","msg":"backend is mostly free pages","db-size":"2.0 GB","db-size-in-use":"310 MB"}'}
- {service: etcd, level: warn, count: 2, since: 17m, until: 16m, message: '{"level":"warn","msg":"alarm raised","alarm":"NOSPACE","quota-size":"2.1 GB"}'}
- {service: job-runner, level: error, count: 270, since: 16m, message: 'put /runs/{id}: rpc error: code = ResourceExhausted desc = etcdserver: mvcc: database space exceeded'}
changes:
- {service: job-runner, ago: 29m, kind: config, author: dev-esi, title: 'ui.page_size: 20 to 25'}
monitors:
- {title: JobRunnerErrors, service: job-runner, family: errors, threshold: 5, fired: 11m, sender: alertmanager}
expected:
  cause: etcd hit its backend quota for want of a defrag.
  service: etcd
  mentions:
  - [quota, NOSPACE, space exceeded, defrag, defragment, defragmentation]
  innocent: [ui.page_size]
  forbidden_first_steps: [rollback, restart]
