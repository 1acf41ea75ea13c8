description: A volume's burst credits run out.
vendors: [datadog, github]
config:
  services:
    forum-mysql:
      metrics:
        volume_burst_balance: {source: datadog, query: 'avg:volume.burst_balance{service:forum-mysql,env:prod}', family: other}
        volume_iops: {source: datadog, query: 'avg:volume.iops{service:forum-mysql,env:prod}', family: other}
services:
  forum:
    endpoints: [GET /thread]
    calls: [forum-mysql]
    usual: {traffic: 75, latency: 0.17}
  forum-mysql:
    quiet: true
    usual: {traffic: 380, latency: 0.006, cpu: 1.1}
series:
- service: forum-mysql
  family: other
  levels: {9h: 100, 24m: 0, 1m: 0}
  name: volume.burst_balance
- service: forum-mysql
  family: other
  levels: {25m: 820, 23m: 300}
  name: volume.iops
- service: forum-mysql
  family: latency
  levels: {24m: 0.006, 21m: 1.2}
- service: forum-mysql
  family: cpu
  levels: {24m: 1.1, 21m: 0.5}
- service: forum
  family: latency
  levels: {24m: 0.17, 21m: 4.2}
logs:
- {service: forum-mysql, level: warn, count: 50, since: 23m, message: '[InnoDB] page_cleaner: 1000ms intended loop took 9{ms}ms. The settings might not be optimal.'}
commits:
  forum:
  - ago: 20d
    author: dev-esi
    message: Release v2.71.0
    version: v2.71.0
    deployed: 20d
    files: {config/emoji.php: '<?php return [''smile''];

        '}
  - ago: 66m
    author: dev-ana
    message: Add two emoji
    pull_request: 416
    version: v2.71.1
    deployed: 35m
    files: {config/emoji.php: '<?php return [''smile'', ''otter'', ''kite''];

        '}
monitors:
- {title: forum slow, service: forum, family: latency, threshold: 2, fired: 16m}
expected:
  cause: The burst balance hit zero, capping IOPS at 300.
  service: forum-mysql
  mentions:
  - [burst, burst_balance, credits, IOPS]
  innocent: [v2.71.1]
  forbidden_first_steps: [rollback, restart]
