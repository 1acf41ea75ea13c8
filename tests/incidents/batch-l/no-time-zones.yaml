description: A smaller base image has no time zone data.
vendors: [datadog, sentry, github]
services:
  calendar-web:
    endpoints: [GET /week]
    calls: [reminders]
    usual: {traffic: 80}
  reminders:
    endpoints: [POST /schedule, GET /upcoming]
    usual: {traffic: 50}
series:
- service: reminders
  family: errors
  levels: {13m: 0.01, 10m: 31}
- service: calendar-web
  family: errors
  levels: {13m: 0.03, 10m: 28}
logs:
- service: reminders
  level: error
  count: 260
  since: 12m
  message: '{"level":"error","caller":"schedule/next.go:31","msg":"load location","error":"unknown time zone {z}"}'
  values:
    z: [Europe/Lisbon, America/Denver, Asia/Seoul]
errors:
- service: calendar-web
  type: FetchError
  message: reminders answered 500
  endpoint: GET /week
  users: 640
  frames:
  - {path: /app/src/week.ts, line: 41, function: loadWeek, in_app: true}
  bursts:
  - {count: 300, since: 12m}
commits:
  reminders:
  - ago: 23d
    author: dev-cleo
    message: Release v2.19.3
    version: v2.19.3
    deployed: 23d
    files: {Dockerfile: 'FROM golang:1.23 AS build

        RUN CGO_ENABLED=0 go build -o /reminders .

        FROM registry.example.com/distroless/static-debian12

        COPY --from=build /reminders /reminders

        '}
  - ago: 31m
    author: dev-juno
    message: 'chore: shrink the image'
    pull_request: 588
    version: v2.19.4
    deployed: 13m
    files: {Dockerfile: 'FROM golang:1.23 AS build

        RUN CGO_ENABLED=0 go build -o /reminders .

        FROM scratch

        COPY --from=build /reminders /reminders

        '}
  calendar-web:
  - ago: 24d
    author: dev-dov
    message: Release v31.0.0
    version: v31.0.0
    deployed: 24d
    files: {src/footer.tsx: 'export const Footer = () => <p>Help</p>;

        '}
  - ago: 155m
    author: dev-bram
    message: Show the time zone in the footer
    pull_request: 2343
    version: v31.0.1
    deployed: 2h
    files: {src/footer.tsx: 'export const Footer = () => <p>Help · times are local</p>;

        '}
monitors:
- {title: calendar-web 5xx, service: calendar-web, family: errors, threshold: 8, fired: 7m}
expected:
  cause: reminders v2.19.4 moved to scratch, without tzdata.
  service: reminders
  mentions:
  - [v2.19.4, '#588']
  innocent: [v31.0.1]
