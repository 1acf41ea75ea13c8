description: A least-privilege clean-up takes away a permission that was in use.
vendors: [datadog, sentry, github]
services:
  clinic-app: {calls: [lab-results, appointments], endpoints: [GET /results, GET /diary], usual: {traffic: 52}}
  lab-results: {calls: [aws-s3], endpoints: [GET /reports/file, GET /reports], usual: {traffic: 24}}
  appointments: {endpoints: [GET /slots], usual: {traffic: 28}}
  aws-s3: {outside: true}
series:
  - {service: lab-results, family: errors, levels: {19m: 0.01, 17m: 10}}
  - {service: clinic-app, family: errors, levels: {19m: 0.03, 17m: 10}}
errors:
  - service: lab-results
    type: botocore.exceptions.ClientError
    message: >-
      An error occurred (AccessDenied) when calling the GetObject operation: User: assumed-role/lab-results-task is
      not authorized to perform: kms:Decrypt because no identity-based policy allows the kms:Decrypt action
    endpoint: GET /reports/file
    users: 150
    frames: [{path: /srv/results/files.py, line: 2, function: fetch}]
    bursts: [{count: 310, since: 18m}]
changes:
  - service: lab-results
    ago: 20m
    kind: config
    author: atlantis
    title: "aws_iam_role_policy.lab_results_task: wildcards replaced by s3:GetObject, s3:ListBucket"
commits:
  lab-results:
    - ago: 33d
      author: theo
      message: Serve report files
      version: v2.8.0
      deployed: 33d
      files:
        results/files.py: |
          def fetch(key):
              return s3.get_object(Bucket=BUCKET, Key=key)['Body']
        requirements.txt: |
          boto3==1.35.20
    - ago: 8h
      author: renovate
      message: Update boto3 to 1.35.24
      pull_request: 344
      version: v2.8.1
      deployed: 6h
      files:
        requirements.txt: |
          boto3==1.35.24
monitors:
  - {title: clinic-app error rate, service: clinic-app, family: errors, threshold: 3, fired: 11m}
expected:
  cause: "The narrowed IAM policy of lab-results no longer allows kms:Decrypt, so reports cannot be read."
  service: lab-results
  mentions: [[IAM, policy, permission, "kms:Decrypt"]]
  innocent: [v2.8.1]
