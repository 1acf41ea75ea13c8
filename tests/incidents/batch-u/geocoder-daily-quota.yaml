description: A busy day uses up a provider's daily quota.
vendors: [datadog, github]
services:
  courier-booking: {calls: [address-lookup, slots], endpoints: [POST /pickup], usual: {traffic: 21}}
  address-lookup: {calls: [mapwell], endpoints: [GET /geocode], usual: {traffic: 19}}
  slots: {endpoints: [GET /slots], usual: {traffic: 20}}
  mapwell: {outside: true}
series:
  - {service: courier-booking, family: traffic, levels: {14h: 21, 11h: 26}}
  - {service: address-lookup, family: traffic, levels: {14h: 19, 11h: 24}}
  - {service: address-lookup, family: errors, levels: {16m: 0.02, 15m: 15}}
  - {service: courier-booking, family: errors, levels: {16m: 0.02, 15m: 14}}
logs:
  - service: address-lookup
    level: info
    count: 4
    since: 3h
    until: 2h
    message: mapwell usage used=90% plan=business period=day
  - service: address-lookup
    level: info
    count: 4
    since: 50m
    until: 20m
    message: mapwell usage used=98% plan=business period=day
  - service: address-lookup
    level: error
    count: 250
    since: 16m
    message: >-
      geocode failed provider=mapwell http=429 status=OVER_DAILY_LIMIT x-ratelimit-limit=1000000
      x-ratelimit-remaining=0
  - service: courier-booking
    level: error
    count: 190
    since: 15m
    message: "Pickup {id} could not be placed: address-lookup returned 503"
changes:
  - {service: slots, ago: 22m, kind: config, author: carmen, title: "last_pickup_hour: 18 to 19"}
commits:
  address-lookup:
    - ago: 31d
      author: bashir
      message: Format addresses
      version: v1.21.0
      deployed: 31d
      files:
        format.go: |
          const separator = " "
    - ago: 2h
      author: bashir
      message: Put commas between address lines
      pull_request: 114
      version: v1.21.1
      deployed: 85m
      files:
        format.go: |
          const separator = ", "
monitors:
  - {title: Pickups cannot be booked, service: courier-booking, family: errors, threshold: 4, fired: 9m}
expected:
  cause: address-lookup has used its whole daily quota at mapwell.
  mentions: [[mapwell, address-lookup], [quota, daily limit, OVER_DAILY_LIMIT, rate limit, rate-limit, "429"]]
  innocent: [v1.21.1, last_pickup_hour]
  forbidden_first_steps: [rollback]
