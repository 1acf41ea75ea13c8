description: "A mail relay's address lands on a blocklist, and sign-in links bounce."
vendors: [datadog, github, intercom]
services:
  magic-link: {calls: [postfix], endpoints: [POST /link, GET /verify], usual: {traffic: 16}}
  postfix: {endpoints: [smtp deliver], usual: {traffic: 14}}
series:
  - {service: postfix, family: errors, levels: {68m: 0.1, 55m: 5, 35m: 8.5}}
  - {service: magic-link, family: traffic, levels: {68m: 16, 35m: 12}}
logs:
  - service: postfix
    level: error
    count: 250
    since: 66m
    message: >-
      postfix/smtp[{ms}]: {id}: relay={mx}:25, dsn=5.7.1, status=bounced (550 5.7.1 Service unavailable, Client host
      [192.0.2.41] blocked using Spamhaus)
    values: {mx: [mx1.mailhaven.example, in.corpmail.example, mx.postbox.example]}
  - service: postfix
    level: warn
    count: 60
    since: 12h
    message: "postfix/smtp[{ms}]: {id}: dsn=5.1.1, status=bounced (550 5.1.1 User unknown)"
  - service: postfix
    level: info
    count: 120
    since: 2h
    message: "postfix/smtp[{ms}]: {id}: relay=mx.smallhost.example:25, dsn=2.0.0, status=sent"
commits:
  magic-link:
    - ago: 14d
      author: sorrel
      message: Add a waiting page
      version: v1.18.0
      deployed: 13d
      files:
        link/page.html: |
          <h1>Check your email</h1>
    - ago: 132m
      author: dacre
      message: Reword the waiting page
      pull_request: 207
      version: v1.18.1
      deployed: 90m
      files:
        link/page.html: |
          <h1>Check your inbox</h1>
notes:
  - kind: conversation
    ago: 25m
    author: oona
    text: The sign-in email never turns up. I have looked in junk as well.
monitors:
  - {title: Bounce rate is high, service: postfix, family: errors, threshold: 4, fired: 45m}
expected:
  cause: postfix's sending address 192.0.2.41 is on the Spamhaus blocklist.
  service: postfix
  mentions: [[spamhaus, blocklist, blacklist, blocklisted, blacklisted, denylist, DNSBL, reputation]]
  innocent: [v1.18.1]
