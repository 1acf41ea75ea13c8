description: "A template reads a relation that is not preloaded, so each row costs a query."
follow_up: "what should I do?"
vendors: [datadog, github]
services:
  careers:
    calls: [careers-mysql, logos]
    endpoints: [GET /jobs, GET /jobs/show]
    usual: {traffic: 45, latency: 0.22, cpu: 1.2}
  recruiter-tools: {calls: [careers-mysql], endpoints: [GET /candidates], usual: {traffic: 7, latency: 0.3}}
  logos: {endpoints: [GET /logo], usual: {traffic: 60}}
  careers-mysql: {quiet: true, usual: {traffic: 160, latency: 0.004, cpu: 0.9}}
series:
  - {service: careers-mysql, family: traffic, levels: {36m: 160, 33m: 2700}}
  - {service: careers-mysql, family: cpu, levels: {36m: 0.9, 32m: 3.7}}
  - {service: careers-mysql, family: latency, levels: {36m: 0.004, 31m: 0.035}}
  - {service: careers, family: latency, levels: {36m: 0.22, 31m: 2.6}}
  - {service: recruiter-tools, family: latency, levels: {35m: 0.3, 31m: 0.55}}
spans:
  - service: careers
    count: 20
    since: 2h
    until: 37m
    resource: GET /jobs
    seconds: 0.12
    children: [{service: careers-mysql, resource: "select * from `jobs` where `open` = ? limit 80", seconds: 0.004}]
  - service: careers
    count: 20
    since: 32m
    resource: GET /jobs
    seconds: 2.2
    children:
      - {service: careers-mysql, resource: "select * from `jobs` where `open` = ? limit 80", seconds: 0.03}
      - service: careers-mysql
        resource: "select * from `offices` where `offices`.`id` = ? limit 1"
        seconds: 0.025
        repeat: 80
commits:
  careers:
    - ago: 11d
      author: hollis
      message: List open jobs
      version: v10.3.0
      deployed: 11d
      files:
        resources/views/jobs.blade.php: |
          @foreach ($jobs as $job)
            <li>{{ $job->title }}</li>
          @endforeach
    - ago: 2h
      author: nuria
      message: Show the city beside each job
      pull_request: 1544
      version: v10.4.0
      deployed: 36m
      files:
        resources/views/jobs.blade.php: |
          @foreach ($jobs as $job)
            <li>{{ $job->title }}, {{ $job->office->city }}</li>
          @endforeach
changes:
  - {service: careers-mysql, ago: 4h, kind: config, author: stellan, title: "backup_retention_days: 7 to 14"}
monitors:
  - {title: careers-mysql CPU is high, service: careers-mysql, family: cpu, threshold: 3, fired: 24m}
expected:
  cause: careers v10.4.0 loads each job's office by a query of its own.
  service: careers
  mentions: [[v10.4.0, "#1544"]]
  innocent: [backup_retention_days]
