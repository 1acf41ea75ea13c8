description: A monitor copied from a fast service fires on one that has always been slow.
follow_up: "what should I do?"
vendors: [datadog, github]
services:
  studio: {calls: [transcriber], endpoints: [POST /clips], usual: {traffic: 11, latency: 2.9}}
  transcriber: {calls: [clip-store], endpoints: [POST /transcribe], usual: {traffic: 9, latency: 2.6, cpu: 3.2}}
  clip-store: {quiet: true, usual: {traffic: 20, latency: 0.03}}
logs:
  - service: transcriber
    level: warn
    count: 80
    since: 12h
    message: "UserWarning: FP16 is not supported on CPU; using FP32 instead"
notes:
  - kind: chat
    ago: 19m
    author: benedek
    text: Applying the standard monitor pack to the eight services that had no latency alert.
commits:
  transcriber:
    - ago: 20d
      author: aiko
      message: List languages
      version: v0.8.0
      deployed: 20d
      files:
        languages.txt: |
          en
          de
    - ago: 6h
      author: aiko
      message: Sort the languages
      version: v0.8.1
      deployed: 5h
      files:
        languages.txt: |
          de
          en
monitors:
  - {title: "[standard pack] transcriber p99 over 1s", service: transcriber, family: latency, threshold: 1, fired: 8m}
expected:
  cause: The monitor is new and its threshold is below transcriber's ordinary latency.
  inconclusive: true
