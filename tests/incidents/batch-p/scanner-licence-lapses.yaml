description: A commercial OCR engine's licence runs out.
vendors: [datadog, github, linear]
services:
  mailroom: {calls: [ocr-engine], endpoints: [POST /letters], usual: {traffic: 8}}
  ocr-engine: {endpoints: [POST /recognise], usual: {traffic: 8, cpu: 5, latency: 3}}
series:
  - {service: ocr-engine, family: errors, levels: {36m: 0, 35m: 8}}
  - {service: ocr-engine, family: cpu, levels: {36m: 5, 34m: 0.1}}
  - {service: ocr-engine, family: latency, levels: {36m: 3, 34m: 0.02}}
  - {service: mailroom, family: errors, levels: {36m: 0, 35m: 8}}
logs:
  - service: ocr-engine
    level: warn
    count: 12
    since: 24h
    until: 1h
    message: "LicenseManager: feature TEXT_PRO expires in less than 1 day"
  - service: ocr-engine
    level: error
    count: 210
    since: 35m
    message: "Engine.Load failed: FlexNet Licensing error:-10,32. Feature has expired. Feature: TEXT_PRO"
  - service: mailroom
    level: error
    count: 200
    since: 35m
    message: "Letter {id} left unindexed: The remote server returned an error: (500) Internal Server Error."
changes:
  - {service: mailroom, ago: 48m, kind: config, author: ozzie, title: "archive retention: 90 days to 120 days"}
notes:
  - kind: ticket
    ago: 20d
    author: philippa
    title: Yearly software renewals
    text: Three quotes are with procurement. Still no purchase order for the OCR one.
monitors:
  - {title: Letters are not being indexed, service: mailroom, family: errors, threshold: 2, fired: 28m}
expected:
  cause: ocr-engine's TEXT_PRO licence has expired.
  service: ocr-engine
  mentions: [[licence, license, licensing]]
