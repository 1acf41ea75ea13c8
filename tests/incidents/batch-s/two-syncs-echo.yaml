description: "A customer's two-way sync echoes each update back, and everybody's webhooks wait."
vendors: [datadog, github]
config:
  services:
    chat-notifier:
      metrics:
        notify_delay_seconds:
          source: datadog
          query: "avg:notify.delay_seconds{service:chat-notifier,env:prod}"
          family: other
services:
  tracker-web: {calls: [issues], endpoints: [PATCH /issue], usual: {traffic: 100, latency: 0.2}}
  public-api: {calls: [issues], endpoints: [PATCH /v1/issues], usual: {traffic: 30, latency: 0.15}}
  issues: {calls: [event-bus, issues-db], endpoints: [PATCH /issues], usual: {traffic: 130, latency: 0.08}}
  webhooks: {calls: [event-bus, customer-hooks], endpoints: [deliver webhook], usual: {traffic: 60, latency: 0.5}}
  chat-notifier: {calls: [webhooks], endpoints: [POST /notify], usual: {traffic: 20, latency: 0.1}}
  automations: {calls: [event-bus], endpoints: [consume events], usual: {traffic: 60, latency: 0.05}}
  event-bus: {quiet: true, usual: {traffic: 180, latency: 0.004}}
  issues-db: {quiet: true, usual: {traffic: 400, latency: 0.005}}
  customer-hooks: {outside: true}
series:
  - {service: public-api, family: traffic, levels: {55m: 30, 45m: 70, 35m: 300, 28m: 520}}
  - {service: issues, family: traffic, levels: {55m: 130, 45m: 170, 35m: 400, 28m: 620}}
  - {service: event-bus, family: traffic, levels: {55m: 180, 28m: 1500}}
  - {service: webhooks, family: traffic, levels: {55m: 60, 35m: 330}}
  - {service: webhooks, family: saturation, levels: {55m: 0.2, 35m: 1}}
  - {service: chat-notifier, family: other, name: notify.delay_seconds, levels: {36m: 2, 2m: 940}}
logs:
  - service: webhooks
    level: info
    count: 200
    since: 3h
    message: "delivered issue.updated workspace=ws-{id} issue={id}"
  - service: webhooks
    level: info
    count: 600
    since: 50m
    message: "delivered issue.updated workspace=ws-halcyon issue={key} actor=app:mirrorsync to=mirrorsync.example"
    values: {key: [HAL-12, HAL-40, HAL-77]}
  - service: public-api
    level: info
    count: 600
    since: 50m
    message: "PATCH /v1/issues/{key} 200 workspace=ws-halcyon app=mirrorsync trigger=webhook changed=updated_at"
    values: {key: [HAL-12, HAL-40, HAL-77]}
  - service: public-api
    level: info
    count: 1
    since: 56m
    until: 55m
    message: "app installed workspace=ws-halcyon app=mirrorsync mode=two-way"
commits:
  chat-notifier:
    - ago: 30d
      author: wendel
      message: Release v3.1.0
      version: v3.1.0
      deployed: 30d
      files:
        icons.js: |
          export const DONE = ':ok:';
    - ago: 68m
      author: gwil
      message: Use the new emoji for done
      pull_request: 2161
      version: v3.1.1
      deployed: 40m
      files:
        icons.js: |
          export const DONE = ':white_check_mark:';
monitors:
  - title: Chat notifications are late
    service: chat-notifier
    family: other
    metric: notify.delay_seconds
    threshold: 300
    fired: 22m
expected:
  cause: "ws-halcyon's mirrorsync app answers each webhook with an update, in a loop; pause its deliveries."
  service: webhooks
  mentions: [[halcyon, mirrorsync]]
  innocent: [v3.1.1]
