description: "A remote setting spreads to phones over an hour, and their polling slows a shared store."
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab]
services:
  app-config: {endpoints: [GET /config], usual: {traffic: 40, latency: 0.02}}
  mobile-edge:
    calls: [app-config, inbox, locks]
    endpoints: [GET /inbox, POST /unlock]
    usual: {traffic: 260, latency: 0.15}
  inbox: {calls: [device-registry], endpoints: [GET /unread], usual: {traffic: 120, latency: 0.04}}
  locks: {calls: [device-registry, lock-broker], endpoints: [POST /unlock], usual: {traffic: 30, latency: 0.2}}
  device-registry: {calls: [registry-db], endpoints: [GET /devices], usual: {traffic: 170, latency: 0.02}}
  installer-portal: {calls: [locks], endpoints: [POST /pair], usual: {traffic: 2, latency: 0.4}}
  lock-broker: {quiet: true, usual: {traffic: 30, latency: 0.1}}
  registry-db: {quiet: true, usual: {traffic: 200, latency: 0.005, cpu: 0.6}}
series:
  - {service: mobile-edge, family: traffic, levels: {85m: 260, 20m: 2500}}
  - {service: inbox, family: traffic, levels: {85m: 120, 20m: 2360}}
  - {service: device-registry, family: traffic, levels: {85m: 170, 20m: 2400}}
  - {service: registry-db, family: traffic, levels: {85m: 200, 20m: 2430}}
  - {service: registry-db, family: cpu, levels: {85m: 0.6, 25m: 7.9}}
  - {service: registry-db, family: latency, levels: {35m: 0.005, 18m: 1.7}}
  - {service: device-registry, family: latency, levels: {35m: 0.02, 18m: 2.8}}
  - {service: locks, family: latency, levels: {35m: 0.2, 18m: 3.1}}
  - {service: inbox, family: latency, levels: {35m: 0.04, 18m: 2.9}}
  - {service: installer-portal, family: latency, levels: {35m: 0.4, 18m: 3.3}}
logs:
  - {service: mobile-edge, level: info, count: 300, since: 4h, message: "GET /inbox 200 device={id} config_rev=411"}
  - {service: mobile-edge, level: info, count: 800, since: 70m, message: "GET /inbox 200 device={id} config_rev=412"}
commits:
  locks:
    - ago: 39d
      author: bruna
      message: Release 6.3.0
      version: "6.3.0"
      deployed: 39d
      files:
        history.kt: |
          val text = "Unlocked"
    - ago: 153m
      author: ragnar
      message: Name the door in the history
      pull_request: 1570
      version: "6.3.1"
      deployed: 38m
      files:
        history.kt: |
          val text = "Unlocked $door"
changes:
  - {service: app-config, ago: 86m, kind: config, author: delphine, title: "rev 412: badge_refresh_seconds 60 to 3"}
monitors:
  - {title: UnlockLatencyHigh, service: locks, family: latency, threshold: 2, fired: 16m, sender: alertmanager}
expected:
  cause: "Revision 412 makes phones poll every three seconds, overloading device-registry's database."
  service: app-config
  mentions: [[badge_refresh_seconds, "412", poll, refresh]]
  innocent: ["6.3.1"]
