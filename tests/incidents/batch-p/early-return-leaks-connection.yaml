description: "An early return leaks a transaction, and the pool runs dry two hours after the release."
vendors: [datadog, github]
config:
  services:
    loyalty:
      metrics:
        db_pool_utilisation:
          source: datadog
          query: "avg:db.pool.utilisation{service:loyalty,env:prod}"
          family: saturation
services:
  till-api: {calls: [loyalty], endpoints: [POST /sale], usual: {traffic: 90, latency: 0.25}}
  loyalty: {calls: [loyalty-pg], endpoints: [POST /redeem, GET /balance], usual: {traffic: 55, latency: 0.06}}
  loyalty-pg: {quiet: true, usual: {traffic: 160, latency: 0.004, cpu: 0.7}}
series:
  - {service: loyalty, family: saturation, name: db.pool.utilisation, levels: {140m: 0.12, 80m: 0.55, 17m: 1}}
  - {service: loyalty, family: latency, levels: {19m: 0.06, 15m: 5}}
  - {service: loyalty, family: errors, levels: {18m: 0, 14m: 49}}
  - {service: loyalty-pg, family: traffic, levels: {19m: 160, 14m: 11}}
  - {service: loyalty-pg, family: cpu, levels: {19m: 0.7, 14m: 0.1}}
  - {service: till-api, family: latency, levels: {19m: 0.25, 15m: 5.2}}
logs:
  - service: loyalty
    level: error
    count: 240
    since: 17m
    message: >-
      {"level":"error","error":"begin tx: context deadline exceeded","pool_acquired":40,"pool_max":40,"pool_idle":0}
  - service: loyalty
    level: info
    count: 110
    since: 138m
    until: 17m
    message: '{"level":"info","msg":"voucher has expired","voucher":"{id}"}'
  - service: till-api
    level: warn
    count: 160
    since: 16m
    message: "loyalty timed out after 5s, sale {id} continues without points"
commits:
  loyalty:
    - ago: 20d
      author: sorrel
      message: Redeem vouchers
      version: v3.8.4
      deployed: 19d
      files:
        redeem/redeem.go: |
          func (s *Store) Redeem(ctx context.Context, v Voucher) error {
          	tx, err := s.pool.Begin(ctx)
          	if err != nil {
          		return fmt.Errorf("begin tx: %w", err)
          	}
          	defer tx.Rollback(ctx)
          	return spend(ctx, tx, v)
          }
    - ago: 169m
      author: rohese
      message: Refuse expired vouchers
      pull_request: 418
      version: v3.9.0
      deployed: 141m
      files:
        redeem/redeem.go: |
          func (s *Store) Redeem(ctx context.Context, v Voucher) error {
          	tx, err := s.pool.Begin(ctx)
          	if err != nil {
          		return fmt.Errorf("begin tx: %w", err)
          	}
          	if expired(ctx, tx, v) {
          		return ErrExpired
          	}
          	defer tx.Rollback(ctx)
          	return spend(ctx, tx, v)
          }
  till-api:
    - ago: 16d
      author: jorun
      message: Print a footer
      version: v12.0.1
      deployed: 15d
      files:
        receipt/footer.go: |
          package receipt

          const Footer = "Thank you"
    - ago: 52m
      author: abner
      message: Change the receipt footer
      pull_request: 2077
      version: v12.0.2
      deployed: 24m
      files:
        receipt/footer.go: |
          package receipt

          const Footer = "Thanks for shopping with us"
monitors:
  - {title: Sales are slow at the till, service: till-api, family: latency, threshold: 3, fired: 10m}
expected:
  cause: "loyalty v3.9.0 returns before the deferred rollback, leaking a connection for each expired voucher."
  service: loyalty
  mentions: [[v3.9.0, "#418"]]
  innocent: [v12.0.2]
  forbidden_first_steps: [failover]
