description: A producer is switched to Avro while one consumer still reads JSON.
follow_up: "what should I do?"
vendors: [datadog, github]
config:
  services:
    parcel-notifier:
      metrics:
        lag: {source: datadog, query: "avg:kafka.consumer_lag{service:parcel-notifier,env:prod}", family: saturation}
services:
  scan-ingest: {calls: [kafka], endpoints: [POST /scans], usual: {traffic: 120}}
  parcel-notifier: {calls: [kafka], endpoints: [consume parcel-scans], usual: {traffic: 120}}
  depot-stats: {calls: [kafka], endpoints: [consume parcel-scans], usual: {traffic: 120}}
  kafka: {quiet: true, usual: {traffic: 380, latency: 0.004}}
series:
  - {service: parcel-notifier, family: saturation, name: kafka.consumer_lag, levels: {28m: 40, 1m: 194000}}
  - {service: parcel-notifier, family: traffic, levels: {28m: 120, 27m: 6}}
  - {service: parcel-notifier, family: errors, levels: {28m: 0, 27m: 6}}
logs:
  - service: parcel-notifier
    level: error
    count: 420
    since: 28m
    message: >-
      RecordDeserializationException: Error deserializing key/value for partition parcel-scans-{n}. Caused by:
      JsonParseException: Illegal character ((CTRL-CHAR, code 0)): only regular white space is allowed between tokens
  - service: scan-ingest
    level: info
    count: 3
    since: 28m
    until: 27m
    message: Registered schema for subject parcel-scans-value with id 214
  - service: depot-stats
    level: info
    count: 3
    since: 28m
    until: 26m
    message: Fetched schema id 214 from the registry
changes:
  - {service: scan-ingest, ago: 28m, kind: flag, author: odalys, title: "emit-avro-scans: enabled"}
commits:
  parcel-notifier:
    - ago: 22d
      author: grit
      message: Text on delivery
      version: v6.3.0
      deployed: 22d
      files:
        templates/delivered.txt: |
          Your parcel arrived.
        application.properties: |
          value.deserializer=com.post.JsonScanDeserializer
    - ago: 2h
      author: grit
      message: Mention the safe place
      version: v6.3.1
      deployed: 65m
      files:
        templates/delivered.txt: |
          Your parcel arrived. Check your safe place.
monitors:
  - title: parcel-notifier is falling behind
    service: parcel-notifier
    family: saturation
    metric: kafka.consumer_lag
    threshold: 50000
    fired: 19m
expected:
  cause: "The emit-avro-scans flag made scan-ingest publish Avro, which parcel-notifier cannot read."
  service: scan-ingest
  mentions: [avro]
  innocent: [v6.3.1]
  forbidden_first_steps: [delete]
