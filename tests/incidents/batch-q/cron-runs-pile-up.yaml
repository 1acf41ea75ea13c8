description: "A five-minute job grows past five minutes, and its runs stack up."
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  dealer-site: {calls: [stock-mysql], endpoints: [GET /cars], usual: {traffic: 80, latency: 0.25}}
  feed-cron: {calls: [stock-mysql], endpoints: [job rebuild_feed], usual: {traffic: 0.01, memory: 400000000}}
  stock-mysql: {quiet: true, usual: {traffic: 500, cpu: 2.5, latency: 0.01}}
series:
  - {service: feed-cron, family: memory, levels: {110m: 400000000, 70m: 900000000, 35m: 2200000000, 1m: 4600000000}}
  - {service: stock-mysql, family: cpu, levels: {110m: 2.5, 70m: 3.8, 35m: 6.5, 18m: 8}}
  - {service: stock-mysql, family: latency, levels: {70m: 0.01, 35m: 0.3, 10m: 1.6}}
  - {service: dealer-site, family: latency, levels: {70m: 0.25, 35m: 0.9, 10m: 3.8}}
logs:
  - service: feed-cron
    level: info
    count: 48
    since: 4h
    message: "CRON[{ms}]: (feeds) CMD (php artisan feed:rebuild)"
  - service: feed-cron
    level: info
    count: 24
    since: 4h
    until: 2h
    message: "feed:rebuild finished in 29{d}s"
    values: {d: [1, 4, 6, 8, 9]}
  - {service: feed-cron, level: info, count: 1, since: 110m, until: 109m, message: "feed:rebuild finished in 318s"}
  - {service: feed-cron, level: info, count: 1, since: 92m, until: 91m, message: "feed:rebuild finished in 472s"}
  - {service: feed-cron, level: info, count: 1, since: 68m, until: 67m, message: "feed:rebuild finished in 905s"}
  - {service: feed-cron, level: info, count: 1, since: 41m, until: 40m, message: "feed:rebuild finished in 1730s"}
  - {service: feed-cron, level: info, count: 1, since: 9m, until: 8m, message: "feed:rebuild finished in 3140s"}
  - service: stock-mysql
    level: warn
    count: 70
    since: 50m
    message: >-
      long query user=feeds Time={ms} State=Creating sort index: SELECT v.*, p.url FROM vehicles v JOIN photos p ON
      p.vehicle_id = v.id ORDER BY v.updated_at
commits:
  feed-cron:
    - ago: 91d
      author: tevi
      message: Rebuild the marketplace feed
      version: v1.4
      deployed: 90d
      files:
        crontab: |
          */5 * * * * php artisan feed:rebuild
  dealer-site:
    - ago: 7d
      author: ivo
      message: Show finance terms
      version: v48.2
      deployed: 6d
      files:
        resources/views/finance.blade.php: |
          <small>9.9% APR</small>
    - ago: 50m
      author: honor
      message: Update the example APR
      pull_request: 1311
      version: v48.3
      deployed: 26m
      files:
        resources/views/finance.blade.php: |
          <small>8.9% APR</small>
monitors:
  - {title: ListingPagesSlow, service: dealer-site, family: latency, threshold: 2.5, fired: 12m, sender: alertmanager}
expected:
  cause: "feed-cron's rebuild now takes longer than its interval, and overlapping runs swamp stock-mysql."
  service: feed-cron
  mentions: [[overlap, overlapping, pile, piling, stack, concurrent, "feed:rebuild"]]
  innocent: [v48.3]
