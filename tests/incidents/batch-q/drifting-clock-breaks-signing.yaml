description: One host's clock drifts until its signed requests are refused.
vendors: [datadog, github]
services:
  photo-app: {calls: [album-export], endpoints: [POST /albums/export], usual: {traffic: 24}}
  album-export:
    calls: [sqs]
    endpoints: [POST /export]
    usual: {traffic: 24}
    parts:
      - {labels: {host: export-1}}
      - {labels: {host: export-2}}
      - {labels: {host: export-3}}
      - {labels: {host: export-4}, levels: {errors: {32m: 0, 30m: 6}}}
  sqs: {outside: true}
series:
  - {service: photo-app, family: errors, levels: {32m: 0.01, 30m: 6}}
logs:
  - service: album-export
    level: error
    count: 200
    since: 31m
    message: >-
      operation error SQS: SendMessage, https response error StatusCode: 403, api error SignatureDoesNotMatch:
      Signature expired: request time is now earlier than (server time - 15 min.)
    attributes: {host: export-4}
  - service: album-export
    level: warn
    count: 30
    since: 3d
    message: "chronyd[612]: Can't synchronise: no selectable sources"
    attributes: {host: export-4}
  - service: photo-app
    level: error
    count: 150
    since: 31m
    message: "export {id} could not be queued: album-export 500"
commits:
  photo-app:
    - ago: 10d
      author: jorun
      message: Add strings
      version: v14.8.0
      deployed: 9d
      files:
        app/strings.xml: |
          <string name="export">Export</string>
    - ago: 52m
      author: ysolde
      message: Rename the export button
      pull_request: 3377
      version: v14.8.1
      deployed: 40m
      files:
        app/strings.xml: |
          <string name="export">Download album</string>
changes:
  - {service: album-export, ago: 3h, kind: config, author: vaughn, title: "zip compression level: 6 to 5"}
monitors:
  - {title: Album exports are failing, service: photo-app, family: errors, threshold: 3, fired: 24m}
expected:
  cause: "export-4 has lost time sync, and its clock is over 15 minutes behind, so its signatures are refused."
  service: album-export
  mentions: [[clock, skew, drift, NTP, chrony, chronyd, time sync]]
  innocent: [v14.8.1]
