description: "One tournament's writes all land on one partition key, in a table far below its capacity."
vendors: [datadog, github]
services:
  game-edge: {calls: [matches, social], endpoints: [POST /match/end], usual: {traffic: 700, latency: 0.12}}
  matches: {calls: [progress, anticheat], endpoints: [POST /results], usual: {traffic: 400, latency: 0.09}}
  progress: {calls: [scores-table], endpoints: [POST /score], usual: {traffic: 400, latency: 0.03}}
  anticheat: {endpoints: [POST /verify], usual: {traffic: 400, latency: 0.03}}
  social: {calls: [friends-db], endpoints: [GET /friends], usual: {traffic: 300, latency: 0.04}}
  rewards: {calls: [scores-table], endpoints: [GET /standing], usual: {traffic: 40, latency: 0.03}}
  scores-table: {quiet: true, usual: {traffic: 1500, latency: 0.006}}
  friends-db: {quiet: true, usual: {traffic: 500, latency: 0.003}}
series:
  - {service: scores-table, family: traffic, levels: {26m: 1500, 22m: 2500}}
  - {service: scores-table, family: saturation, levels: {26m: 0.15, 22m: 0.25}}
  - {service: scores-table, family: errors, levels: {24m: 0, 21m: 310}}
  - {service: progress, family: latency, levels: {24m: 0.03, 21m: 2.6}}
  - {service: progress, family: errors, levels: {24m: 0.02, 21m: 48}}
  - {service: matches, family: errors, levels: {24m: 0.05, 21m: 48}}
  - {service: game-edge, family: errors, levels: {24m: 0.1, 21m: 48}}
logs:
  - service: matches
    level: error
    count: 260
    since: 22m
    message: "result not recorded: context deadline exceeded match={id}"
spans:
  - service: progress
    count: 70
    since: 22m
    resource: POST /score
    seconds: 2.5
    status_code: 500
    children:
      - service: scores-table
        resource: UpdateItem
        seconds: 0.008
        repeat: 10
        status_code: 400
        attributes: {pk: board-creator-cup, error.type: ProvisionedThroughputExceededException}
  - service: progress
    count: 140
    since: 1h
    resource: POST /score
    seconds: 0.02
    children: [{service: scores-table, resource: UpdateItem, seconds: 0.006, attributes: {pk: "board-{id}"}}]
commits:
  matches:
    - ago: 22d
      author: joao
      message: Release v44.1.0
      version: v44.1.0
      deployed: 22d
      files:
        maps.json: |
          ["harbour", "glacier"]
    - ago: 147m
      author: kipp
      message: Add the desert map
      pull_request: 463
      version: v44.1.1
      deployed: 30m
      files:
        maps.json: |
          ["harbour", "glacier", "desert"]
notes:
  - {kind: chat, ago: 27m, author: zinnia, text: "Creator Cup has started, biggest single bracket we have had."}
monitors:
  - {title: Match results are failing, service: game-edge, family: errors, threshold: 20, fired: 16m}
expected:
  cause: Writes to the single key board-creator-cup exceed one partition's limit.
  service: scores-table
  mentions: [[hot partition, hot key, creator-cup, creator cup, one partition, single partition, partition key]]
  innocent: [v44.1.1]
