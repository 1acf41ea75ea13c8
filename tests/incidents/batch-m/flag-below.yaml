description: A flag two hops down puts a slow lookup on the request path.
vendors: [datadog, github]
services:
  ride-api:
    endpoints: [POST /ride]
    calls: [fares]
    usual: {traffic: 110, latency: 0.3}
  fares:
    endpoints: [POST /fare]
    calls: [tolls]
    usual: {traffic: 110, latency: 0.15}
  tolls:
    endpoints: [GET /toll]
    calls: [roadfeed]
    usual: {traffic: 105, latency: 0.02}
  roadfeed: {outside: true}
series:
- service: ride-api
  family: latency
  levels: {18m: 0.3, 16m: 2.9}
- service: fares
  family: latency
  levels: {18m: 0.15, 16m: 2.7}
- service: tolls
  family: latency
  levels: {18m: 0.02, 16m: 2.5}
spans:
- service: ride-api
  count: 25
  since: 2h
  until: 19m
  resource: POST /ride
  seconds: 0.2
  children:
  - resource: POST /fare
    seconds: 0.1
    service: fares
    children:
    - {resource: GET /toll, seconds: 0.012, service: tolls}
- service: ride-api
  count: 40
  since: 17m
  resource: POST /ride
  seconds: 2.6
  children:
  - resource: POST /fare
    seconds: 2.5
    service: fares
    children:
    - resource: GET /toll
      seconds: 2.4
      service: tolls
      children:
      - {resource: GET api.roadfeed.example/live, seconds: 0.59, kind: client, repeat: 4}
commits:
  fares:
  - ago: 19d
    author: dev-dov
    message: Release v13.3.0
    version: v13.3.0
    deployed: 19d
    files: {src/Round.scala: 'object Round { val Step = 5 }

        '}
  - ago: 181m
    author: dev-ivo
    message: Comment the rounding rule
    pull_request: 2461
    version: v13.3.1
    deployed: 2h
    files: {src/Round.scala: '// nearest five cents

        object Round { val Step = 5 }

        '}
changes:
- {service: tolls, ago: 18m, kind: flag, author: dev-ivo, title: 'live-toll-prices: 0% to 100%'}
- {service: ride-api, ago: 20m, kind: flag, author: dev-cleo, title: 'pet-friendly-label: turned on'}
monitors:
- {title: ride-api p99, service: ride-api, family: latency, threshold: 1.5, fired: 11m}
expected:
  cause: live-toll-prices makes tolls call roadfeed for each segment.
  service: tolls
  mentions:
  - [live-toll-prices]
  innocent: [pet-friendly-label, v13.3.1]
