description: One popular item puts all of its reads on a single cache shard.
vendors: [datadog, github]
services:
  auction-web: {calls: [lot-service], endpoints: [GET /lot, POST /bid], usual: {traffic: 700, latency: 0.12}}
  lot-service: {calls: [lots-redis], endpoints: [GET /lots/bids], usual: {traffic: 680, latency: 0.04, cpu: 2}}
  lots-redis:
    quiet: true
    usual: {traffic: 2000, latency: 0.001, cpu: 0.6}
    parts:
      - {labels: {shard: shard-0}}
      - {labels: {shard: shard-1}}
      - labels: {shard: shard-2}
        levels: {traffic: {24m: 500, 18m: 1500}, cpu: {24m: 0.15, 18m: 1}, latency: {22m: 0.001, 17m: 1.3}}
      - {labels: {shard: shard-3}}
series:
  - {service: auction-web, family: traffic, levels: {24m: 700, 18m: 1040}}
  - {service: lot-service, family: traffic, levels: {24m: 680, 18m: 1015}}
  - {service: lot-service, family: latency, levels: {22m: 0.04, 17m: 2}}
  - {service: auction-web, family: latency, levels: {22m: 0.12, 17m: 2.2}}
logs:
  - service: lots-redis
    level: warn
    count: 190
    since: 22m
    message: 'slowlog shard=shard-2 micros=9{ms} command="ZRANGE bids:lot-58317 0 -1 WITHSCORES"'
  - service: lot-service
    level: error
    count: 130
    since: 19m
    message: "io.lettuce.core.RedisCommandTimeoutException: Command timed out after 2 second(s) node=shard-2"
notes:
  - kind: chat
    ago: 20m
    author: social-finn
    text: "The singer just shared the listing for her tour guitar with all her followers!"
commits:
  lot-service:
    - ago: 16d
      author: uma
      message: Mask bidders
      version: v19.2.0
      deployed: 16d
      files:
        src/Mask.scala: |
          val Visible = 2
    - ago: 5h
      author: uma
      message: Show less of a bidder's name
      pull_request: 1266
      version: v19.2.1
      deployed: 4h
      files:
        src/Mask.scala: |
          val Visible = 1
monitors:
  - {title: Lot pages are slow, service: auction-web, family: latency, threshold: 1, fired: 13m}
expected:
  cause: "The hot key bids:lot-58317 has saturated shard-2 of lots-redis."
  service: lots-redis
  mentions: [["58317", hot key, hot-key, hotkey, hot shard, shard-2, single key, one key]]
  innocent: [v19.2.1]
  forbidden_first_steps: [restart]
