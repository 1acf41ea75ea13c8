description: "Cooling fails in one rack, and its machines slow their clocks."
vendors: [prometheus, alertmanager, loki, jaeger, pagerduty, gitlab]
config:
  services:
    frame-farm:
      metrics:
        node_hwmon_temp_celsius_max:
          source: prometheus
          query: "node_hwmon_temp_celsius_max{service=\"frame-farm\"}"
          family: other
        node_cpu_frequency_mhz_min:
          source: prometheus
          query: "node_cpu_frequency_mhz_min{service=\"frame-farm\"}"
          family: other
services:
  studio-ui: {calls: [projects, previews], endpoints: [GET /preview], usual: {traffic: 40, latency: 1}}
  previews: {calls: [compositor], endpoints: [POST /preview], usual: {traffic: 30, latency: 0.9}}
  compositor: {calls: [frame-farm, assets], endpoints: [POST /compose], usual: {traffic: 30, latency: 0.8}}
  frame-farm:
    endpoints: [POST /frame]
    usual: {traffic: 240, latency: 0.3}
    parts:
      - {labels: {rack: rack-c1}, levels: {latency: {2h: 0.3, 1m: 0.3}}}
      - {labels: {rack: rack-c2}, levels: {latency: {2h: 0.3, 1m: 0.3}}}
      - {labels: {rack: rack-d7}, levels: {latency: {50m: 0.3, 25m: 2.6}, saturation: {50m: 0.5, 25m: 1}}}
  assets: {calls: [asset-store], endpoints: [GET /asset], usual: {traffic: 120, latency: 0.04}}
  projects: {calls: [projects-db], endpoints: [GET /project], usual: {traffic: 25, latency: 0.04}}
  asset-store: {quiet: true, usual: {traffic: 130, latency: 0.02}}
  projects-db: {quiet: true, usual: {traffic: 60, latency: 0.004}}
series:
  - {service: frame-farm, family: other, name: node_hwmon_temp_celsius_max, levels: {75m: 61, 50m: 95, 25m: 99}}
  - {service: frame-farm, family: other, name: node_cpu_frequency_mhz_min, levels: {50m: 3100, 25m: 800}}
  - {service: compositor, family: latency, levels: {50m: 0.8, 25m: 5.3}}
  - {service: previews, family: latency, levels: {50m: 0.9, 25m: 5.4}}
  - {service: studio-ui, family: latency, levels: {50m: 1, 25m: 5.5}}
logs:
  - service: frame-farm
    level: warn
    count: 30
    since: 49m
    message: "rack-d7 ff-7{n} kernel: CPU{n}: Package temperature above threshold, cpu clock throttled"
  - service: assets
    level: warn
    count: 1600
    since: 2d
    message: "colour profile missing, assuming sRGB asset={id}"
commits:
  compositor:
    - ago: 42d
      author: ike
      message: Release 14.3.0
      version: "14.3.0"
      deployed: 42d
      files:
        layer.cpp: |
          throw BadLayer("");
    - ago: 190m
      author: vesna
      message: Name the layer in errors
      pull_request: 1199
      version: "14.3.1"
      deployed: 54m
      files:
        layer.cpp: |
          throw BadLayer(layer.name);
monitors:
  - {title: PreviewLatency, service: studio-ui, family: latency, threshold: 4, fired: 26m, sender: alertmanager}
expected:
  cause: Machines in rack-d7 are overheating and throttled to 800 MHz.
  service: frame-farm
  mentions: [[thermal, temperature, overheat, cooling, rack-d7]]
  innocent: ["14.3.1"]
