description: "A scheduled job hangs without an error, later runs are skipped, and its data goes stale."
vendors: [datadog, github]
services:
  transfer-quotes: {calls: [fx-store], endpoints: [POST /quote], usual: {traffic: 46}}
  fx-refresher: {calls: [fx-store], quiet: true, usual: {traffic: 0.2, cpu: 0.15}}
  fx-store: {quiet: true, usual: {traffic: 50, latency: 0.001}}
series:
  - {service: fx-refresher, family: traffic, levels: {79m: 0.2, 77m: 0}}
  - {service: fx-refresher, family: cpu, levels: {79m: 0.15, 77m: 0.002}}
  - {service: transfer-quotes, family: errors, levels: {23m: 0.03, 22m: 45}}
logs:
  - service: fx-refresher
    level: info
    count: 34
    since: 4h
    until: 83m
    message: 'Job "refresh_rates" executed successfully, 162 pairs written'
  - service: fx-refresher
    level: info
    count: 1
    since: 78m
    until: 77m
    message: 'Running job "refresh_rates": opening the SFTP session'
  - service: fx-refresher
    level: warn
    count: 15
    since: 73m
    message: >-
      Execution of job "refresh_rates (trigger: interval[0:05:00])" skipped: maximum number of running instances
      reached (1)
  - service: transfer-quotes
    level: error
    count: 320
    since: 23m
    message: '{"severity":"ERROR","message":"refusing to quote: rate for {pair} is older than 60m"}'
    values: {pair: [EUR/INR, GBP/NGN, USD/MXN, USD/PHP]}
commits:
  transfer-quotes:
    - ago: 29d
      author: lior
      message: Refuse old rates
      version: v8.8.0
      deployed: 29d
      files:
        quote/fresh.go: |
          const maxAge = 60 * time.Minute
    - ago: 100m
      author: abena
      message: Add the rate to the quote's log line
      pull_request: 530
      version: v8.9.0
      deployed: 35m
      files:
        quote/log.go: |
          func logQuote(q Quote) {
          	slog.Info("quoted", "pair", q.Pair, "rate", q.Rate)
          }
monitors:
  - {title: Quotes are failing, service: transfer-quotes, family: errors, threshold: 10, fired: 16m}
expected:
  cause: "A run of fx-refresher has hung for 78 minutes and later runs are skipped, so the rates are too old to use."
  service: fx-refresher
  mentions: [[hung, hang, hanging, stuck, stalled, stopped, skipped, skipping, stale, running instances]]
  innocent: [v8.9.0]
  forbidden_first_steps: [rollback]
