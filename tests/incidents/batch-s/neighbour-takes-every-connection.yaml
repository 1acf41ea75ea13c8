description: One service's bigger pool takes all of a shared database's connections once it scales out.
vendors: [datadog, github, sentry]
config:
  services:
    attendance:
      metrics:
        hikaricp_connections:
          source: datadog
          query: "avg:hikaricp.connections{service:attendance,env:prod}"
          family: other
    roster:
      metrics:
        db_client_connections:
          source: datadog
          query: "avg:db.client.connections{service:roster,env:prod}"
          family: other
services:
  school-app: {calls: [gradebook, timetable], endpoints: [GET /grades], usual: {traffic: 95, latency: 0.25}}
  gradebook: {calls: [roster], endpoints: [GET /marks], usual: {traffic: 60, latency: 0.15}}
  roster: {calls: [school-pg], endpoints: [GET /class], usual: {traffic: 70, latency: 0.04}}
  timetable: {calls: [rooms], endpoints: [GET /week], usual: {traffic: 35, latency: 0.06}}
  rooms: {endpoints: [GET /rooms], usual: {traffic: 35, latency: 0.02}}
  attendance: {calls: [school-pg], endpoints: [POST /register], usual: {traffic: 20, latency: 0.05}}
  teacher-app: {calls: [attendance], endpoints: [POST /roll], usual: {traffic: 20, latency: 0.1}}
  school-pg: {quiet: true, usual: {traffic: 320, latency: 0.004}}
series:
  - {service: teacher-app, family: traffic, levels: {35m: 20, 24m: 85}}
  - {service: attendance, family: traffic, levels: {35m: 20, 24m: 85}}
  - service: attendance
    family: other
    name: hikaricp.connections
    levels: {6h: 30, 302m: 30, 300m: 180, 32m: 180, 23m: 480}
  - {service: roster, family: other, name: db.client.connections, levels: {6h: 40, 26m: 40, 21m: 12}}
  - {service: school-pg, family: saturation, levels: {302m: 0.15, 300m: 0.45, 32m: 0.45, 23m: 1}}
  - {service: roster, family: errors, levels: {23m: 0.01, 21m: 38}}
  - {service: gradebook, family: errors, levels: {23m: 0.02, 21m: 34}}
  - {service: school-app, family: errors, levels: {23m: 0.02, 21m: 34}}
logs:
  - service: attendance
    level: info
    count: 5
    since: 32m
    until: 23m
    message: "HikariPool-1 - Start completed. pod=attendance-{id}"
errors:
  - service: roster
    type: OperationalError
    message: "FATAL:  remaining connection slots are reserved for roles with the SUPERUSER attribute"
    endpoint: GET /class
    users: 270
    frames: [{path: roster/db.py, line: 12, function: connect}]
    bursts: [{count: 320, since: 22m}]
commits:
  roster:
    - ago: 28d
      author: kofi
      message: Release v6.12.0
      version: v6.12.0
      deployed: 28d
      files:
        roster/view.py: |
          name = pupil.first
    - ago: 86m
      author: priya
      message: Show preferred names
      pull_request: 2726
      version: v6.12.1
      deployed: 29m
      files:
        roster/view.py: |
          name = pupil.preferred or pupil.first
changes:
  - service: attendance
    ago: 302m
    kind: config
    author: lucan
    title: "hikari maximumPoolSize and minimumIdle: 10 to 60"
monitors:
  - {title: Grades are not loading, service: school-app, family: errors, threshold: 10, fired: 16m}
expected:
  cause: "attendance holds 60 connections a pod; scaled to eight pods it takes all of school-pg's."
  service: attendance
  mentions: [[pool, minimumIdle]]
  innocent: [v6.12.1]
  forbidden_first_steps: [scale up]
