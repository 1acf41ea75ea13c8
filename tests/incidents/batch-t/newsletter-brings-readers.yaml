description: "A newsletter triples the visitors, and everything copes."
follow_up: "what should I do?"
vendors: [datadog, kubernetes, slack]
services:
  recipes-web: {calls: [recipes-api], endpoints: [GET /recipe, GET /], usual: {traffic: 110, latency: 0.15, cpu: 1.5}}
  recipes-api: {calls: [recipes-cache], endpoints: [GET /recipes], usual: {traffic: 100, latency: 0.04}}
  recipes-cache: {quiet: true, usual: {traffic: 210, latency: 0.001}}
series:
  - {service: recipes-web, family: traffic, levels: {28m: 110, 18m: 350, 2m: 290}}
  - {service: recipes-web, family: cpu, levels: {28m: 1.5, 18m: 4.4, 2m: 3.7}}
  - {service: recipes-api, family: traffic, levels: {28m: 100, 18m: 320, 2m: 265}}
  - {service: recipes-cache, family: traffic, levels: {28m: 210, 18m: 660, 2m: 550}}
logs:
  - service: recipes-web
    level: info
    count: 240
    since: 27m
    message: '"GET /recipe/{dish}?utm_source=newsletter HTTP/2" 200 visitor={id}'
    values: {dish: [leek-pie, dal, plum-cake, ramen]}
  - service: recipes-api
    level: warn
    count: 50
    since: 7h
    message: "DeprecationWarning: The `punycode` module is deprecated."
workloads:
  recipes-web:
    namespace: site
    replicas: 9
    revisions: [{ago: 4d, image: "registry.example.com/recipes-web:19.3.0", limits: {cpu: "1"}}]
changes:
  - {service: recipes-web, ago: 2h, kind: flag, author: fabian, title: "metric-cups-toggle: on"}
notes:
  - {kind: chat, ago: 30m, author: marisol, text: The monthly newsletter is on its way to 900k readers.}
monitors:
  - {title: recipes-web traffic is unusually high, service: recipes-web, family: traffic, threshold: 275, fired: 17m}
expected:
  cause: "Welcome traffic from the newsletter, with no rise in latency or errors."
  inconclusive: true
