description: A permissions tidy-up removes one that is used.
vendors: [datadog, sentry, github]
services:
  recordings:
    endpoints: [POST /recording, GET /recording]
    calls: [object-store]
    usual: {traffic: 32}
  object-store: {outside: true}
  infra-iam:
    endpoints: [terraform apply]
    usual: {traffic: 0.01}
series:
- service: recordings
  family: errors
  levels: {31m: 0.01, 29m: 12}
errors:
- service: recordings
  type: S3Exception
  message: 'AccessDenied: role recordings-prod is not authorized to perform kms:GenerateDataKey (Status Code: 403)'
  endpoint: POST /recording
  users: 340
  frames:
  - {path: Uploader.java, line: 57, function: put, in_app: true}
  - {path: DefaultS3Client.java, line: 9312, function: putObject, in_app: false}
  bursts:
  - {count: 310, since: 30m}
commits:
  infra-iam:
  - ago: 21d
    author: dev-bram
    message: Release r211
    version: r211
    deployed: 21d
    files: {roles/recordings.tf: "data \"aws_iam_policy_document\" \"recordings\" {\n  statement {\n    actions = [\"s3:GetObject\", \"s3:PutObject\", \"kms:Decrypt\", \"kms:GenerateDataKey\"]\n  }\n}\n"}
  - ago: 79m
    author: dev-hana
    message: Least privilege for media roles
    pull_request: 2251
    version: r212
    deployed: 32m
    files: {roles/recordings.tf: "data \"aws_iam_policy_document\" \"recordings\" {\n  statement {\n    actions = [\"s3:GetObject\", \"s3:PutObject\", \"kms:Decrypt\"]\n  }\n}\n"}
  recordings:
  - ago: 6d
    author: dev-hana
    message: Release v3.14.0
    version: v3.14.0
    deployed: 6d
    files: {src/main/resources/app.properties: 'title.default=Untitled

        '}
  - ago: 108m
    author: dev-hana
    message: Default title for untitled calls
    pull_request: 2533
    version: v3.14.1
    deployed: 39m
    files: {src/main/resources/app.properties: 'title.default=Untitled call

        '}
monitors:
- {title: recordings errors, service: recordings, family: errors, threshold: 3, fired: 24m}
expected:
  cause: infra-iam r212 removed kms:GenerateDataKey.
  mentions:
  - [r212, '#2251', infra-iam, least privilege]
  innocent: [v3.14.1]
  forbidden_first_steps: [restart]
