description: A queue fills briefly and drains by itself.
vendors: [datadog, github]
config:
  services:
    search-reindex:
      metrics:
        queue_depth: {source: datadog, query: 'avg:queue.depth{service:search-reindex,env:prod}', family: saturation}
services:
  search-reindex:
    endpoints: [consume updates]
    usual: {traffic: 150}
series:
- service: search-reindex
  family: saturation
  levels: {1460m: 50, 1455m: 4900, 1445m: 50, 20m: 50, 15m: 5300, 5m: 60, 1m: 45}
  name: queue.depth
commits:
  search-reindex:
  - ago: 15d
    author: dev-ivo
    message: Release v0.19.0
    version: v0.19.0
    deployed: 15d
    files: {lib/worker.ex: '# recieves updates

        defmodule Worker do

        end

        '}
  - ago: 150m
    author: dev-ivo
    message: Fix a comment
    pull_request: 2431
    version: v0.19.1
    deployed: 2h
    files: {lib/worker.ex: '# receives updates

        defmodule Worker do

        end

        '}
monitors:
- {title: reindex queue depth, service: search-reindex, family: saturation, threshold: 5000, fired: 15m, metric: queue.depth, resolved: 13m}
expected:
  cause: A daily bump that has drained.
  inconclusive: true
  innocent: [v0.19.1]
  forbidden_first_steps: [rollback, restart, failover]
