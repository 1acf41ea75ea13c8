description: "A cost-saving ceiling on replicas bites two hours later, as the daily load arrives."
follow_up: "what should I do?"
vendors: [datadog, kubernetes, github]
services:
  diner-app: {calls: [eta, restaurants], endpoints: [GET /nearby], usual: {traffic: 150, latency: 0.3}}
  eta: {endpoints: [POST /estimate], usual: {traffic: 140, latency: 0.12, cpu: 2.8}}
  restaurants: {endpoints: [GET /list], usual: {traffic: 150, latency: 0.06}}
series:
  - {service: diner-app, family: traffic, levels: {60m: 150, 10m: 270}}
  - {service: restaurants, family: traffic, levels: {60m: 150, 10m: 270}}
  - {service: eta, family: traffic, levels: {60m: 140, 10m: 255}}
  - {service: eta, family: cpu, levels: {60m: 2.8, 33m: 4}}
  - {service: eta, family: latency, levels: {34m: 0.13, 14m: 3.1}}
  - {service: diner-app, family: latency, levels: {34m: 0.3, 14m: 3.4}}
logs:
  - service: eta
    level: warn
    count: 35
    since: 45m
    message: >-
      horizontal-pod-autoscaler: ScalingLimited TooManyReplicas: the desired replica count is more than the maximum
      replica count
  - service: diner-app
    level: warn
    count: 160
    since: 24m
    message: "httpx.ReadTimeout calling eta, showing no delivery time request={id}"
changes:
  - {service: eta, ago: 130m, kind: config, author: corwin, title: "HPA maxReplicas: 24 to 4 (idle capacity review)"}
  - {service: restaurants, ago: 38m, kind: flag, author: suki, title: "vegan-badge: on"}
workloads:
  eta:
    namespace: food
    replicas: 4
    revisions: [{ago: 9d, image: "registry.example.com/eta:3.3.0", limits: {cpu: "1", memory: 1Gi}}]
  restaurants:
    namespace: food
    replicas: 11
    revisions: [{ago: 3d, image: "registry.example.com/restaurants:9.0.2"}]
notes:
  - {kind: chat, ago: 12m, author: suki, text: "Order volume is a normal weekday lunch, about the same as yesterday."}
monitors:
  - {title: diner-app is slow, service: diner-app, family: latency, threshold: 2, fired: 15m}
expected:
  cause: "eta's maxReplicas was cut from 24 to 4, so it cannot grow for lunch."
  service: eta
  mentions: [[maxReplicas, HPA, autoscal, max replicas, replica]]
  innocent: [vegan-badge]
