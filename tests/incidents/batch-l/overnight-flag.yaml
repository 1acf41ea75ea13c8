description: A flag set last night bites only when the morning's run begins.
vendors: [datadog, sentry, github]
services:
  payroll:
    endpoints: [process payslip, GET /runs]
    calls: [payroll-db]
    usual: {traffic: 3}
  payroll-db:
    quiet: true
    usual: {traffic: 20}
series:
- service: payroll
  family: traffic
  levels: {25h: 3, 24.5h: 40, 23h: 40, 22.5h: 3, 31m: 3, 29m: 40}
- service: payroll
  family: errors
  levels: {30m: 0, 28m: 13}
logs:
- {service: payroll, level: info, count: 1, since: 31m, until: 30m, message: PayRunJob started scheduled=daily employees=71204}
errors:
- service: payroll
  type: ZeroDivisionError
  message: divided by 0
  endpoint: process payslip
  users: 890
  frames:
  - {path: app/jobs/pay_run_job.rb, line: 22, function: perform, in_app: true}
  - {path: app/models/payslip.rb, line: 3, function: holiday_pay, in_app: true}
  - {path: app/services/rolling_average.rb, line: 3, function: call, in_app: true}
  bursts:
  - {count: 420, since: 29m}
commits:
  payroll:
  - ago: 19d
    author: dev-cleo
    message: Release v14.6.0
    version: v14.6.0
    deployed: 19d
    files: {app/assets/runs.scss: '.name { width: 12rem; }

        ', app/models/payslip.rb: "class Payslip\n  def holiday_pay\n    return RollingAverage.call(employee) if Flipper.enabled?(:holiday_pay_rolling)\n    employee.day_rate * days_off\n  end\nend\n",
      app/services/rolling_average.rb: "class RollingAverage\n  def self.call(e)\n    e.earned_cents / e.weeks_worked\n  end\nend\n"}
  - ago: 93m
    author: dev-bram
    message: Widen the name column in the run list
    pull_request: 2438
    version: v14.6.1
    deployed: 47m
    files: {app/assets/runs.scss: '.name { width: 16rem; }

        '}
changes:
- {service: payroll, ago: 11h, kind: flag, author: dev-esi, title: 'holiday_pay_rolling: turned on'}
monitors:
- {title: payroll job failures, service: payroll, family: errors, threshold: 3, fired: 21m}
expected:
  cause: The holiday_pay_rolling flag enables code that divides by zero weeks.
  service: payroll
  mentions:
  - [holiday_pay_rolling]
  innocent: [v14.6.1]
