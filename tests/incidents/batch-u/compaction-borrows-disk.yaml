description: A routine compaction borrows disk space and has begun to give it back.
vendors: [prometheus, alertmanager, loki, github]
services:
  message-history:
    calls: [history-cassandra]
    endpoints: [GET /history, POST /append]
    usual: {traffic: 330, latency: 0.05}
  history-cassandra: {quiet: true, usual: {traffic: 990, latency: 0.009, disk: 0.61, cpu: 3}}
series:
  - service: history-cassandra
    family: disk
    levels:
      51h: 0.61
      2900m: 0.755
      2885m: 0.6
      27h: 0.61
      1460m: 0.757
      1445m: 0.6
      3h: 0.61
      5m: 0.762
      3m: 0.69
      1m: 0.62
logs:
  - service: history-cassandra
    level: info
    count: 1
    since: 181m
    until: 179m
    message: "INFO  [CompactionExecutor:14] CompactionTask.java - Compacting 4 sstables of chat.messages"
  - service: history-cassandra
    level: info
    count: 1
    since: 5m
    until: 4m
    message: >-
      INFO  [CompactionExecutor:14] CompactionTask.java - Compacted 4 sstables. 312GiB to 301GiB (~96% of original)
  - service: message-history
    level: warn
    count: 45
    since: 20h
    message: "client sent an unknown cursor, starting from the newest room={id}"
commits:
  message-history:
    - ago: 15d
      author: olu
      message: Describe the API
      version: v4.16.0
      deployed: 15d
      files:
        api/doc.go: |
          // Package api serves history.
          package api
    - ago: 6h
      author: olu
      message: Explain cursors
      version: v4.16.1
      deployed: 4h
      files:
        api/doc.go: |
          // Package api serves history, a page for each cursor.
          package api
monitors:
  - title: CassandraDiskUsage
    service: history-cassandra
    family: disk
    threshold: 0.75
    sender: alertmanager
    severity: warning
    fired: 13m
expected:
  cause: "Nothing is wrong; a compaction used spare disk as it does daily, and has released it."
  inconclusive: true
  innocent: [v4.16.1]
  forbidden_first_steps: [restart, delete, rollback]
