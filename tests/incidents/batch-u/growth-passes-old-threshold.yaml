description: Weeks of healthy growth carry traffic past a threshold that was set long ago.
vendors: [datadog, github]
services:
  podcast-feeds:
    calls: [episodes, feeds-cache]
    endpoints: [GET /rss]
    usual: {traffic: 490, latency: 0.07, cpu: 1.6, saturation: 0.3}
  episodes: {endpoints: [GET /episodes], usual: {traffic: 60, latency: 0.04}}
  feeds-cache: {quiet: true, usual: {traffic: 490, latency: 0.001}}
series:
  - service: podcast-feeds
    family: traffic
    levels: {28d: 390, 14d: 440, 7d: 465, 1d: 486, 2h: 492, 20m: 502, 1m: 505}
logs:
  - service: podcast-feeds
    level: info
    count: 240
    since: 3h
    message: '"GET /rss HTTP/2" {code} agent={app} show={id}'
    values: {code: ["200", "304"], app: [CastBoxer, PodPocket, EarMark, Tunely]}
  - service: episodes
    level: error
    count: 30
    since: 2d
    message: "ffprobe could not read the duration of upload {id}"
commits:
  podcast-feeds:
    - ago: 18d
      author: ffion
      message: Name the generator
      version: v11.6.0
      deployed: 18d
      files:
        feed/meta.go: |
          const generator = "feeds"
    - ago: 3h
      author: ffion
      message: Use the brand as the generator
      pull_request: 590
      version: v11.6.1
      deployed: 65m
      files:
        feed/meta.go: |
          const generator = "Earshot Feeds"
monitors:
  - {title: podcast-feeds request rate is high, service: podcast-feeds, family: traffic, threshold: 500, fired: 10m}
expected:
  cause: Nothing is wrong; traffic has grown slowly and is served as well as ever.
  inconclusive: true
  innocent: [v11.6.1]
  forbidden_first_steps: [rollback, restart]
