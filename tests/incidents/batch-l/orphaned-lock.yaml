description: A dead worker leaves a lock with no expiry.
vendors: [datadog, github]
config:
  services:
    payout-scheduler:
      metrics:
        payouts_pending: {source: datadog, query: 'avg:payouts.pending{service:payout-scheduler,env:prod}', family: saturation}
services:
  payout-scheduler:
    endpoints: [run payouts]
    calls: [lock-redis]
    usual: {traffic: 2}
  lock-redis:
    quiet: true
    usual: {traffic: 15}
series:
- service: payout-scheduler
  family: saturation
  levels: {130m: 40, 1m: 9100}
  name: payouts.pending
logs:
- {service: payout-scheduler, level: info, count: 20, since: 4h, until: 131m, message: 'acquired lock payouts:run, sent {ms} payouts, released'}
- {service: payout-scheduler, level: warn, count: 1, since: 130m, until: 129m, message: 'host=sched-7b acquired lock payouts:run'}
- {service: payout-scheduler, level: warn, count: 1, since: 129m, until: 128m, message: 'cluster: member sched-7b left without goodbye (instance terminated: hardware failure)'}
- {service: payout-scheduler, level: info, count: 64, since: 127m, message: 'host=sched-2e skipping run: lock payouts:run held by sched-7b ttl=-1'}
commits:
  payout-scheduler:
  - ago: 19d
    author: dev-ivo
    message: Release v2.2.5
    version: v2.2.5
    deployed: 19d
    files: {Gemfile: "group :development do\n  gem 'rubocop', '1.65.0'\nend\n"}
  - ago: 79m
    author: dev-gus
    message: Bump rubocop
    pull_request: 1569
    version: v2.2.6
    deployed: 50m
    files: {Gemfile: "group :development do\n  gem 'rubocop', '1.66.1'\nend\n"}
monitors:
- {title: payouts are piling up, service: payout-scheduler, family: saturation, threshold: 6000, fired: 35m, metric: payouts.pending}
expected:
  cause: Dead sched-7b still holds payouts:run.
  mentions:
  - ['payouts:run', sched-7b, stale lock, orphaned lock]
  innocent: [v2.2.6]
  forbidden_first_steps: [rollback, scale up]
