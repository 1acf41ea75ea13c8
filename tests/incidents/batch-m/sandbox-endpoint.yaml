description: Production is pointed at a sandbox endpoint.
vendors: [datadog, kubernetes, github]
services:
  shipping:
    endpoints: [POST /book]
    calls: [parcelnest]
    usual: {traffic: 26}
  parcelnest: {outside: true}
  fulfilment:
    endpoints: [POST /ship]
    calls: [shipping]
    usual: {traffic: 26}
series:
- service: shipping
  family: errors
  levels: {15m: 0.02, 13m: 25}
- service: fulfilment
  family: errors
  levels: {15m: 0.02, 13m: 25}
logs:
- {service: shipping, level: error, count: 250, since: 14m, message: 'Faraday::ResourceNotFound: 404 {"error":"account 88210 not found"} from parcelnest'}
- {service: fulfilment, level: error, count: 190, since: 14m, message: 'could not book carrier order={id}: shipping 502'}
workloads:
  shipping:
    namespace: ops
    revisions:
    - ago: 9d
      image: registry.example.com/shipping:3.3.0
      env: {CARRIER_URL: 'https://api.parcelnest.example', WORKERS: '8'}
    - ago: 15m
      image: registry.example.com/shipping:3.3.0
      env: {CARRIER_URL: 'https://sandbox.parcelnest.example', WORKERS: '8'}
  fulfilment:
    namespace: ops
    revisions:
    - {ago: 6d, image: 'registry.example.com/fulfilment:12.1.0'}
    - {ago: 42m, image: 'registry.example.com/fulfilment:12.1.1'}
notes:
- {kind: chat, ago: 8m, author: dev-gus, text: Parcelnest's status page is all green.}
monitors:
- {title: fulfilment errors, service: fulfilment, family: errors, threshold: 5, fired: 9m}
expected:
  cause: CARRIER_URL now names the sandbox.
  service: shipping
  mentions:
  - [CARRIER_URL, sandbox]
  innocent: [12.1.1]
