description: A supplier's hourly file arrives nearly empty and is loaded as it is.
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, sentry, gitlab]
services:
  portfolio: {calls: [instruments], endpoints: [GET /holdings], usual: {traffic: 88}}
  instruments: {calls: [quotewell], endpoints: [GET /instrument], usual: {traffic: 400, memory: 1_400_000_000}}
  quotewell: {outside: true}
series:
  - {service: portfolio, family: errors, levels: {23m: 0.04, 22m: 71}}
  - {service: instruments, family: memory, levels: {23m: 1_400_000_000, 21m: 300_000_000}}
logs:
  - service: instruments
    level: info
    count: 6
    since: 7h
    until: 80m
    message: "loaded quotewell feed securities.csv rows=1842{n}{n} bytes=61{ms}904; swapped in"
  - service: instruments
    level: info
    count: 1
    since: 23m
    until: 22m
    message: loaded quotewell feed securities.csv rows=3117 bytes=1048576; swapped in
  - service: instruments
    level: warn
    count: 1
    since: 23m
    until: 22m
    message: "securities.csv: record on line 3119: wrong number of fields, skipped"
  - {service: instruments, level: info, count: 280, since: 22m, message: "GET /instrument isin=XS00{ms}{n}4410 404"}
errors:
  - service: portfolio
    type: java.util.NoSuchElementException
    message: None.get
    endpoint: GET /holdings
    users: 2300
    frames: [{path: app/holdings/Valuer.scala, line: 37, function: describe}]
    bursts: [{count: 400, since: 22m}]
commits:
  portfolio:
    - ago: 12d
      author: anselm
      message: Add the disclaimer
      version: v9.9.0
      deployed: 12d
      files:
        conf/messages: |
          risk=Capital at risk
    - ago: 3h
      author: anselm
      message: Reword the disclaimer
      version: v9.9.1
      deployed: 100m
      files:
        conf/messages: |
          risk=Your capital is at risk
monitors:
  - {title: HoldingsErrors, service: portfolio, family: errors, threshold: 10, fired: 16m, sender: alertmanager}
expected:
  cause: "instruments loaded a truncated Quotewell file with 3,117 of 184,000 rows."
  service: instruments
  mentions: [[feed, securities.csv, truncat, quotewell]]
  innocent: [v9.9.1]
