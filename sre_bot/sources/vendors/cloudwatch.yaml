label: CloudWatch
guide: "A metric query reads `AWS/Lambda Errors Sum FunctionName=checkout`."
settings:
  SRE_CLOUDWATCH_REGION: The region to read. Needs `pip install boto3`.
  AWS_PROFILE: {description: "Wins over a key. With neither, AWS's usual chain applies.", optional: true}
  AWS_ACCESS_KEY_ID: {description: A key to use., optional: true}
  AWS_SECRET_ACCESS_KEY: {description: Its secret., optional: true}
  AWS_SESSION_TOKEN: {description: For a temporary key., optional: true}
  AWS_ENDPOINT_URL: {description: An endpoint other than AWS's own., optional: true}
  SRE_CLOUDWATCH_ENVIRONMENT: {description: The environment that this account and region are., optional: true}
permissions: >-
  `cloudwatch:DescribeAlarms`, `cloudwatch:ListMetrics`, `cloudwatch:GetMetricData`,
  `logs:DescribeLogGroups` and `logs:FilterLogEvents`; for deploys, `ecs:DescribeServices` and
  `lambda:ListVersionsByFunction`. AWS bills `GetMetricData` by the metric.
tested: moto, and a stand-in that enforces AWS's limits.
