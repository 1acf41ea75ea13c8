description: One customer's huge import takes every shared worker.
vendors: [datadog, github]
config:
  services:
    crm-jobs:
      metrics:
        celery_oldest_task_seconds:
          source: datadog
          query: "avg:celery.oldest_task_seconds{service:crm-jobs,env:prod}"
          family: other
services:
  crm-api: {calls: [crm-jobs], endpoints: [POST /imports, POST /contacts], usual: {traffic: 70}}
  crm-jobs:
    calls: [crm-db]
    endpoints: [import_contact, run_automation]
    usual: {traffic: 55, cpu: 2, saturation: 0.35}
  crm-db: {quiet: true, usual: {traffic: 400, cpu: 1.5}}
series:
  - {service: crm-jobs, family: saturation, levels: {49m: 0.35, 47m: 1}}
  - {service: crm-jobs, family: traffic, levels: {49m: 55, 47m: 170}}
  - {service: crm-jobs, family: cpu, levels: {49m: 2, 47m: 6}}
  - {service: crm-db, family: traffic, levels: {49m: 400, 47m: 1100}}
  - {service: crm-jobs, family: other, name: celery.oldest_task_seconds, levels: {48m: 2, 1m: 2700}}
logs:
  - service: crm-api
    level: info
    count: 1
    since: 49m
    until: 48m
    message: import accepted org=brightmoor-realty rows=2900000 file=all_leads_final.csv
  - service: crm-api
    level: info
    count: 14
    since: 5h
    message: "import accepted org={o} rows={ms}"
    values: {o: [oakhill, dune-labs, pica]}
  - service: crm-jobs
    level: info
    count: 320
    since: 48m
    message: "Task import_contact[{id}] succeeded in 0.{ms}s org=brightmoor-realty"
  - service: crm-jobs
    level: info
    count: 150
    since: 3h
    until: 48m
    message: "Task run_automation[{id}] succeeded in 0.{ms}s org={o}"
    values: {o: [oakhill, dune-labs, pica, fennel-co, brightmoor-realty]}
commits:
  crm-jobs:
    - ago: 18d
      author: jorun
      message: Send reminders
      version: v33.1.0
      deployed: 17d
      files:
        jobs/templates.py: |
          REMINDER = 'Follow up'
    - ago: 117m
      author: anwen
      message: Reword reminders
      pull_request: 2850
      version: v33.1.1
      deployed: 62m
      files:
        jobs/templates.py: |
          REMINDER = 'Time to follow up'
monitors:
  - title: Automations are more than 30 minutes late
    service: crm-jobs
    family: other
    threshold: 1800
    fired: 15m
    metric: celery.oldest_task_seconds
expected:
  cause: brightmoor-realty's 2.9 million row import occupies all crm-jobs workers.
  service: crm-jobs
  mentions: [[brightmoor-realty, brightmoor]]
  innocent: [v33.1.1]
