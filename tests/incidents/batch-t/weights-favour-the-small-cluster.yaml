description: "A traffic split is entered the wrong way round, and a small new cluster takes most of the load."
follow_up: "what should I do?"
vendors: [datadog, github]
services:
  player-api: {calls: [licences], endpoints: [POST /play], usual: {traffic: 420, latency: 0.18}}
  licences:
    endpoints: [POST /licence]
    usual: {traffic: 400, latency: 0.07, cpu: 7}
    parts:
      - labels: {cluster: ash}
        levels:
          traffic: {15m: 380, 14m: 40}
          cpu: {15m: 6.6, 13m: 0.8}
          errors: {15m: 0.05, 14m: 0.01}
          latency: {15m: 0.07, 14m: 0.05}
      - labels: {cluster: birch}
        levels:
          traffic: {15m: 20, 14m: 360}
          cpu: {15m: 0.4, 13m: 2}
          errors: {15m: 0.01, 13m: 235}
          latency: {15m: 0.07, 13m: 4}
series:
  - {service: player-api, family: errors, levels: {15m: 0.1, 13m: 230}}
  - {service: player-api, family: latency, levels: {15m: 0.18, 13m: 4.2}}
logs:
  - service: player-api
    level: error
    count: 380
    since: 14m
    message: >-
      licence call failed: 503 upstream connect error or disconnect/reset before headers. reset reason: overflow
  - service: licences
    level: warn
    count: 200
    since: 14m
    message: "tower::load_shed: service overloaded cluster=birch in_flight=256"
changes:
  - service: licences
    ago: 2d
    kind: config
    author: teodor
    title: "VirtualService weights: ash 100, birch 0 to ash 95, birch 5"
  - service: licences
    ago: 15m
    kind: config
    author: teodor
    title: "VirtualService weights: ash 95, birch 5 to ash 10, birch 90"
  - {service: player-api, ago: 70m, kind: flag, author: nell, title: "skip-intro-button: on for TV apps"}
notes:
  - kind: chat
    ago: 25m
    author: teodor
    text: "birch has looked fine for two days on its two pods, taking it to ten percent next."
monitors:
  - {title: Playback starts are failing, service: player-api, family: errors, threshold: 25, fired: 10m}
expected:
  cause: "The weights for licences were swapped, sending 90% to the two-pod birch cluster."
  service: licences
  mentions: [[weight, traffic split, traffic shift, shifted, VirtualService, "90"]]
  innocent: [skip-intro-button]
