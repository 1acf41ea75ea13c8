description: Last night's edit to a schedule makes a daily rebuild run every minute of one hour.
vendors: [datadog, github]
services:
  recipes-web: {calls: [search, lists], endpoints: [GET /search], usual: {traffic: 200, latency: 0.2}}
  search: {calls: [query-planner], endpoints: [GET /q], usual: {traffic: 160, latency: 0.15}}
  query-planner: {calls: [opensearch, synonyms], endpoints: [POST /plan], usual: {traffic: 160, latency: 0.12}}
  synonyms: {endpoints: [GET /expand], usual: {traffic: 160, latency: 0.01}}
  lists: {calls: [lists-db], endpoints: [GET /lists], usual: {traffic: 40, latency: 0.04}}
  reindexer: {calls: [opensearch, recipes-db], quiet: true, usual: {traffic: 0, latency: 0.5}}
  opensearch: {quiet: true, usual: {traffic: 340, latency: 0.05, cpu: 4}}
  recipes-db: {quiet: true, usual: {traffic: 30, latency: 0.01}}
  lists-db: {quiet: true, usual: {traffic: 70, latency: 0.003}}
series:
  - {service: reindexer, family: traffic, levels: {33m: 0, 32m: 20, 5m: 420}}
  - {service: opensearch, family: cpu, levels: {33m: 4, 18m: 23}}
  - {service: recipes-db, family: traffic, levels: {33m: 30, 5m: 450}}
  - {service: opensearch, family: latency, levels: {28m: 0.05, 15m: 2.8}}
  - {service: query-planner, family: latency, levels: {28m: 0.12, 15m: 3}}
  - {service: search, family: latency, levels: {28m: 0.15, 15m: 3}}
  - {service: recipes-web, family: latency, levels: {28m: 0.2, 15m: 3.1}}
logs:
  - {service: reindexer, level: info, count: 1, since: 1473m, until: 1472m, message: "full rebuild started job={id}"}
  - {service: reindexer, level: info, count: 32, since: 32m, message: "full rebuild started job={id}"}
  - service: opensearch
    level: warn
    count: 90
    since: 20m
    message: "[o.o.m.j.JvmGcMonitorService] [gc] overhead, spent [{ms}ms] collecting in the last [1s]"
commits:
  search:
    - ago: 30d
      author: tilde
      message: Release v8.41.0
      version: v8.41.0
      deployed: 30d
      files:
        view.js: |
          const marked = ['title'];
    - ago: 125m
      author: jun
      message: Highlight matched ingredients
      pull_request: 464
      version: v8.41.1
      deployed: 36m
      files:
        view.js: |
          const marked = ['title', 'ingredients'];
changes:
  - service: reindexer
    ago: 14h
    kind: config
    author: marisol
    title: "schedule: \"0 9 * * *\" to \"* 9 * * *\", timeout 40m to 60m"
  - {service: synonyms, ago: 30m, kind: config, author: otto, title: "dictionary: add courgette = zucchini"}
monitors:
  - {title: Search latency is high, service: recipes-web, family: latency, threshold: 2, fired: 14m}
expected:
  cause: "The schedule became \"* 9 * * *\", so a full rebuild starts every minute."
  service: reindexer
  mentions: [[schedule, cron, every minute]]
  innocent: [v8.41.1]
