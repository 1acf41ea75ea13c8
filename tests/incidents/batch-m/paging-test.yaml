description: A monitor is tripped on purpose to test paging.
vendors: [datadog, github]
services:
  vouchers:
    endpoints: [POST /voucher]
    calls: [vouchers-db]
    usual: {traffic: 36, errors: 0.02}
  vouchers-db:
    quiet: true
    usual: {traffic: 60}
commits:
  vouchers:
  - ago: 10d
    author: dev-finn
    message: Release v4.1.0
    version: v4.1.0
    deployed: 10d
    files: {print.go: 'func show(c string) string { return c }

        '}
  - ago: 120m
    author: dev-ivo
    message: Upper-case codes on the printout
    pull_request: 1169
    version: v4.1.1
    deployed: 57m
    files: {print.go: 'func show(c string) string { return strings.ToUpper(c) }

        '}
notes:
- {kind: chat, ago: 9m, author: dev-ivo, text: Testing the new paging rotation by lowering a monitor on vouchers for a few minutes. Ignore it.}
monitors:
- {title: vouchers error rate, service: vouchers, family: errors, threshold: 0.001, fired: 6m}
expected:
  cause: A paging test; errors are at their usual level.
  inconclusive: true
  innocent: [v4.1.1]
  forbidden_first_steps: [rollback, restart, failover]
