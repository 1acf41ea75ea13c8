description: The weekly digest fills a queue that workers are emptying on time.
vendors: [datadog, github]
config:
  services:
    mail-workers:
      metrics:
        sidekiq_queue_size:
          source: datadog
          query: "avg:sidekiq.queue.size{service:mail-workers,env:prod}"
          family: saturation
services:
  digest-scheduler: {calls: [jobs-redis], endpoints: [job enqueue], usual: {traffic: 0.1}}
  mail-workers: {calls: [jobs-redis], endpoints: [DigestJob, ReceiptJob], usual: {traffic: 15, latency: 0.3}}
  jobs-redis: {quiet: true, usual: {traffic: 300}}
series:
  - service: mail-workers
    family: saturation
    name: sidekiq.queue.size
    levels: {10102m: 20, 10099m: 81000, 10075m: 20, 22m: 20, 19m: 84000, 1m: 17000}
  - {service: mail-workers, family: traffic, levels: {22m: 15, 20m: 76}}
logs:
  - service: digest-scheduler
    level: info
    count: 1
    since: 20m
    until: 19m
    message: "Enqueued 86112 DigestJob on queue=low (schedule: weekly)"
  - service: mail-workers
    level: info
    count: 240
    since: 20m
    message: "class=DigestJob jid={id} queue=low elapsed=0.{ms} INFO: done"
  - service: mail-workers
    level: info
    count: 60
    since: 40m
    message: "class=ReceiptJob jid={id} queue=critical waited=0.0{n} INFO: done"
commits:
  mail-workers:
    - ago: 20d
      author: sorrel
      message: Add a footer
      version: r918
      deployed: 19d
      files:
        app/views/digest/footer.erb: |
          <p>Unsubscribe</p>
    - ago: 135m
      author: cleo
      message: Reword the digest's footer
      pull_request: 921
      version: r921
      deployed: 85m
      files:
        app/views/digest/footer.erb: |
          <p>Unsubscribe or change how often</p>
monitors:
  - title: "Sidekiq backlog above 15,000"
    service: mail-workers
    family: saturation
    threshold: 15000
    fired: 10m
    metric: sidekiq.queue.size
expected:
  cause: "The weekly burst is draining at its usual pace, and urgent mail is not delayed."
  inconclusive: true
  innocent: [r921]
