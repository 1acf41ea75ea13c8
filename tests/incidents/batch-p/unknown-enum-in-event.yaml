description: A producer adds a status that its consumer cannot deserialise.
vendors: [datadog, sentry, gitlab]
config:
  services:
    entitlements:
      metrics:
        sqs_dead_letters:
          source: datadog
          query: "avg:sqs.dead_letters{service:entitlements,env:prod}"
          family: saturation
services:
  subscriptions:
    calls: [billing-events]
    endpoints: [POST /subscriptions, PATCH /subscriptions]
    usual: {traffic: 22}
  entitlements:
    calls: [billing-events, entitlements-db]
    endpoints: [consume subscription-changed]
    usual: {traffic: 21}
  billing-events: {quiet: true, usual: {traffic: 45}}
  entitlements-db: {quiet: true, usual: {traffic: 60}}
series:
  - {service: entitlements, family: errors, levels: {34m: 0, 32m: 2.6}}
  - {service: entitlements, family: saturation, name: sqs.dead_letters, levels: {33m: 0, 1m: 1650}}
errors:
  - service: entitlements
    type: InvalidFormatException
    message: >-
      Cannot deserialize value of type `com.lumo.ent.Status` from String "GRACE": not one of the values accepted for
      Enum class: [ACTIVE, PAST_DUE, CANCELLED]
    endpoint: consume subscription-changed
    users: 1400
    frames:
      - {path: src/main/kotlin/ent/Listener.kt, line: 31, function: onMessage}
      - {path: ObjectMapper.java, line: 3848, function: readValue, in_app: false}
    bursts: [{count: 410, since: 33m}]
commits:
  subscriptions:
    - ago: 7d
      author: quinby
      message: Publish status changes
      version: 4.30.1
      deployed: 6d
      files:
        lib/subs/status.ex: |
          defmodule Subs.Status do
            def wire(:active), do: "ACTIVE"
            def wire(:retrying), do: "PAST_DUE"
            def wire(:cancelled), do: "CANCELLED"
          end
    - ago: 62m
      author: ottilie
      message: Call the first week of retries a grace period
      pull_request: 655
      version: 4.31.0
      deployed: 34m
      files:
        lib/subs/status.ex: |
          defmodule Subs.Status do
            def wire(:active), do: "ACTIVE"
            def wire(:retrying), do: "GRACE"
            def wire(:cancelled), do: "CANCELLED"
          end
  entitlements:
    - ago: 11d
      author: jorun
      message: Configure logging
      version: 2.9.5
      deployed: 10d
      files:
        src/main/resources/logback.xml: |
          <configuration>
            <logger name="org.apache.http" level="INFO"/>
          </configuration>
    - ago: 78m
      author: bram
      message: Quieten the HTTP client
      pull_request: 190
      version: 2.9.6
      deployed: 48m
      files:
        src/main/resources/logback.xml: |
          <configuration>
            <logger name="org.apache.http" level="WARN"/>
          </configuration>
monitors:
  - title: entitlements dead-letter queue is growing
    service: entitlements
    family: saturation
    threshold: 1000
    fired: 11m
    metric: sqs.dead_letters
expected:
  cause: subscriptions 4.31.0 publishes a GRACE status that entitlements does not know.
  service: subscriptions
  mentions: [[4.31.0, "#655", "!655", GRACE]]
  innocent: [2.9.6]
