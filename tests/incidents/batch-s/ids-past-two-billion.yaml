description: "A table's ids pass 2^31, and a consumer that reads them as 32-bit fails."
vendors: [datadog, github, sentry]
services:
  diner-app: {calls: [ordering], endpoints: [POST /order], usual: {traffic: 130, latency: 0.3}}
  ordering: {calls: [kitchen-link, orders-db, pay], endpoints: [POST /orders], usual: {traffic: 70, latency: 0.25}}
  kitchen-link: {calls: [ticket-printer], endpoints: [POST /ticket], usual: {traffic: 70, latency: 0.1}}
  ticket-printer: {endpoints: [POST /print], usual: {traffic: 70, latency: 0.05}}
  pay: {endpoints: [POST /pay], usual: {traffic: 70, latency: 0.15}}
  receipts: {calls: [orders-db], endpoints: [GET /receipt], usual: {traffic: 30, latency: 0.04}}
  menus: {endpoints: [GET /menu], usual: {traffic: 200, latency: 0.02}}
  orders-db: {quiet: true, usual: {traffic: 330, latency: 0.004}}
series:
  - {service: ticket-printer, family: errors, levels: {13m: 0, 12m: 70}}
  - {service: kitchen-link, family: errors, levels: {13m: 0.02, 12m: 70}}
  - {service: ordering, family: errors, levels: {13m: 0.03, 12m: 70}}
  - {service: diner-app, family: errors, levels: {13m: 0.05, 12m: 70}}
logs:
  - service: ordering
    level: info
    count: 120
    since: 40m
    until: 13m
    message: "order stored id={order}"
    values: {order: ["2147371206", "2147409877", "2147452013", "2147483590"]}
  - service: ordering
    level: info
    count: 120
    since: 12m
    message: "order stored id={order}"
    values: {order: ["2147483702", "2147491155", "2147510480", "2147529931"]}
  - {service: kitchen-link, level: error, count: 340, since: 12m, message: "printer service refused the ticket: 500"}
errors:
  - service: ticket-printer
    type: System.Text.Json.JsonException
    message: "The JSON value could not be converted to System.Int32. Path: $.orderId"
    endpoint: POST /print
    users: 380
    frames: [{path: Printing/Ticket.cs, line: 1, function: Read}]
    bursts: [{count: 400, since: 12m}]
commits:
  ticket-printer:
    - ago: 44d
      author: marit
      message: Release v1.8.0
      version: v1.8.0
      deployed: 44d
      files:
        Printing/Ticket.cs: |
          record Ticket(int OrderId, string[] Lines);
    - ago: 13d
      author: sunil
      message: Print allergies
      pull_request: 495
      version: v1.8.1
      deployed: 12d
      files:
        Printing/Ticket.cs: |
          record Ticket(int OrderId, string[] Lines, string[] Allergies);
  kitchen-link:
    - ago: 32d
      author: saskia
      message: Release v6.40.0
      version: v6.40.0
      deployed: 32d
      files:
        ticket.go: |
          lines := o.Lines
    - ago: 130m
      author: merrin
      message: Send starters first
      pull_request: 859
      version: v6.40.1
      deployed: 18m
      files:
        ticket.go: |
          lines := byCourse(o.Lines)
monitors:
  - {title: Orders are not reaching kitchens, service: diner-app, family: errors, threshold: 15, fired: 8m}
expected:
  cause: "Order ids passed 2,147,483,647, and ticket-printer reads them as Int32."
  service: ticket-printer
  mentions: [[int32, 32-bit, 32 bit, overflow, "2147483647", "2^31"]]
  innocent: [v6.40.1]
