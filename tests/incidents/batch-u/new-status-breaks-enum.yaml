description: A healthy callee starts to send a status that its caller cannot decode.
vendors: [prometheus, alertmanager, loki, sentry, gitlab]
services:
  track-page: {calls: [parcel-events, depots], endpoints: [GET /track], usual: {traffic: 130}}
  sms-updates: {calls: [parcel-events], endpoints: [consume scans], usual: {traffic: 20}}
  parcel-events: {endpoints: [GET /parcels/events], usual: {traffic: 150}}
  depots: {endpoints: [GET /depot], usual: {traffic: 60}}
series:
  - {service: track-page, family: errors, levels: {32m: 0.05, 30m: 14}}
errors:
  - service: track-page
    type: com.fasterxml.jackson.databind.exc.InvalidFormatException
    message: >-
      Cannot deserialize value of type `Stage` from String "AT_LOCKER": not one of the values accepted for Enum class:
      [IN_TRANSIT, DELIVERED, CREATED]
    endpoint: GET /track
    users: 640
    frames:
      - {path: src/main/java/track/Timeline.java, line: 2, function: load}
      - {path: ObjectMapper.java, line: 3677, function: readValue, in_app: false}
    bursts: [{count: 700, since: 31m}]
commits:
  track-page:
    - ago: 45d
      author: bea
      message: Show a timeline
      version: v12.0.0
      deployed: 45d
      files:
        src/main/java/track/Timeline.java: |
          Events load(String id) throws IOException {
              return mapper.readValue(client.events(id), Events.class);
          }
        src/main/java/track/Stage.java: |
          enum Stage { CREATED, IN_TRANSIT, DELIVERED }
    - ago: 3h
      author: bea
      message: Enlarge the timeline's icons
      version: v12.0.4
      deployed: 2h
      files:
        static/timeline.css: |
          .stage img { width: 32px; }
  parcel-events:
    - ago: 30d
      author: casper
      message: Map scans to stages
      version: v5.13.0
      deployed: 30d
      files:
        lib/stage.ex: |
          def stage(:label), do: "CREATED"
          def stage(s) when s in [:door, :locker], do: "DELIVERED"
          def stage(_), do: "IN_TRANSIT"
    - ago: 4h
      author: nadia
      message: Tell lockers from doorsteps
      pull_request: 826
      version: v5.14.0
      deployed: 32m
      files:
        lib/stage.ex: |
          def stage(:label), do: "CREATED"
          def stage(:door), do: "DELIVERED"
          def stage(:locker), do: "AT_LOCKER"
          def stage(_), do: "IN_TRANSIT"
monitors:
  - {title: TrackPageErrorRate, service: track-page, family: errors, threshold: 5, sender: alertmanager, fired: 23m}
expected:
  cause: "parcel-events v5.14.0 sends a new AT_LOCKER stage, which track-page's enum rejects."
  service: parcel-events
  mentions: [[v5.14.0, "5.14.0", "826"]]
  innocent: [v12.0.4]
