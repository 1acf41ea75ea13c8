description: A customer's export decrypts row by row and uses up the account's key-service rate.
vendors: [datadog, gitlab]
services:
  care-portal: {calls: [charts, schedule], endpoints: [GET /patient], usual: {traffic: 90, latency: 0.3}}
  charts: {calls: [records], endpoints: [GET /chart], usual: {traffic: 70, latency: 0.22}}
  records: {calls: [kms, records-db], endpoints: [GET /record], usual: {traffic: 140, latency: 0.06}}
  messaging: {calls: [kms], endpoints: [POST /message], usual: {traffic: 25, latency: 0.07}}
  bulk-export: {calls: [kms, records-db], endpoints: [POST /export], usual: {traffic: 0.1, latency: 2, cpu: 0.1}}
  schedule: {endpoints: [GET /day], usual: {traffic: 40, latency: 0.05}}
  kms: {quiet: true, usual: {traffic: 400, latency: 0.01}}
  records-db: {quiet: true, usual: {traffic: 500, latency: 0.004}}
series:
  - {service: kms, family: traffic, levels: {24m: 400, 22m: 10000}}
  - {service: kms, family: errors, levels: {23m: 0, 21m: 3400}}
  - {service: bulk-export, family: cpu, levels: {24m: 0.1, 22m: 11}}
  - {service: records-db, family: traffic, levels: {24m: 500, 22m: 560}}
  - {service: records, family: errors, levels: {23m: 0.02, 21m: 22}}
  - {service: messaging, family: errors, levels: {23m: 0, 21m: 4}}
  - {service: charts, family: errors, levels: {23m: 0.02, 21m: 19}}
  - {service: care-portal, family: errors, levels: {23m: 0.03, 21m: 19}}
logs:
  - service: records
    level: error
    count: 280
    since: 22m
    message: "KmsException: ThrottlingException: Rate exceeded (Service: Kms, Status Code: 400)"
  - service: messaging
    level: error
    count: 70
    since: 22m
    message: >-
      ThrottlingException: You have exceeded the rate at which you may call KMS. Reduce the frequency of your calls.
  - service: bulk-export
    level: info
    count: 1
    since: 24m
    until: 23m
    message: "export accepted org=northfield-trust records=38000000 shards=128"
spans:
  - service: bulk-export
    count: 30
    since: 23m
    resource: export page
    seconds: 0.62
    attributes: {org: northfield-trust}
    children:
      - {service: records-db, resource: SELECT page, seconds: 0.02}
      - {service: kms, resource: Decrypt, seconds: 0.01, repeat: 50}
commits:
  charts:
    - ago: 17d
      author: marit
      message: Release v17.8.0
      version: v17.8.0
      deployed: 17d
      files:
        Chart.cs: |
          var order = new[] { "meds", "allergies" };
    - ago: 123m
      author: aoife
      message: Put allergies first
      pull_request: 2719
      version: v17.8.1
      deployed: 40m
      files:
        Chart.cs: |
          var order = new[] { "allergies", "meds" };
changes:
  - {service: records, ago: 29m, kind: config, author: benedikt, title: "log retention: 30 to 90 days"}
monitors:
  - {title: Patient charts fail to load, service: care-portal, family: errors, threshold: 8, fired: 16m}
expected:
  cause: An export for northfield-trust calls Decrypt for each record and uses up the shared KMS rate.
  service: bulk-export
  mentions: [[kms, decrypt]]
  innocent: [v17.8.1]
