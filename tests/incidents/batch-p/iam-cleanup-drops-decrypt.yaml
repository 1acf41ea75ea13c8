description: A least-privilege clean-up takes away a permission that a worker needs.
vendors: [datadog, sentry, github]
services:
  payslip-web: {calls: [payslip-render], endpoints: ["GET /payslips/:id"], usual: {traffic: 20}}
  payslip-render: {calls: [s3, kms], endpoints: [POST /render], usual: {traffic: 18}}
  s3: {outside: true}
  kms: {outside: true}
series:
  - {service: payslip-render, family: errors, levels: {23m: 0, 21m: 17}}
  - {service: payslip-web, family: errors, levels: {23m: 0.01, 21m: 17}}
logs:
  - service: payslip-web
    level: error
    count: 190
    since: 22m
    message: "Bad Gateway: /payslips/{id} (payslip-render answered 500)"
errors:
  - service: payslip-render
    type: ClientError
    message: >-
      An error occurred (AccessDenied) when calling the GetObject operation: User:
      arn:aws:sts::111122223333:assumed-role/doc-workers/render is not authorized to perform: kms:Decrypt because no
      identity-based policy allows the kms:Decrypt action
    endpoint: POST /render
    users: 780
    frames:
      - {path: render/source.py, line: 22, function: fetch}
      - {path: botocore/client.py, line: 1023, function: _make_api_call, in_app: false}
    bursts: [{count: 380, since: 22m}]
commits:
  payslip-render:
    - ago: 9d
      author: ansa
      message: Pin requirements
      version: 2.5.7
      deployed: 8d
      files:
        requirements.txt: |
          boto3==1.35.20
          weasyprint==62.2
    - ago: 4h
      author: deps-bot
      message: Bump weasyprint to 62.3
      pull_request: 266
      version: 2.5.8
      deployed: 3h
      files:
        requirements.txt: |
          boto3==1.35.20
          weasyprint==62.3
changes:
  - service: payslip-render
    ago: 24m
    kind: config
    author: ci-terraform
    title: "terraform apply run-7741: aws_iam_role_policy.doc_workers updated in place (actions 14 to 5)"
notes:
  - kind: chat
    ago: 2h
    author: sunniva
    text: "Working through the audit's list of over-broad roles today, one plan at a time."
monitors:
  - {title: Payslip downloads are failing, service: payslip-web, family: errors, threshold: 2, fired: 16m}
expected:
  cause: "Terraform run-7741 removed kms:Decrypt from the role that payslip-render uses."
  service: payslip-render
  mentions: [["kms:Decrypt", IAM, run-7741, doc_workers, role policy]]
  innocent: [2.5.8]
