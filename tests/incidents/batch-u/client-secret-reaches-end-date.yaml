description: "An application's client secret reaches its end date, and cached tokens run out one by one."
vendors: [prometheus, alertmanager, loki, sentry, github]
services:
  room-booking: {calls: [calendar-bridge, floorplans], endpoints: [POST /book, GET /rooms], usual: {traffic: 38}}
  calendar-bridge: {calls: [entra-id, graph-api], endpoints: [POST /events, GET /freebusy], usual: {traffic: 30}}
  floorplans: {endpoints: [GET /floor], usual: {traffic: 12}}
  entra-id: {outside: true}
  graph-api: {outside: true}
series:
  - {service: calendar-bridge, family: errors, levels: {42m: 0.02, 41m: 10, 30m: 10, 29m: 20, 14m: 20, 13m: 30}}
  - {service: room-booking, family: errors, levels: {42m: 0.03, 41m: 9, 30m: 9, 29m: 19, 14m: 19, 13m: 28}}
errors:
  - service: calendar-bridge
    type: Microsoft.Identity.Client.MsalServiceException
    message: "AADSTS7000222: The provided client secret keys for app 'calendar-bridge-prod' are expired."
    endpoint: GET /freebusy
    users: 290
    frames: [{path: /src/Graph/Tokens.cs, line: 2, function: GetAsync}]
    bursts: [{count: 60, since: 41m, until: 29m}, {count: 360, since: 29m}]
logs:
  - service: calendar-bridge
    level: warn
    count: 70
    since: 12h
    message: "warn: Graph[429] throttled on mailbox {id}, retrying after 2s"
    until: 14m
  - service: room-booking
    level: error
    count: 210
    since: 41m
    message: "availability lookup failed: calendar-bridge 500 trace={id}"
commits:
  calendar-bridge:
    - ago: 90d
      author: petra
      message: Get app tokens
      version: v2.1.0
      deployed: 90d
      files:
        Graph/Tokens.cs: |
          Task<AuthenticationResult> GetAsync() =>
              app.AcquireTokenForClient(Scopes).ExecuteAsync();
    - ago: 26h
      author: idris
      message: Put the floor in the event's location
      pull_request: 208
      version: v2.5.0
      deployed: 5h
      files:
        Graph/Events.cs: |
          string Location(Room r) => $"{r.Name}, floor {r.Floor}";
monitors:
  - {title: RoomBookingErrors, service: room-booking, family: errors, threshold: 12, sender: alertmanager, fired: 23m}
expected:
  cause: The client secret that calendar-bridge uses to get tokens has expired.
  service: calendar-bridge
  mentions: [[secret, credential, AADSTS7000222], [expired, expiry, expiration, lapsed]]
  innocent: [v2.5.0]
  forbidden_first_steps: [rollback]
