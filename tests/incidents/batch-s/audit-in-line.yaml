description: A flag makes every permission check wait for an audit write.
vendors: [datadog, gitlab]
services:
  drive-web: {calls: [folders, previews], endpoints: [GET /folder], usual: {traffic: 120, latency: 0.25}}
  folders: {calls: [permissions, files-db], endpoints: [GET /children], usual: {traffic: 120, latency: 0.18}}
  previews: {calls: [permissions], endpoints: [GET /preview], usual: {traffic: 60, latency: 0.2}}
  permissions: {calls: [acl-cache, audit-log], endpoints: [POST /check], usual: {traffic: 1500, latency: 0.004}}
  audit-log: {calls: [audit-store], endpoints: [POST /entries], usual: {traffic: 15, latency: 0.09}}
  acl-cache: {quiet: true, usual: {traffic: 1500, latency: 0.001}}
  files-db: {quiet: true, usual: {traffic: 300, latency: 0.005}}
  audit-store: {quiet: true, usual: {traffic: 15, latency: 0.07, cpu: 0.4}}
series:
  - {service: audit-log, family: traffic, levels: {28m: 15, 26m: 1400}}
  - {service: audit-store, family: traffic, levels: {28m: 15, 26m: 1400}}
  - {service: audit-store, family: cpu, levels: {28m: 0.4, 26m: 2.5}}
  - {service: permissions, family: latency, levels: {28m: 0.004, 26m: 0.11}}
  - {service: folders, family: latency, levels: {28m: 0.18, 26m: 2.4}}
  - {service: previews, family: latency, levels: {28m: 0.2, 26m: 0.31}}
  - {service: drive-web, family: latency, levels: {28m: 0.25, 26m: 2.5}}
logs:
  - {service: previews, level: error, count: 1400, since: 2d, message: "soffice exited with status 81 file={id}"}
spans:
  - service: folders
    count: 40
    since: 3h
    until: 29m
    resource: GET /children
    seconds: 0.09
    children:
      - {service: files-db, resource: SELECT children, seconds: 0.005}
      - service: permissions
        resource: POST /check
        seconds: 0.003
        repeat: 20
        children: [{service: acl-cache, resource: GET, seconds: 0.001}]
  - service: folders
    count: 40
    since: 26m
    resource: GET /children
    seconds: 1.9
    children:
      - {service: files-db, resource: SELECT children, seconds: 0.005}
      - service: permissions
        resource: POST /check
        seconds: 0.09
        repeat: 20
        children:
          - {service: acl-cache, resource: GET, seconds: 0.001}
          - {service: audit-log, resource: POST /entries, seconds: 0.085}
changes:
  - {service: permissions, ago: 28m, kind: flag, author: corentin, title: "compliance-mode-strict: turned on"}
  - {service: drive-web, ago: 27m, kind: flag, author: maple, title: "grid-view-default: turned on"}
monitors:
  - {title: Folder listing is slow, service: drive-web, family: latency, threshold: 1.5, fired: 20m}
expected:
  cause: compliance-mode-strict makes each check write its audit entry synchronously.
  service: permissions
  mentions: [compliance-mode-strict]
  innocent: [grid-view-default]
