description: A new monitor's threshold sits inside a service's everyday range.
vendors: [datadog, github]
services:
  contracts-ui: {calls: [pdf-export], endpoints: [POST /contracts/export], usual: {traffic: 9, latency: 2.1}}
  pdf-export: {endpoints: [POST /pdf], usual: {traffic: 4, latency: 1.95}}
series:
  - service: pdf-export
    family: latency
    levels: {26h: 1.9, 20h: 2.1, 12h: 1.85, 6h: 2.08, 3h: 1.9, 90m: 2.06, 50m: 1.92, 14m: 2.05, 1m: 2.03}
logs:
  - service: pdf-export
    level: warn
    count: 60
    since: 12h
    message: "Fontconfig warning: ignoring UTF-8: not a valid region tag"
commits:
  contracts-ui:
    - ago: 17d
      author: marlo
      message: Add the toolbar
      version: 3.2.0
      deployed: 16d
      files:
        src/Toolbar.vue: |
          <template><button title="Export">PDF</button></template>
    - ago: 95m
      author: sabeth
      message: Clarify a tooltip
      pull_request: 388
      version: 3.2.1
      deployed: 36m
      files:
        src/Toolbar.vue: |
          <template><button title="Export as PDF">PDF</button></template>
notes:
  - kind: chat
    ago: 3h
    author: ludo
    text: Every service in the catalogue now gets the standard monitors. Shout if yours needs different numbers.
monitors:
  - {title: "[standard] pdf-export p99 above 2s", service: pdf-export, family: latency, threshold: 2, fired: 7m}
expected:
  cause: "pdf-export has always run at about 2s; the new stock threshold is too tight."
  inconclusive: true
  innocent: [3.2.1]
