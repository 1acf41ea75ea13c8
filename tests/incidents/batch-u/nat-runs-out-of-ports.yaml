description: "Outbound traffic outgrows the NAT gateway's ports, and calls to several providers time out."
vendors: [datadog, github]
services:
  hotel-search: {calls: [supplier-hub], endpoints: [GET /availability], usual: {traffic: 120, latency: 1.4}}
  supplier-hub: {calls: [egress-nat], endpoints: [POST /shop], usual: {traffic: 120, latency: 1.2}}
  guest-mail: {calls: [egress-nat], endpoints: [POST /confirmation], usual: {traffic: 8}}
  egress-nat: {quiet: true, calls: [bedbank, roomlink, mailjetty], usual: {traffic: 900, saturation: 0.74, errors: 0}}
  bedbank: {outside: true}
  roomlink: {outside: true}
  mailjetty: {outside: true}
series:
  - {service: hotel-search, family: traffic, levels: {3h: 120, 30m: 163, 2m: 168}}
  - {service: supplier-hub, family: traffic, levels: {3h: 120, 30m: 163, 2m: 168}}
  - {service: egress-nat, family: saturation, levels: {3h: 0.74, 30m: 1}}
  - {service: egress-nat, family: errors, levels: {30m: 0, 22m: 70, 2m: 105}}
  - {service: supplier-hub, family: errors, levels: {30m: 0.2, 22m: 14, 2m: 21}}
  - {service: guest-mail, family: errors, levels: {30m: 0.01, 22m: 0.6, 2m: 0.9}}
  - {service: hotel-search, family: errors, levels: {30m: 0.1, 22m: 12, 2m: 18}}
logs:
  - service: supplier-hub
    level: error
    count: 260
    since: 29m
    message: "io.netty.channel.ConnectTimeoutException: connection timed out after 3000 ms: {host}:443"
    values: {host: [xml.bedbank.example, api.roomlink.example]}
  - service: guest-mail
    level: error
    count: 35
    since: 28m
    message: "ConnectTimeoutError: Connect Timeout Error (attempted address: send.mailjetty.example:443)"
  - service: egress-nat
    level: warn
    count: 110
    since: 30m
    message: '{"allocation_status": "DROPPED", "reason": "OUT_OF_RESOURCES", "nat_ips": 1, "ports_in_use": 64512}'
commits:
  supplier-hub:
    - ago: 12d
      author: teo
      message: Map board types
      version: v33.0.0
      deployed: 12d
      files:
        boards.csv: |
          BB,Breakfast
    - ago: 9h
      author: teo
      message: Map half board
      pull_request: 2150
      version: v33.0.2
      deployed: 7h
      files:
        boards.csv: |
          BB,Breakfast
          HB,Half board
monitors:
  - {title: hotel-search errors, service: hotel-search, family: errors, threshold: 8, fired: 18m}
expected:
  cause: egress-nat has used all the ports of its one address and drops new outbound connections.
  service: egress-nat
  mentions: [[ports, port limit, port exhaustion, port allocation, SNAT, OUT_OF_RESOURCES, exhausted, exhaustion]]
  innocent: [v33.0.2]
