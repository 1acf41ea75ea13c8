description: A new network policy lists two of a service's three callers.
vendors: [prometheus, alertmanager, loki, grafana, kubernetes]
services:
  till-api: {calls: [tax-calc], endpoints: [POST /sale], usual: {traffic: 70}}
  webshop: {calls: [tax-calc], endpoints: [POST /cart/total], usual: {traffic: 55}}
  refunds: {calls: [tax-calc, refunds-db], endpoints: [POST /refunds], usual: {traffic: 14, latency: 0.2}}
  tax-calc: {endpoints: [POST /calculate], usual: {traffic: 139, latency: 0.03}}
  refunds-db: {quiet: true, usual: {traffic: 30, latency: 0.004}}
series:
  - {service: refunds, family: errors, levels: {24m: 0.01, 22m: 13.6}}
  - {service: refunds, family: latency, levels: {24m: 0.2, 22m: 5}}
  - {service: tax-calc, family: traffic, levels: {24m: 139, 22m: 125}}
logs:
  - service: refunds
    level: error
    count: 210
    since: 23m
    message: >-
      E, ERROR -- : [{id}] Net::OpenTimeout (Failed to open TCP connection to tax-calc.pricing.svc:8080 (execution
      expired))
  - {service: webshop, level: warn, count: 80, since: 7h, message: "coupon {id} is past its end date, ignoring it"}
changes:
  - service: tax-calc
    ago: 25m
    kind: config
    author: argocd
    title: "NetworkPolicy tax-calc-ingress created: from namespaces stores, online"
workloads:
  till-api: {namespace: stores, revisions: [{ago: 9d, image: "registry.example.com/till-api:5.0.2"}]}
  webshop: {namespace: online, revisions: [{ago: 2d, image: "registry.example.com/webshop:31.4.0"}]}
  refunds:
    namespace: aftersales
    revisions:
      - {ago: 6d, image: "registry.example.com/refunds:2.21.0"}
      - {ago: 80m, image: "registry.example.com/refunds:2.21.3"}
  tax-calc: {namespace: pricing, revisions: [{ago: 15d, image: "registry.example.com/tax-calc:8.1.0"}]}
monitors:
  - {title: RefundsFailing, service: refunds, family: errors, threshold: 2, sender: alertmanager, fired: 17m}
expected:
  cause: "The new NetworkPolicy on tax-calc leaves out the aftersales namespace, where refunds runs."
  service: tax-calc
  mentions: [[NetworkPolicy, network policy, tax-calc-ingress]]
  innocent: ["2.21.3"]
