description: Code goes out while its migration waits for approval.
vendors: [datadog, sentry, gitlab]
services:
  donor-portal: {calls: [pledges], endpoints: [GET /my-giving, POST /pledge], usual: {traffic: 27}}
  pledges: {calls: [pledges-mysql], endpoints: [GET /pledges, POST /pledges], usual: {traffic: 25}}
  pledges-mysql: {quiet: true, usual: {traffic: 70}}
series:
  - {service: pledges, family: errors, levels: {12m: 0, 10m: 23}}
  - {service: donor-portal, family: errors, levels: {12m: 0.01, 10m: 23}}
logs:
  - service: pledges
    level: info
    count: 1
    since: 13m
    until: 12m
    message: "deploy: job migrate:production is manual, skipped"
  - service: donor-portal
    level: error
    count: 170
    since: 11m
    message: "FetchError: [GET] http://pledges/pledges: 500 Internal Server Error"
errors:
  - service: pledges
    type: "Illuminate\\Database\\QueryException"
    message: "SQLSTATE[42S22]: Column not found: 1054 Unknown column 'pledges.deleted_at' in 'where clause'"
    endpoint: GET /pledges
    users: 620
    frames:
      - {path: app/Http/Controllers/PledgeController.php, line: 24, function: index}
      - path: vendor/laravel/framework/src/Illuminate/Database/Connection.php
        line: 825
        function: runQueryCallback
        in_app: false
    bursts: [{count: 390, since: 11m}]
commits:
  pledges:
    - ago: 10d
      author: pell
      message: Add pledges
      version: v10.6.2
      deployed: 9d
      files:
        app/Models/Pledge.php: |
          <?php
          class Pledge extends Model
          {
              use HasFactory;
          }
    - ago: 49m
      author: cosimo
      message: Keep cancelled pledges
      pull_request: 448
      version: v10.7.0
      deployed: 12m
      files:
        app/Models/Pledge.php: |
          <?php
          class Pledge extends Model
          {
              use HasFactory, SoftDeletes;
          }
        database/migrations/0091_soft_deletes.php: |
          <?php
          Schema::table('pledges', fn (Blueprint $t) => $t->softDeletes());
changes:
  - {service: donor-portal, ago: 16m, kind: flag, author: ulla, title: "winter-appeal-hero: on"}
monitors:
  - {title: donor-portal 5xx, service: donor-portal, family: errors, threshold: 5, fired: 6m}
expected:
  cause: "pledges v10.7.0 queries deleted_at, but its migration has not been run."
  service: pledges
  mentions: [[v10.7.0, "#448", "!448", migration, deleted_at]]
  innocent: [winter-appeal-hero]
