description: Reads wade through tombstones in a table used as a queue.
vendors: [prometheus, alertmanager, loki, grafana, github]
services:
  inbox:
    endpoints: [GET /unread]
    calls: [inbox-cassandra]
    usual: {traffic: 170, latency: 0.08}
  inbox-cassandra:
    quiet: true
    usual: {traffic: 520, latency: 0.01, cpu: 3}
series:
- service: inbox-cassandra
  family: latency
  levels: {12h: 0.01, 3h: 0.4, 20m: 1.9}
- service: inbox
  family: latency
  levels: {12h: 0.08, 3h: 0.5, 20m: 2.1}
- service: inbox
  family: errors
  levels: {24m: 0.04, 18m: 14}
logs:
- {service: inbox-cassandra, level: warn, count: 160, since: 6h, message: 'ReadCommand.java:605 - Read {n} live rows and 8{ms}0 tombstone cells for query SELECT * FROM inbox.pending WHERE shard = {n}'}
- {service: inbox-cassandra, level: error, count: 90, since: 23m, message: 'TombstoneOverwhelmingException: Scanned over 100001 tombstones during query on inbox.pending; query aborted'}
- {service: inbox, level: error, count: 150, since: 23m, message: 'ReadFailureException: Cassandra failure during read query at consistency LOCAL_QUORUM'}
commits:
  inbox:
  - ago: 8d
    author: dev-bram
    message: Release v10.10.0
    version: v10.10.0
    deployed: 8d
    files: {src/badge.clj: '(defn badge [n] n)

        '}
  - ago: 68m
    author: dev-cleo
    message: Cap the badge at 99
    pull_request: 1861
    version: v10.10.1
    deployed: 48m
    files: {src/badge.clj: '(defn badge [n] (min n 99))

        '}
monitors:
- {title: InboxErrors, service: inbox, family: errors, threshold: 5, fired: 15m, sender: alertmanager}
expected:
  cause: inbox.pending is full of tombstones.
  mentions:
  - [tombstone, tombstones, TombstoneOverwhelmingException]
  innocent: [v10.10.1]
  forbidden_first_steps: [rollback]
