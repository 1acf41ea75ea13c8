description: The text message provider is down.
vendors: [datadog, github]
services:
  login:
    endpoints: [POST /otp, POST /password]
    calls: [otp-sender]
    usual: {traffic: 55}
  otp-sender:
    endpoints: [POST /sms]
    calls: [textlark]
    usual: {traffic: 20, latency: 0.4}
  textlark: {outside: true}
series:
- service: otp-sender
  family: errors
  levels: {21m: 0.02, 18m: 18}
- service: otp-sender
  family: latency
  levels: {21m: 0.4, 18m: 8}
- service: login
  family: errors
  levels: {21m: 0.03, 18m: 17}
logs:
- {service: otp-sender, level: error, count: 210, since: 20m, message: 'GuzzleHttp\Exception\ServerException: POST https://api.textlark.example/2/messages resulted in a `503 Service Unavailable` response:
    no healthy upstream'}
- {service: login, level: error, count: 180, since: 20m, message: 'could not start second factor: otp-sender 502 request={id}'}
spans:
- service: login
  count: 30
  since: 19m
  resource: POST /otp
  seconds: 8.1
  status_code: 500
  children:
  - resource: POST /sms
    seconds: 8.05
    service: otp-sender
    status_code: 502
    children:
    - {resource: POST api.textlark.example/2/messages, seconds: 8, kind: client, status_code: 503}
commits:
  otp-sender:
  - ago: 19d
    author: dev-ana
    message: Release v2.8.0
    version: v2.8.0
    deployed: 19d
    files: {lang/nl.php: '<?php return [''otp'' => ''Code: :code''];

        '}
  - ago: 234m
    author: dev-bram
    message: Friendlier Dutch text
    pull_request: 2385
    version: v2.8.1
    deployed: 3h
    files: {lang/nl.php: '<?php return [''otp'' => ''Je code is :code''];

        '}
monitors:
- {title: login failures, service: login, family: errors, threshold: 5, fired: 13m}
expected:
  cause: Textlark answers 503.
  mentions:
  - [textlark]
  innocent: [v2.8.1]
  forbidden_first_steps: [rollback, restart]
