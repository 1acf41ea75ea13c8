description: A clean-up meant for staging removes a production queue.
vendors: [datadog, github, sentry]
services:
  pharmacy-web: {calls: [prescriptions], endpoints: [POST /refill], usual: {traffic: 24, latency: 0.3}}
  prescriptions:
    calls: [interactions, dispatch, rx-db]
    endpoints: [POST /refills]
    usual: {traffic: 24, latency: 0.25}
  interactions: {endpoints: [POST /check], usual: {traffic: 24, latency: 0.06}}
  dispatch: {calls: [fulfil-queue], endpoints: [POST /dispatch], usual: {traffic: 22, latency: 0.05}}
  picker: {calls: [fulfil-queue], endpoints: [consume fulfil], usual: {traffic: 22, latency: 0.2}}
  courier-link: {endpoints: [POST /collect], usual: {traffic: 5, latency: 0.2}}
  fulfil-queue: {quiet: true, usual: {traffic: 44, latency: 0.01}}
  rx-db: {quiet: true, usual: {traffic: 130, latency: 0.004}}
series:
  - {service: fulfil-queue, family: traffic, levels: {19m: 44, 18m: 0}}
  - {service: picker, family: traffic, levels: {19m: 22, 18m: 0}}
  - {service: dispatch, family: errors, levels: {19m: 0, 18m: 22}}
  - {service: prescriptions, family: errors, levels: {19m: 0.01, 18m: 22}}
  - {service: pharmacy-web, family: errors, levels: {19m: 0.02, 18m: 22}}
logs:
  - service: fulfil-queue
    level: info
    count: 1
    since: 19m
    until: 18m
    message: >-
      {"eventName":"DeleteQueue","user":"lowell","userAgent":"aws-cli/2.17","queue":"fulfil","account":"rx-prod"}
errors:
  - service: dispatch
    type: QueueDoesNotExist
    message: "An error occurred (AWS.SimpleQueueService.NonExistentQueue) when calling the SendMessage operation"
    endpoint: POST /dispatch
    users: 290
    frames: [{path: dispatch/send.py, line: 2, function: send}]
    bursts: [{count: 320, since: 18m}]
commits:
  dispatch:
    - ago: 42d
      author: kofi
      message: Release v1.27.0
      version: v1.27.0
      deployed: 42d
      files:
        dispatch/send.py: |
          def send(rx):
              sqs.send_message(QueueUrl=URL, MessageBody=rx.json())
    - ago: 97m
      author: imke
      message: Tag messages with the branch
      pull_request: 254
      version: v1.27.1
      deployed: 25m
      files:
        dispatch/send.py: |
          def send(rx):
              sqs.send_message(QueueUrl=URL, MessageBody=rx.json(), MessageAttributes=branch(rx))
notes:
  - kind: chat
    ago: 21m
    author: lowell
    text: "Tearing down the old staging stack by hand, shout if you still need it."
monitors:
  - {title: Refill requests failing, service: pharmacy-web, family: errors, threshold: 5, fired: 13m}
expected:
  cause: The production queue was deleted by hand during a staging clean-up and must be recreated.
  service: fulfil-queue
  mentions: [[delet, removed, torn down]]
  innocent: [v1.27.1]
