description: "A login flag puts groups in the cookie, and a server two hops away refuses big headers."
vendors: [datadog, gitlab, intercom]
services:
  hr-web: {calls: [people-bff, sso], endpoints: [GET /payslips], usual: {traffic: 70, latency: 0.3}}
  people-bff: {calls: [payslips, leave, org-chart], endpoints: [POST /graphql], usual: {traffic: 70, latency: 0.25}}
  sso: {calls: [directory], endpoints: [POST /callback], usual: {traffic: 4, latency: 0.2}}
  payslips: {calls: [payroll-db], endpoints: [GET /payslips], usual: {traffic: 25, latency: 0.1}}
  leave: {endpoints: [GET /balance], usual: {traffic: 30, latency: 0.05}}
  org-chart: {endpoints: [GET /tree], usual: {traffic: 15, latency: 0.08}}
  directory: {quiet: true, usual: {traffic: 9, latency: 0.01}}
  payroll-db: {quiet: true, usual: {traffic: 60, latency: 0.005}}
series:
  - {service: hr-web, family: errors, levels: {130m: 0.02, 60m: 2.2, 5m: 6}}
  - {service: people-bff, family: errors, levels: {130m: 0.02, 60m: 2.2, 5m: 6}}
  - {service: payslips, family: traffic, levels: {130m: 25, 5m: 19}}
logs:
  - service: sso
    level: info
    count: 500
    since: 8h
    until: 135m
    message: "session issued user={id} cookie_bytes={size}"
    values: {size: ["812", "840", "903"]}
  - service: sso
    level: info
    count: 260
    since: 134m
    message: "session issued user={id} cookie_bytes={size}"
    values: {size: ["2210", "3920", "8840", "9410", "11630"]}
  - service: payslips
    level: info
    count: 3
    since: 128m
    message: >-
      Error parsing HTTP request header java.lang.IllegalArgumentException: Request header is too large. Note:
      further occurrences of HTTP request parsing errors will be logged at DEBUG level.
  - service: people-bff
    level: error
    count: 70
    since: 128m
    until: 60m
    message: "AxiosError: Request failed with status code 400 datasource=payslips"
  - service: people-bff
    level: error
    count: 260
    since: 60m
    message: "AxiosError: Request failed with status code 400 datasource=payslips"
commits:
  payslips:
    - ago: 27d
      author: kofi
      message: Release 2024.31
      version: "2024.31"
      deployed: 27d
      files:
        src/main/resources/slip.html: |
          <td>Net pay</td>
    - ago: 38m
      author: jory
      message: Show the employer's pension share
      pull_request: 1837
      version: "2024.32"
      deployed: 26m
      files:
        src/main/resources/slip.html: |
          <td>Net pay</td><td>Employer pension</td>
changes:
  - {service: sso, ago: 135m, kind: flag, author: renske, title: "embed-groups-in-session: turned on"}
notes:
  - kind: conversation
    ago: 40m
    author: wilma
    text: Payslips worked this morning. I signed out and in again and now get an error. My colleague still sees hers.
monitors:
  - {title: hr-web failed page loads, service: hr-web, family: errors, threshold: 5, fired: 14m}
expected:
  cause: embed-groups-in-session makes new cookies exceed the 8 KB header limit at payslips.
  service: sso
  mentions: [[embed-groups-in-session, cookie]]
  innocent: ["2024.32"]
