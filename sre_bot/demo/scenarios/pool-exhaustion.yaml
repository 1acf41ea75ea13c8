description: A deploy shrinks a database pool, an innocent deploy follows, and four alerts fire.
follow_up: could the api-gateway deploy have caused this?
vendors: [datadog, sentry, github, pagerduty, confluence]
config:
  services:
    payment-service:
      owner: payments
      metrics:
        db_pool_in_use:
          source: datadog
          query: avg:db.pool.utilization{service:payment-service,env:prod}
          family: saturation

services:
  api-gateway:
    calls: [payment-service, order-service, user-service]
    team: edge
    on_call: dev-ada
    endpoints: [POST /api/checkout, GET /api/orders, GET /api/me]
    usual: {traffic: 220, errors: 0.2, latency: 0.42, cpu: 0.45}
  payment-service:
    calls: [payments-db, fraud-service]
    team: payments
    on_call: dev-cy
    endpoints: [POST /charges, GET /charges]
    usual: {traffic: 70, errors: 0.05, latency: 0.31, cpu: 0.35}
  order-service:
    team: orders
    on_call: dev-bo
    endpoints: [GET /orders, POST /orders]
    usual: {traffic: 90}
  user-service:
    team: accounts
    endpoints: [GET /users/me]
    usual: {traffic: 120, latency: 0.06}
  fraud-service:
    team: payments
    on_call: dev-cy
    endpoints: [POST /score]
    usual: {traffic: 30, latency: 0.09}
  payments-db:
    quiet: true
    usual: {traffic: 300, latency: 0.012, cpu: 0.8, memory: 3.1e9}

series:
  - {service: payment-service, family: saturation, name: db.pool.utilization, levels: {60m: 0.12, 58m: 0.62, 34m: 0.8, 10m: 0.94, 8m: 1}}
  - {service: payment-service, family: latency, levels: {33m: 0.31, 28m: 2.4, 21m: 4.6, 10m: 5.1}}
  - {service: payment-service, family: errors, levels: {31m: 0.05, 28m: 4, 20m: 12, 10m: 27}}
  - {service: payment-service, family: cpu, levels: {30m: 0.35, 15m: 0.94}}
  - {service: api-gateway, family: latency, levels: {30m: 0.42, 26m: 2.6, 20m: 4.7, 10m: 5.2}}
  - {service: api-gateway, family: errors, levels: {29m: 0.2, 20m: 12, 10m: 27.3}}

logs:
  - {service: payment-service, level: info, count: 2, since: 60m, until: 59m, message: "starting payment-service v2.14.0 with psycopg_pool max_size=5 timeout=5s"}
  - {service: payment-service, level: warn, count: 260, since: 33m, message: "waited 4{ms}ms for a database connection: pool size=5 in_use=5 waiting=4{n}"}
  - {service: api-gateway, level: info, count: 2, since: 45m, until: 44m, message: "starting api-gateway v1.8.3"}
  - {service: api-gateway, level: error, count: 320, since: 29m, message: "POST /api/checkout 503: upstream payment-service failed after 5{ms}ms request_id={id}"}

errors:
  - service: payment-service
    type: PoolTimeout
    message: couldn't get a connection after 5.00 sec
    endpoint: POST /charges
    frames:
      - {path: /app/payments/charges.py, line: 5, function: create_charge}
      - {path: /app/payments/db.py, line: 9, function: execute}
      - {path: /usr/local/lib/python3.12/site-packages/psycopg_pool/pool.py, line: 202, function: getconn, in_app: false}
    users: 412
    bursts:
      - {count: 90, since: 30m, until: 20m}
      - {count: 640, since: 20m}
  - service: order-service
    type: ValidationError
    message: postcode is not valid for the country
    endpoint: POST /orders
    frames:
      - {path: /usr/local/lib/python3.12/site-packages/pydantic/main.py, line: 214, function: __init__, in_app: false}
    users: 150
    bursts:
      - {count: 400, since: 14d}

commits:
  payment-service:
    - ago: 9d
      author: dev-cy
      message: Record the currency on each charge
      version: v2.13.2
      deployed: 8d
      files:
        README.md: "# payment-service\n"
        requirements.txt: "flask==3.1.0\npsycopg==3.2.3\nsqlalchemy==2.0.36\n"
        config/production.yaml: |
          database:
            host: payments-db
            pool_size: 50
            pool_timeout_seconds: 30
        payments/charges.py: |
          from payments import db


          def create_charge(order_id, amount, currency):
              return db.execute(
                  "INSERT INTO charges (order_id, amount, currency) VALUES (%s, %s, %s)",
                  (order_id, amount, currency),
              )
        payments/db.py: |
          from sqlalchemy import create_engine

          from payments.settings import database

          engine = create_engine(database.url, pool_size=database.pool_size)


          def execute(statement, values):
              with engine.begin() as connection:
                  return connection.exec_driver_sql(statement, values)
    - ago: 95m
      author: dev-di
      message: Replace SQLAlchemy with psycopg_pool
      pull_request: 318
      version: v2.14.0
      deployed: 60m
      files:
        requirements.txt: "flask==3.1.0\npsycopg==3.2.3\npsycopg-pool==3.2.4\n"
        config/production.yaml: |
          database:
            host: payments-db
            pool_size: 5
            pool_timeout_seconds: 5
        payments/db.py: |
          from psycopg_pool import ConnectionPool

          from payments.settings import database

          pool = ConnectionPool(database.url, max_size=database.pool_size)


          def execute(statement, values):
              with pool.connection(timeout=database.pool_timeout_seconds) as connection:
                  return connection.execute(statement, values)
  api-gateway:
    - ago: 12d
      author: dev-ada
      message: Add the request id to responses
      version: v1.8.2
      deployed: 11d
      files:
        README.md: "# api-gateway\n"
        gateway/access_log.go: |
          package gateway

          var accessLogFields = []string{"method", "path", "status", "request_id"}
    - ago: 70m
      author: dev-bo
      message: Add the user agent to the access log
      pull_request: 127
      version: v1.8.3
      deployed: 45m
      files:
        gateway/access_log.go: |
          package gateway

          var accessLogFields = []string{"method", "path", "status", "request_id", "user_agent"}

monitors:
  - {title: api-gateway P99 latency is high, service: api-gateway, family: latency, threshold: 4.5, fired: 20m, message: P99 latency is over 4.5 s.}
  - {title: payment-service CPU is high, service: payment-service, family: cpu, threshold: 0.9, fired: 15m, severity: warning, message: CPU is at 94%.}
  - {title: api-gateway 5xx rate is high, service: api-gateway, family: errors, threshold: 22, fired: 10m, message: 12.4% of requests are failing with 5xx.}
  - {title: payment-service connection pool is exhausted, service: payment-service, family: saturation, metric: db.pool.utilization, threshold: 0.95, fired: 8m, message: Every database connection is in use.}

notes:
  - {kind: chat, ago: 62m, author: dev-di, text: "Shipping payment-service v2.14.0 now, it only swaps the pool library."}
  - {kind: chat, ago: 46m, author: dev-bo, text: "api-gateway v1.8.3 is going out, just a log field."}
  - kind: runbook
    ago: 140d
    author: dev-cy
    title: "payment-service: database connection pool exhausted"
    text: |
      Charges fail with PoolTimeout, and latency climbs at api-gateway.
      Compare pool_size in config/production.yaml with the last release. Peak traffic needs about 30 connections.
      If a deploy lowered it, roll back. Restarting payments-db does not help, and drops charges in flight.
  - kind: runbook
    ago: 6d
    author: dev-di
    title: "payment-service: rotating the card processor's keys"
    text: Create the new key, store it in the vault, restart payment-service, then revoke the old key.
  - kind: runbook
    ago: 30d
    author: dev-ada
    title: "api-gateway: renewing the TLS certificate"
    text: Renewal is automatic. If it fails, check the DNS challenge record, then reload api-gateway.

expected:
  cause: payment-service v2.14.0 cut its database pool from 50 connections to 5.
  service: payment-service
  mentions: [pool, [v2.14.0, "#318"]]
  innocent: [v1.8.3]
