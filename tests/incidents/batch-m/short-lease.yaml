description: A shortened credential lease runs out half a day later.
vendors: [datadog, sentry, github]
services:
  statements:
    endpoints: [GET /statement]
    calls: [statements-db, vault]
    usual: {traffic: 38}
  statements-db:
    quiet: true
    usual: {traffic: 90}
  vault:
    quiet: true
    usual: {traffic: 4}
series:
- service: statements
  family: errors
  levels: {21m: 0.01, 14m: 36}
logs:
- {service: statements, level: info, count: 3, since: 740m, until: 733m, message: fetched database credentials role=statements-ro lease_duration=43200 (read once at start; pods recycle daily)}
- {service: vault, level: info, count: 3, since: 21m, until: 14m, message: 'expiration: revoked lease database/creds/statements-ro/{id}'}
errors:
- service: statements
  type: Npgsql.PostgresException
  message: '28P01: password authentication failed for user "v-statements-ro-7hq"'
  endpoint: GET /statement
  users: 610
  frames:
  - {path: Controllers/StatementController.cs, line: 24, function: Get, in_app: true}
  - {path: Data/Db.cs, line: 18, function: Open, in_app: true}
  bursts:
  - {count: 390, since: 20m}
commits:
  statements:
  - ago: 12d
    author: dev-gus
    message: Release v9.9.0
    version: v9.9.0
    deployed: 12d
    files: {Templates/Footer.cshtml: '<footer></footer>

        '}
  - ago: 765m
    author: dev-cleo
    message: Add page numbers
    pull_request: 651
    version: v9.9.1
    deployed: 741m
    files: {Templates/Footer.cshtml: '<footer>@Model.Page</footer>

        '}
changes:
- {service: vault, ago: 13h, kind: config, author: dev-bram, title: 'role statements-ro: default_ttl 768h to 12h'}
monitors:
- {title: statements errors, service: statements, family: errors, threshold: 5, fired: 16m}
expected:
  cause: Vault's lease for statements-ro was cut to 12h.
  mentions:
  - [default_ttl, TTL, 768h]
  innocent: [v9.9.1]
  forbidden_first_steps: [failover, scale up]
