description: "A log that stopped rotating fills a host's disk, and uploads fail."
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  print-shop: {calls: [upload-proxy], endpoints: [POST /orders/artwork], usual: {traffic: 12}}
  upload-proxy: {calls: [artwork-store], endpoints: [POST /upload], usual: {traffic: 12, disk: 0.9}}
  artwork-store: {endpoints: [PUT /files], usual: {traffic: 12, disk: 0.41}}
series:
  - {service: upload-proxy, family: disk, levels: {7d: 0.46, 1d: 0.92, 21m: 1}}
  - {service: upload-proxy, family: errors, levels: {22m: 0, 19m: 11}}
  - {service: print-shop, family: errors, levels: {22m: 0, 19m: 11}}
  - {service: artwork-store, family: traffic, levels: {22m: 12, 19m: 1}}
logs:
  - service: upload-proxy
    level: error
    count: 170
    since: 21m
    message: >-
      [crit] 811#811: *{ms} pwrite() "/var/lib/nginx/body/00000{ms}" failed (28: No space left on device), request:
      "POST /upload HTTP/1.1"
  - service: upload-proxy
    level: error
    count: 20
    since: 21m
    message: >-
      [alert] 811#811: write() to "/var/log/nginx/access.log" failed (28: No space left on device) while logging
      request
  - service: upload-proxy
    level: warn
    count: 7
    since: 7d
    until: 3h
    message: >-
      logrotate: error: skipping "/var/log/nginx/access.log" because parent directory has insecure permissions
  - service: print-shop
    level: error
    count: 140
    since: 21m
    message: "production.ERROR: Artwork upload failed with HTTP 500 for order {id}"
commits:
  print-shop:
    - ago: 9d
      author: pell
      message: List papers
      version: v14.3
      deployed: 8d
      files:
        config/paper.php: |
          <?php
          return ['matte', 'gloss'];
    - ago: 85m
      author: tobiah
      message: Offer kraft paper
      pull_request: 760
      version: v14.4
      deployed: 38m
      files:
        config/paper.php: |
          <?php
          return ['matte', 'gloss', 'kraft'];
monitors:
  - title: ArtworkUploadsFailing
    service: print-shop
    family: errors
    threshold: 3
    fired: 14m
    sender: alertmanager
expected:
  cause: upload-proxy's disk is full because its access log has not rotated for a week.
  service: upload-proxy
  mentions: [[disk, space, ENOSPC]]
  innocent: [v14.4]
