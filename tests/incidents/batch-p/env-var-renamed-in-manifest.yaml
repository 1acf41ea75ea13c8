description: A manifest tidy-up drops a variable that is read only on upload.
vendors: [datadog, kubernetes, github, sentry]
services:
  expenses-bff: {calls: [receipt-store], endpoints: [POST /expenses, GET /expenses], usual: {traffic: 38}}
  receipt-store: {calls: [s3], endpoints: [PUT /receipts, GET /receipts/meta], usual: {traffic: 26}}
  s3: {outside: true}
series:
  - {service: receipt-store, family: errors, levels: {15m: 0, 13m: 8}}
  - {service: expenses-bff, family: errors, levels: {15m: 0.02, 13m: 8}}
logs:
  - service: expenses-bff
    level: error
    count: 180
    since: 14m
    message: >-
      {"level":50,"reqId":"{id}","msg":"AxiosError: Request failed with status code
      500","url":"http://receipt-store/receipts"}
errors:
  - service: receipt-store
    type: Error
    message: "No value provided for input HTTP label: Bucket."
    endpoint: PUT /receipts
    users: 410
    frames:
      - {path: src/upload.js, line: 3, function: putReceipt}
      - path: "node_modules/@smithy/smithy-client/dist-cjs/index.js"
        line: 388
        function: resolvedPath
        in_app: false
    bursts: [{count: 300, since: 14m}]
commits:
  receipt-store:
    - ago: 12d
      author: pell
      message: Upload with the v3 SDK
      version: 1.27.3
      deployed: 11d
      files:
        src/upload.js: |
          export async function putReceipt(key, body) {
            const Bucket = process.env.RECEIPTS_BUCKET;
            return s3.send(new PutObjectCommand({ Bucket, Key: key, Body: body }));
          }
  expenses-bff:
    - ago: 16d
      author: jorun
      message: Claim mileage
      version: 7.4.0
      deployed: 15d
      files:
        src/mileage.js: |
          export const PENCE_PER_MILE = 45;
    - ago: 90m
      author: kesi
      message: Update the mileage rate
      pull_request: 902
      version: 7.4.1
      deployed: 25m
      files:
        src/mileage.js: |
          export const PENCE_PER_MILE = 48;
workloads:
  receipt-store:
    namespace: finance
    replicas: 3
    revisions:
      - ago: 11d
        image: "registry.example.com/receipt-store:1.27.3"
        env: {AWS_REGION: eu-west-1, RECEIPTS_BUCKET: receipts-prod, LOG_LEVEL: info}
      - ago: 15m
        image: "registry.example.com/receipt-store:1.27.3"
        env: {AWS_REGION: eu-west-1, S3_BUCKET: receipts-prod, LOG_LEVEL: info}
monitors:
  - {title: expenses-bff 5xx, service: expenses-bff, family: errors, threshold: 3, fired: 8m}
expected:
  cause: "receipt-store's new revision sets S3_BUCKET, but the code reads RECEIPTS_BUCKET."
  service: receipt-store
  mentions: [[RECEIPTS_BUCKET, S3_BUCKET, env var, environment variable]]
  innocent: [7.4.1]
