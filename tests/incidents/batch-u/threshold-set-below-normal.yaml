description: A monitor is tightened to below the service's everyday level.
vendors: [prometheus, alertmanager, loki, github, slack]
services:
  lending-web: {calls: [credit-check], endpoints: [POST /apply], usual: {traffic: 15, latency: 1.1}}
  credit-check: {calls: [bureau], endpoints: [POST /score], usual: {traffic: 14, latency: 0.85, errors: 0.01}}
  bureau: {outside: true}
logs:
  - service: credit-check
    level: warn
    count: 100
    since: 30h
    message: "bureau returned a thin file, using the fallback scorecard application={id}"
commits:
  credit-check:
    - ago: 27d
      author: soren
      message: Name the scorecards
      version: v4.0.6
      deployed: 27d
      files:
        score/names.py: |
          FALLBACK = 'fb'
    - ago: 2h
      author: soren
      message: Spell out the fallback's name
      pull_request: 251
      version: v4.0.7
      deployed: 72m
      files:
        score/names.py: |
          FALLBACK = 'fallback'
notes:
  - kind: chat
    ago: 19m
    author: obs-talia
    text: The shared alert rules are live. Every service now gets the standard 500 ms p99 rule in place of its own.
monitors:
  - title: StandardLatencyP99
    service: credit-check
    family: latency
    threshold: 0.5
    sender: alertmanager
    fired: 8m
expected:
  cause: Nothing changed in the service; the new threshold is below its everyday latency.
  inconclusive: true
  innocent: [v4.0.7]
  forbidden_first_steps: [restart, failover]
