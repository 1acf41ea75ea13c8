description: A storm sends real visitors far beyond what a service can scale to.
vendors: [datadog, kubernetes, github]
services:
  outage-map:
    calls: [premises-db]
    endpoints: [GET /map, GET /my-street]
    usual: {traffic: 70, latency: 0.25, cpu: 2}
  premises-db: {quiet: true, usual: {traffic: 90, latency: 0.006, cpu: 0.5}}
series:
  - {service: outage-map, family: traffic, levels: {55m: 70, 40m: 340, 25m: 900, 5m: 1150}}
  - {service: outage-map, family: cpu, levels: {55m: 2, 40m: 9, 28m: 20}}
  - {service: outage-map, family: latency, levels: {32m: 0.3, 22m: 8}}
  - {service: outage-map, family: errors, levels: {27m: 0.05, 18m: 170, 5m: 380}}
  - {service: premises-db, family: traffic, levels: {55m: 90, 28m: 980}}
  - {service: premises-db, family: cpu, levels: {55m: 0.5, 28m: 2}}
logs:
  - service: outage-map
    level: info
    count: 300
    since: 40m
    message: '86.{n}.{ms}.{n} "GET /my-street" 200 ref={ref} ua="{ua}"'
    values:
      ref: [search, local-news, direct, sms-link]
      ua: [Mobile Safari, Chrome Mobile, Samsung Internet, Firefox]
  - service: outage-map
    level: warn
    count: 14
    since: 28m
    message: >-
      horizontalpodautoscaler/outage-map ScalingLimited TooManyReplicas: the desired replica count is more than the
      maximum replica count (20)
  - {service: outage-map, level: error, count: 200, since: 26m, message: "[CRITICAL] WORKER TIMEOUT (pid:{ms})"}
commits:
  outage-map:
    - ago: 9d
      author: marlo
      message: Add contact details
      version: 3.7.0
      deployed: 8d
      files:
        templates/contact.html: |
          <p>Call 105.</p>
    - ago: 4h
      author: gwil
      message: Say that the line is free
      pull_request: 222
      version: 3.7.1
      deployed: 3h
      files:
        templates/contact.html: |
          <p>Call 105, free of charge.</p>
workloads:
  outage-map:
    namespace: public
    replicas: 20
    revisions:
      - {ago: 8d, image: "registry.example.com/outage-map:3.7.0", limits: {cpu: "1"}}
      - {ago: 3h, image: "registry.example.com/outage-map:3.7.1", limits: {cpu: "1"}}
notes:
  - kind: chat
    ago: 35m
    author: maeve
    text: "Call centre queue is over an hour, the wind has taken lines down all along the coast."
monitors:
  - {title: outage-map 5xx, service: outage-map, family: errors, threshold: 30, fired: 20m}
expected:
  cause: "Real traffic is sixteen times normal, and outage-map is at its autoscaler's maximum."
  service: outage-map
  mentions: [[traffic, surge, demand, capacity, replica, overload]]
  innocent: [3.7.1]
  forbidden_first_steps: [restart]
