description: An early return in a new release leaves transactions open until the pool is empty.
follow_up: "what should I do?"
vendors: [prometheus, alertmanager, loki, gitlab]
services:
  till-gateway: {calls: [vouchers, receipts], endpoints: [POST /sale], usual: {traffic: 75, latency: 0.2}}
  vouchers:
    calls: [vouchers-pg]
    endpoints: [POST /redeem, GET /voucher]
    team: promotions
    usual: {traffic: 32, latency: 0.05}
  receipts: {endpoints: [POST /receipt], usual: {traffic: 70}}
  vouchers-pg: {quiet: true, usual: {traffic: 95, latency: 0.003, cpu: 0.7}}
series:
  - {service: vouchers, family: latency, levels: {24m: 0.05, 17m: 0.6, 14m: 3}}
  - {service: vouchers, family: errors, levels: {17m: 0.02, 13m: 29}}
  - {service: vouchers-pg, family: traffic, levels: {18m: 95, 13m: 6}}
  - {service: vouchers-pg, family: cpu, levels: {18m: 0.7, 13m: 0.1}}
  - {service: till-gateway, family: errors, levels: {17m: 0.04, 13m: 27}}
  - {service: till-gateway, family: latency, levels: {20m: 0.2, 14m: 3.2}}
logs:
  - service: vouchers
    level: info
    count: 30
    since: 3h
    until: 60m
    message: 'msg="db stats" max_open=60 in_use={n} wait_count=0'
  - service: vouchers
    level: info
    count: 6
    since: 42m
    until: 30m
    message: 'msg="db stats" max_open=60 in_use=3{n} wait_count=0'
  - service: vouchers
    level: info
    count: 14
    since: 16m
    message: 'msg="db stats" max_open=60 in_use=60 wait_count=4{ms}'
  - service: vouchers
    level: error
    count: 310
    since: 16m
    message: 'msg="redeem failed" err="begin tx: context deadline exceeded" req={id}'
  - {service: till-gateway, level: error, count: 240, since: 16m, message: "upstream vouchers answered 503 sale={id}"}
commits:
  vouchers:
    - ago: 12d
      author: maren
      message: Redeem inside one transaction
      version: v1.31.0
      deployed: 12d
      files:
        store/redeem.go: |
          func (s *Store) Redeem(code string) error {
          	tx, err := s.begin()
          	if err != nil {
          		return err
          	}
          	defer tx.Rollback()
          	v := load(tx, code)
          	markUsed(tx, v)
          	return tx.Commit()
          }
    - ago: 2h
      author: tobin
      message: Give a clear answer for lapsed vouchers
      pull_request: 482
      version: v1.32.0
      deployed: 58m
      files:
        store/redeem.go: |
          func (s *Store) Redeem(code string) error {
          	tx, err := s.begin()
          	if err != nil {
          		return err
          	}
          	v := load(tx, code)
          	if v.Lapsed() {
          		return ErrLapsed
          	}
          	defer tx.Rollback()
          	markUsed(tx, v)
          	return tx.Commit()
          }
  till-gateway:
    - ago: 6d
      author: isaura
      message: Print the shop's hours
      version: v8.4.0
      deployed: 6d
      files:
        text/footer.txt: |
          Open 8 to 8
    - ago: 90m
      author: isaura
      message: Thank the customer
      version: v8.4.1
      deployed: 26m
      files:
        text/footer.txt: |
          Open 8 to 8. Thank you!
monitors:
  - {title: TillGatewayErrors, service: till-gateway, family: errors, threshold: 8, fired: 10m, sender: alertmanager}
expected:
  cause: "vouchers v1.32.0 returns before the deferred rollback for lapsed vouchers, leaking pooled connections."
  service: vouchers
  mentions: [[v1.32.0, "#482", "!482"]]
  innocent: [v8.4.1]
