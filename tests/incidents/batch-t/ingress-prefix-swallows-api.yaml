description: A new ingress rule for the help centre also catches the health-plan API.
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, github]
services:
  patient-web: {calls: [edge-router], endpoints: [GET /coverage, GET /home], usual: {traffic: 58}}
  edge-router: {calls: [plans-api, help-centre, appointments], endpoints: [proxy], usual: {traffic: 130}}
  plans-api: {endpoints: [GET /health-plans], usual: {traffic: 36}}
  help-centre: {endpoints: [GET /help], usual: {traffic: 5}}
  appointments: {endpoints: [GET /appointments], usual: {traffic: 85}}
series:
  - {service: patient-web, family: errors, levels: {20m: 0.03, 19m: 34}}
  - {service: plans-api, family: traffic, levels: {20m: 36, 19m: 0.4}}
  - {service: help-centre, family: traffic, levels: {20m: 5, 19m: 41}}
logs:
  - service: patient-web
    level: error
    count: 330
    since: 19m
    message: >-
      SyntaxError: Unexpected token '<', "<!DOCTYPE "... is not valid JSON at loadCoverage (coverage.js:27:31)
  - service: edge-router
    level: info
    count: 120
    since: 2h
    until: 20m
    message: '{"path":"/health-plans/{ms}","status":200,"upstream":"plans-api"}'
  - service: edge-router
    level: info
    count: 200
    since: 19m
    message: '{"path":"/health-plans/{ms}","status":200,"upstream":"help-centre"}'
commits:
  edge-router:
    - ago: 33d
      author: anouk
      message: Route the help centre
      version: r211
      deployed: 33d
      files:
        routes.yaml: |
          routes:
            - {prefix: /help, to: help-centre}
            - {prefix: /health-plans, to: plans-api}
            - {prefix: /appointments, to: appointments}
    - ago: 45m
      author: fennick
      message: Serve the health articles too
      pull_request: 96
      version: r212
      deployed: 20m
      files:
        routes.yaml: |
          routes:
            - {prefix: /help, to: help-centre}
            - {prefix: /health, to: help-centre}
            - {prefix: /health-plans, to: plans-api}
            - {prefix: /appointments, to: appointments}
  patient-web:
    - ago: 5d
      author: lio
      message: Add the theme
      version: v12.8.0
      deployed: 5d
      files:
        theme.css: |
          :root { --link: #3a7bd5; }
    - ago: 3h
      author: lio
      message: Darken links for contrast
      version: v12.8.1
      deployed: 95m
      files:
        theme.css: |
          :root { --link: #1f5aa8; }
monitors:
  - {title: PatientWeb5xx, service: patient-web, family: errors, threshold: 5, fired: 13m, sender: alertmanager}
expected:
  cause: edge-router r212 added a /health prefix that sends /health-plans to help-centre.
  service: edge-router
  mentions: [[r212, "#96", prefix, misrout]]
  innocent: [v12.8.1]
