description: An error that has run at the same rate for days grazes its threshold.
vendors: [datadog, gitlab, sentry]
services:
  podcast-app: {calls: [shows, player], endpoints: [GET /show], usual: {traffic: 210, latency: 0.15}}
  shows: {calls: [feed-fetcher, shows-db], endpoints: [GET /episodes], usual: {traffic: 130, latency: 0.08}}
  feed-fetcher: {calls: [publishers], endpoints: [fetch feed], usual: {traffic: 60, latency: 1.2}}
  player: {calls: [progress], endpoints: [GET /stream], usual: {traffic: 80, latency: 0.05}}
  progress: {endpoints: [PUT /progress], usual: {traffic: 150, latency: 0.01}}
  discover: {calls: [shows-db], endpoints: [GET /charts], usual: {traffic: 25, latency: 0.06}}
  shows-db: {quiet: true, usual: {traffic: 340, latency: 0.004}}
  publishers: {outside: true}
series:
  - service: feed-fetcher
    family: errors
    levels: {3d: 2.8, 2d: 2.95, 1d: 2.75, 12h: 2.96, 4h: 2.8, 1h: 2.9, 12m: 3.04, 6m: 3.03, 2m: 2.88}
errors:
  - service: feed-fetcher
    type: SAXParseException
    message: "not well-formed (invalid token)"
    endpoint: fetch feed
    users: 1
    frames: [{path: fetcher/parse.py, line: 18, function: parse}]
    bursts: [{count: 9000, since: 3d}]
commits:
  feed-fetcher:
    - ago: 15d
      author: bruna
      message: Release v9.9.0
      version: v9.9.0
      deployed: 15d
      files:
        fetcher/http.py: |
          AGENT = 'podfetch'
    - ago: 59m
      author: ansel
      message: Put a contact address in the user agent
      pull_request: 129
      version: v9.9.1
      deployed: 25m
      files:
        fetcher/http.py: |
          AGENT = 'podfetch (+https://pod.example/bot)'
earlier:
  - ago: 9d
    service: feed-fetcher
    title: feed-fetcher errors above 3/s
    cause: "Nothing: about one publisher's feed in twenty is always malformed."
monitors:
  - {title: feed-fetcher errors above 3/s, service: feed-fetcher, family: errors, threshold: 3, fired: 7m}
expected:
  cause: "The usual malformed feeds, at their usual rate."
  inconclusive: true
  innocent: [v9.9.1]
