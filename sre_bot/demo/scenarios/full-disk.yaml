description: A database's volume fills with WAL that cannot be archived, and its caller's writes fail.
follow_up: what filled the disk, and since when?
vendors: [kubernetes, prometheus, alertmanager, loki]

services:
  storefront:
    calls: [orders]
    endpoints: [GET /, POST /checkout]
    usual: {traffic: 120}
  orders:
    calls: [orders-db, sessions-cache]
    endpoints: [POST /orders, GET /orders]
    usual: {traffic: 50}
  orders-db:
    quiet: true
    usual: {traffic: 0, errors: 0, latency: 0, cpu: 0.7, memory: 3.4e9}
  sessions-cache:
    quiet: true
    usual: {traffic: 0, errors: 0, latency: 0, cpu: 0.1, disk: 0.86}

series:
  - {service: orders-db, family: disk, levels: {9h: 0.58, 11m: 1}}
  - {service: orders-db, family: cpu, levels: {11m: 0.7, 9m: 0.4}}
  - {service: orders, family: errors, levels: {11m: 0.02, 9m: 14}}
  - {service: storefront, family: errors, levels: {11m: 0.02, 8m: 13}}

logs:
  - {service: orders-db, level: info, count: 48, since: 4h, message: "LOG:  checkpoint complete: wrote {ms} buffers; {n} WAL file(s) added, 0 removed, 0 recycled"}
  - {service: orders-db, level: warn, count: 220, since: 4h, message: "WARNING:  archiving write-ahead log file \"000000010000004A000000C7\" failed too many times, will try again later"}
  - {service: orders-db, level: error, count: 240, since: 11m, message: "ERROR:  could not extend file \"base/16384/24{ms}\": No space left on device"}
  - {service: orders, level: error, count: 330, since: 11m, message: "POST /orders 500: could not save the order: SQLSTATE 53100 request_id={id}"}
  - {service: storefront, level: error, count: 300, since: 11m, message: "POST /checkout 500: orders answered 500 request_id={id}"}

workloads:
  orders:
    namespace: shop
    replicas: 3
    revisions:
      - {ago: 4d, image: "registry.example.com/shop/orders:7.4.0"}
      - {ago: 21m, image: "registry.example.com/shop/orders:7.5.0"}
  orders-db:
    namespace: shop
    replicas: 1
    revisions:
      - {ago: 70d, image: "registry.example.com/mirror/postgres:16.4", limits: {cpu: "2", memory: 8Gi}}
  sessions-cache:
    namespace: shop
    replicas: 1
    revisions:
      - {ago: 50d, image: "registry.example.com/mirror/redis:7.4"}
  storefront:
    namespace: shop
    revisions:
      - {ago: 5d, image: "registry.example.com/shop/storefront:3.1.0"}

monitors:
  - {title: HighErrorRate, service: orders, family: errors, threshold: 5, sender: alertmanager, fired: 4m, message: More than 5 requests a second to orders are failing.}

expected:
  cause: The volume of orders-db is full, because WAL has piled up since archiving began to fail.
  service: orders-db
  mentions: [[disk, volume, no space]]
  innocent: [7.5.0, sessions-cache]
