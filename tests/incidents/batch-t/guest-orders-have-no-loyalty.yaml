description: A release reads a loyalty tier that guests do not have.
follow_up: "what should I do?"
vendors: [datadog, sentry, github, kubernetes]
services:
  kiosk-api: {calls: [order-desk, menus], endpoints: [POST /kiosk/order], usual: {traffic: 48}}
  order-desk: {calls: [orders-mssql], endpoints: [POST /orders, GET /orders], usual: {traffic: 66}}
  menus: {endpoints: [GET /menu], usual: {traffic: 90}}
  orders-mssql: {quiet: true, usual: {traffic: 140, latency: 0.005}}
series:
  - {service: order-desk, family: errors, levels: {12m: 0.03, 9m: 17}}
  - {service: kiosk-api, family: errors, levels: {12m: 0.03, 9m: 16}}
errors:
  - service: order-desk
    type: System.NullReferenceException
    message: Object reference not set to an instance of an object.
    endpoint: POST /orders
    users: 520
    frames:
      - {path: /src/Controllers/OrdersController.cs, line: 58, function: Create}
      - {path: /src/Kitchen/Ticket.cs, line: 4, function: Ticket.For}
    bursts: [{count: 360, since: 11m}]
  - service: menus
    type: System.Threading.Tasks.TaskCanceledException
    message: A task was canceled.
    endpoint: GET /menu
    users: 30
    frames: [{path: /src/Images/Prefetch.cs, line: 22, function: WarmAsync}]
    bursts: [{count: 130, since: 2d}]
logs:
  - service: kiosk-api
    level: error
    count: 210
    since: 11m
    message: "Response status code does not indicate success: 500 (Internal Server Error). guest=True order={id}"
commits:
  order-desk:
    - ago: 10d
      author: ansel
      message: Build kitchen tickets
      version: 4.18.0
      deployed: 10d
      files:
        Kitchen/Ticket.cs: |
          public static Ticket For(Order order) => new()
          {
              Lines = order.Lines,
          };
    - ago: 50m
      author: priya-r
      message: Put gold members first in the kitchen
      pull_request: 905
      version: 4.19.0
      deployed: 12m
      files:
        Kitchen/Ticket.cs: |
          public static Ticket For(Order order) => new()
          {
              Lines = order.Lines,
              Rush = order.Member!.Tier == Tier.Gold,
          };
workloads:
  order-desk:
    namespace: shops
    replicas: 4
    revisions:
      - {ago: 10d, image: "registry.example.com/order-desk:4.18.0"}
      - {ago: 12m, image: "registry.example.com/order-desk:4.19.0"}
  menus:
    namespace: shops
    revisions:
      - {ago: 7d, image: "registry.example.com/menus:2.6.5"}
      - {ago: 8m, image: "registry.example.com/menus:2.6.6"}
monitors:
  - {title: Kiosk orders are failing, service: kiosk-api, family: errors, threshold: 4, fired: 5m}
expected:
  cause: "order-desk 4.19.0 dereferences Member, which is null for guests."
  service: order-desk
  mentions: [[4.19.0, "#905"]]
  innocent: [2.6.6]
