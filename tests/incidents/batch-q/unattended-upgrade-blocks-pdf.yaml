description: An automatic OS update tightens ImageMagick's policy on the worker hosts.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  doc-portal: {calls: [previewer], endpoints: [GET /preview], usual: {traffic: 28}}
  previewer:
    endpoints: [POST /preview]
    usual: {traffic: 27}
    parts:
      - {labels: {instance: prev-1}, levels: {errors: {44m: 0, 43m: 5}}}
      - {labels: {instance: prev-2}, levels: {errors: {23m: 0, 22m: 5}}}
      - {labels: {instance: prev-3}}
series:
  - {service: doc-portal, family: errors, levels: {44m: 0.01, 43m: 5, 23m: 5, 22m: 10}}
logs:
  - service: previewer
    level: info
    count: 1
    since: 45m
    until: 44m
    message: "unattended-upgrades: Packages that will be upgraded: imagemagick-6-common libmagickcore-6.q16-6 tzdata"
    attributes: {instance: prev-1}
  - service: previewer
    level: error
    count: 176
    since: 43m
    message: >-
      MiniMagick::Error: `convert /tmp/{id}.pdf[0] out.png` failed with status 1: attempt to perform an operation not
      allowed by the security policy `PDF' @ error/constitute.c/IsCoderAuthorized/426
    attributes: {instance: prev-1}
  - service: previewer
    level: info
    count: 1
    since: 24m
    until: 23m
    message: "unattended-upgrades: Packages that will be upgraded: imagemagick-6-common libmagickcore-6.q16-6 tzdata"
    attributes: {instance: prev-2}
  - service: previewer
    level: error
    count: 92
    since: 22m
    message: >-
      MiniMagick::Error: `convert /tmp/{id}.pdf[0] out.png` failed with status 1: attempt to perform an operation not
      allowed by the security policy `PDF' @ error/constitute.c/IsCoderAuthorized/426
    attributes: {instance: prev-2}
  - service: doc-portal
    level: error
    count: 160
    since: 43m
    message: "preview unavailable for document {id} (500 from previewer)"
commits:
  previewer:
    - ago: 16d
      author: ivo
      message: Configure puma
      version: v2.3.1
      deployed: 15d
      files:
        config/puma.rb: |
          tag 'preview'
          workers 4
    - ago: 171m
      author: sixten
      message: Name the process after the service
      pull_request: 119
      version: v2.3.2
      deployed: 2h
      files:
        config/puma.rb: |
          tag 'previewer'
          workers 4
monitors:
  - {title: PreviewErrors, service: doc-portal, family: errors, threshold: 7, fired: 16m, sender: alertmanager}
expected:
  cause: unattended-upgrades installed an ImageMagick that forbids PDFs on two previewer hosts.
  service: previewer
  mentions: [[unattended, imagemagick, OS update, package upgrade, package update]]
  innocent: [v2.3.2]
