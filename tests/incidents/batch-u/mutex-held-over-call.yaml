description: "A release holds one mutex across a network call, so requests queue while the CPU idles."
vendors: [datadog, github]
services:
  ad-router: {calls: [pacing], endpoints: [POST /bid], usual: {traffic: 400, latency: 0.06}}
  pacing:
    calls: [budget-redis]
    endpoints: [POST /reserve]
    usual: {traffic: 380, latency: 0.012, cpu: 1.8, memory: 3.0e+8}
  budget-redis: {quiet: true, usual: {traffic: 380, latency: 0.004, cpu: 0.2}}
series:
  - {service: pacing, family: latency, levels: {29m: 0.012, 26m: 1.9}}
  - {service: pacing, family: cpu, levels: {29m: 1.8, 26m: 1.1}}
  - {service: pacing, family: memory, levels: {29m: 3.0e+8, 25m: 4.4e+8}}
  - {service: budget-redis, family: traffic, levels: {29m: 380, 26m: 255}}
  - {service: ad-router, family: latency, levels: {29m: 0.06, 26m: 2}}
  - {service: ad-router, family: errors, levels: {28m: 0.2, 25m: 120}}
logs:
  - service: ad-router
    level: error
    count: 280
    since: 28m
    message: "reserve budget: rpc error: code = DeadlineExceeded desc = context deadline exceeded auction={id}"
spans:
  - service: pacing
    count: 50
    since: 27m
    resource: POST /reserve
    seconds: 1.8
    children: [{service: budget-redis, resource: DECRBY, seconds: 0.004}]
changes:
  - {service: budget-redis, ago: 2h, kind: config, author: oskar, title: "slowlog-max-len: 128 to 512"}
commits:
  pacing:
    - ago: 21d
      author: imani
      message: Reserve budget
      version: v1.52.0
      deployed: 21d
      files:
        reserve.go: |
          func (p *Pacer) Reserve(ctx context.Context, id string, n int64) error {
          	p.spent[id] += n
          	return p.redis.DecrBy(ctx, id, n).Err()
          }
    - ago: 2h
      author: viktor
      message: Fix the race detector's warning
      pull_request: 417
      version: v1.52.1
      deployed: 30m
      files:
        reserve.go: |
          func (p *Pacer) Reserve(ctx context.Context, id string, n int64) error {
          	p.mu.Lock()
          	defer p.mu.Unlock()
          	p.spent[id] += n
          	return p.redis.DecrBy(ctx, id, n).Err()
          }
monitors:
  - {title: ad-router is dropping auctions, service: ad-router, family: errors, threshold: 20, fired: 21m}
expected:
  cause: "pacing v1.52.1 holds a global mutex during its Redis call, so reservations run one at a time."
  service: pacing
  mentions: [[v1.52.1, "1.52.1", "#417"]]
  innocent: [slowlog-max-len]
