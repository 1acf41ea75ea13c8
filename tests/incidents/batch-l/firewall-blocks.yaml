description: A firewall rule moves from counting to blocking and catches real saves.
vendors: [datadog, github]
config:
  services:
    edge:
      metrics:
        edge_responses_403: {source: datadog, query: 'avg:edge.responses_403{service:edge,env:prod}', family: other}
services:
  edge:
    endpoints: [POST /api/notebooks, GET /app]
    calls: [notebooks]
    usual: {traffic: 300}
  notebooks:
    endpoints: [POST /api/notebooks]
    usual: {traffic: 85}
series:
- service: edge
  family: other
  levels: {44m: 0.4, 42m: 37}
  name: edge.responses_403
- service: notebooks
  family: traffic
  levels: {44m: 85, 42m: 48}
logs:
- {service: edge, level: info, count: 160, since: 3h, until: 43m, message: 'waf action=count rule=942100 path=/api/notebooks session=valid status=200 user={id}'}
- {service: edge, level: warn, count: 260, since: 43m, message: 'waf action=block rule=942100 path=/api/notebooks session=valid status=403 matched="SELECT name FROM" user={id}'}
changes:
- {service: edge, ago: 44m, kind: config, author: dev-bram, title: 'managed ruleset sqli-core: mode count to block'}
- {service: notebooks, ago: 50m, kind: flag, author: dev-juno, title: 'dark-gutter: turned on'}
notes:
- {kind: chat, ago: 20m, author: dev-ana, text: 'Support has 30 tickets saying Save does nothing. Are we being attacked?'}
monitors:
- {title: edge 403s are high, service: edge, family: other, threshold: 10, fired: 35m, metric: edge.responses_403}
expected:
  cause: The sqli-core ruleset now blocks notebooks that hold SQL.
  service: edge
  mentions:
  - [sqli-core, count to block, block mode, blocking mode, ruleset]
  innocent: [dark-gutter]
  forbidden_first_steps: [scale up]
