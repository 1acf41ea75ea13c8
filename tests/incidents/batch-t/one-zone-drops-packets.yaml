description: "One availability zone's network degrades, and a third of every service suffers."
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, github]
services:
  ride-api:
    calls: [matching, surge]
    endpoints: [POST /rides]
    usual: {traffic: 210, latency: 0.2}
    parts:
      - {labels: {zone: eu-west-1a}}
      - {labels: {zone: eu-west-1b}}
      - {labels: {zone: eu-west-1c}, levels: {errors: {14m: 0.03, 12m: 41}, latency: {14m: 0.2, 12m: 5}}}
  matching:
    endpoints: [POST /match]
    usual: {traffic: 190, latency: 0.09}
    parts:
      - {labels: {zone: eu-west-1a}}
      - {labels: {zone: eu-west-1b}}
      - {labels: {zone: eu-west-1c}, levels: {errors: {14m: 0.02, 12m: 22}, latency: {14m: 0.09, 12m: 3}}}
  surge:
    endpoints: [GET /multiplier]
    usual: {traffic: 200, latency: 0.02}
    parts:
      - {labels: {zone: eu-west-1a}}
      - {labels: {zone: eu-west-1b}}
      - {labels: {zone: eu-west-1c}, levels: {errors: {14m: 0.02, 12m: 18}}}
  driver-payouts:
    endpoints: [POST /payouts]
    usual: {traffic: 15}
    parts:
      - {labels: {zone: eu-west-1a}}
      - {labels: {zone: eu-west-1b}}
      - {labels: {zone: eu-west-1c}, levels: {errors: {14m: 0, 12m: 2.4}}}
logs:
  - service: ride-api
    level: error
    count: 220
    since: 13m
    message: "14 UNAVAILABLE: read ETIMEDOUT"
    attributes: {zone: eu-west-1c}
  - service: matching
    level: error
    count: 130
    since: 13m
    message: "read tcp 10.30.{n}.14:4{ms}->10.30.9.5:6379: i/o timeout"
    attributes: {zone: eu-west-1c}
  - service: driver-payouts
    level: error
    count: 40
    since: 13m
    message: "java.net.SocketTimeoutException: Connect timed out"
    attributes: {zone: eu-west-1c}
commits:
  matching:
    - ago: 8d
      author: soren
      message: Name vehicle classes
      version: v27.3.0
      deployed: 8d
      files:
        classes.go: |
          var names = []string{"Standard", "XL"}
    - ago: 90m
      author: soren
      message: Call XL Large
      version: v27.3.1
      deployed: 39m
      files:
        classes.go: |
          var names = []string{"Standard", "Large"}
monitors:
  - {title: RideRequestsFailing, service: ride-api, family: errors, threshold: 12, fired: 8m, sender: alertmanager}
expected:
  cause: The network in eu-west-1c is degraded; the other zones are healthy.
  mentions: [[eu-west-1c, zone 1c]]
  innocent: [v27.3.1]
