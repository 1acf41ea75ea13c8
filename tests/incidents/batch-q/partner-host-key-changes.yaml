description: "A partner moves its SFTP server, and the pinned host key no longer matches."
vendors: [datadog, github]
services:
  purchasing: {calls: [edi-sender], endpoints: [POST /purchase-orders], usual: {traffic: 4}}
  edi-sender: {calls: [norvik-sftp, halden-sftp], endpoints: [job send], usual: {traffic: 3}}
  norvik-sftp: {outside: true}
  halden-sftp: {outside: true}
series:
  - {service: edi-sender, family: errors, levels: {52m: 0, 50m: 1.2}}
logs:
  - service: edi-sender
    level: error
    count: 160
    since: 51m
    message: >-
      com.jcraft.jsch.JSchException: HostKey has been changed: sftp.norvik.example (203.0.113.88) partner=norvik
      file=PO-{ms}.edi
  - service: edi-sender
    level: info
    count: 70
    since: 4h
    until: 70m
    message: "uploaded PO-{ms}.edi partner=norvik host=sftp.norvik.example (198.51.100.17)"
  - {service: edi-sender, level: info, count: 130, since: 4h, message: "uploaded PO-{ms}.edi partner=halden"}
commits:
  edi-sender:
    - ago: 18d
      author: marlo
      message: List contacts
      version: 3.5.0
      deployed: 17d
      files:
        src/main/resources/contacts.yml: |
          escalation: buying-team
    - ago: 106m
      author: tarquin
      message: Update the escalation contact
      pull_request: 171
      version: 3.5.1
      deployed: 80m
      files:
        src/main/resources/contacts.yml: |
          escalation: supply-desk
notes:
  - kind: chat
    ago: 12d
    author: rosalind
    text: Norvik's account manager mentioned that they are changing data centres some time this month.
monitors:
  - title: Purchase orders are not reaching suppliers
    service: edi-sender
    family: errors
    threshold: 0.5
    fired: 35m
expected:
  cause: "Norvik's SFTP server moved and has a new host key, which edi-sender rejects."
  mentions: [[host key, hostkey, host-key, known_hosts, fingerprint], [norvik, norvik-sftp]]
  innocent: [3.5.1]
