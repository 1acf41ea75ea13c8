description: "Log rotation has been failing for days, and the volume that also holds spool files is full."
follow_up: "what should I do?"
vendors: [datadog, github, pagerduty]
config:
  services:
    label-printer:
      metrics:
        disk: {source: datadog, query: "avg:system.disk.in_use{service:label-printer,env:prod}", family: disk}
services:
  packing-station: {calls: [label-printer, carrier-rates], endpoints: [POST /pack], usual: {traffic: 19}}
  label-printer: {endpoints: [POST /labels], team: logistics, on_call: bastian, usual: {traffic: 18}}
  carrier-rates: {endpoints: [GET /rates], usual: {traffic: 19}}
series:
  - {service: label-printer, family: disk, name: system.disk.in_use, levels: {6d: 0.35, 16m: 1}}
  - {service: label-printer, family: errors, levels: {17m: 0.01, 15m: 17}}
  - {service: packing-station, family: errors, levels: {17m: 0.02, 15m: 17}}
logs:
  - service: label-printer
    level: warn
    count: 12
    since: 12h
    message: >-
      logrotate: error: skipping "/var/log/labels/access.log" because parent directory has insecure permissions
  - service: label-printer
    level: error
    count: 260
    since: 16m
    message: >-
      PHP Warning:  file_put_contents(): Write of 8192 bytes failed with errno=28 No space left on device in
      /var/www/src/Spool.php on line 52
  - service: packing-station
    level: error
    count: 190
    since: 16m
    message: >-
      GuzzleHttp\Exception\ServerException: `POST http://label-printer/labels` resulted in a `500 Internal Server
      Error` response
  - service: carrier-rates
    level: error
    count: 65
    since: 11h
    message: "cURL error 28: Operation timed out after 2001 milliseconds; using the stored rate"
changes:
  - {service: packing-station, ago: 52m, kind: flag, author: imke, title: "beep-on-scan: on"}
monitors:
  - {title: Packing is failing, service: packing-station, family: errors, threshold: 4, fired: 10m}
expected:
  cause: label-printer's disk is full of an access log that logrotate skips.
  service: label-printer
  mentions: [[disk, space, volume, ENOSPC, logrotate]]
  innocent: [beep-on-scan]
