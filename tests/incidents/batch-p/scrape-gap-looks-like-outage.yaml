description: Metrics drop out for a few minutes while the service goes on serving.
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  player-api: {calls: [playlists], endpoints: [GET /play], usual: {traffic: 240}}
  playlists: {calls: [playlist-db], endpoints: ["GET /playlists/:id"], usual: {traffic: 150}}
  playlist-db: {quiet: true, usual: {traffic: 310}}
  metrics-agent: {quiet: true, usual: {memory: 900000000}}
series:
  - {service: playlists, family: up, levels: {11m: 1, 10m: 0, 4m: 0, 3m: 1}}
  - {service: playlists, family: traffic, levels: {11m: 150, 10m: 0, 4m: 0, 3m: 150}}
logs:
  - service: playlists
    level: info
    count: 300
    since: 40m
    message: '10.1.4.{n} "GET /playlists/{id} HTTP/1.1" 200 {ms}'
  - service: metrics-agent
    level: info
    count: 1
    since: 11m
    until: 10m
    message: 'level=info msg="Received SIGTERM, exiting gracefully..." shard=2'
  - service: metrics-agent
    level: info
    count: 8
    since: 9m
    until: 4m
    message: 'level=info msg="WAL segment loaded" shard=2 segment={ms}'
  - service: metrics-agent
    level: info
    count: 1
    since: 4m
    until: 3m
    message: 'level=info msg="Server is ready to receive web requests." shard=2'
workloads:
  playlists: {namespace: music, replicas: 6, revisions: [{ago: 6d, image: "registry.example.com/playlists:3.3.0"}]}
  player-api:
    namespace: music
    revisions:
      - {ago: 4d, image: "registry.example.com/player-api:19.0.4"}
      - {ago: 95m, image: "registry.example.com/player-api:19.0.5"}
monitors:
  - title: PlaylistsDown
    service: playlists
    family: up
    threshold: 1
    fired: 5m
    message: No target of playlists has reported for 5 minutes.
    sender: alertmanager
expected:
  cause: "A metrics shard restarted; playlists served throughout, as its logs, caller and database show."
  inconclusive: true
  innocent: [19.0.5]
