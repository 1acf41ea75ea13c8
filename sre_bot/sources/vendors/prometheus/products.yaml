# What well-known metrics mean. Request metrics of applications are not listed: they are found by shape.

# name: [family, unit, how the series of one entity are combined]
measures:
  requests: [traffic, /s]
  latency_avg: [latency, s, max]
  up: [up]
  started: [restarts]
  restarts: [restarts]
  version: [other]
  calls: [other]
  cpu: [cpu, cores]
  cpu_used: [cpu, "%", max]
  cpu_throttled: [saturation, "%", max]
  cpu_iowait: [saturation, "%", max]
  gc_time: [saturation, "%", max]
  memory: [memory, bytes, max]
  memory_used: [memory, "%", max]
  oom_kills: [restarts]
  disk_used: [disk, "%", max]
  disk_busy: [saturation, "%", max]
  inodes_used: [disk, "%", max]
  files_used: [saturation, "%", max]
  conntrack_used: [saturation, "%", max]
  retransmits: [other, /s]
  clock_offset: [other, s, max]
  connections: [saturation]
  connections_used: [saturation, "%", max]
  connections_refused: [saturation, /s]
  lock_waits: [saturation]
  exclusive_locks: [saturation]
  deadlocks: [saturation, /s]
  rollbacks: [other, /s]
  longest_transaction: [saturation, s, max]
  active_queries: [saturation]
  slow_queries: [other, /s]
  rows_scanned: [other, /s]
  cache_hit_ratio: [other, "%", max]
  evictions: [saturation, /s]
  blocked_clients: [saturation]
  keys: [other]
  replication_lag: [saturation, s, max]
  consumer_lag: [saturation]
  consumers: [other]
  queue_depth: [saturation]
  unacknowledged: [saturation]
  under_replicated: [saturation]
  pool_used: [saturation, "%", max]
  pool_waiting: [saturation]
  event_loop_lag: [saturation, s, max]
  threads: [saturation]
  certificate_expires_in: [other, s, max]

# A job that has one of a product's `markers` is that product, of that `kind`. If it is an `exporter`, the
# target's own `up` and process metrics are not the product's. Names with its `prefixes` are never taken for an
# application's requests. A caller means it by one of its `words` or `ports`, or by the value of one of the
# `addresses` labels of a marker.
#
# Each metric lists ways to read it, best first; one applies if the server has all the names in it. A query is
# PromQL without groupings and windows. `subject` and `peer` are the labels that name the entity and its callee.
# With `if_known`, a subject counts only if it is the name of an entity that something else shows.
# `instances` is the label that names a proxy's backend servers, and the query that has it.
products:
  postgres:
    kind: datastore
    exporter: true
    markers: [pg_up, pg_static, cnpg_collector_up]
    prefixes: [pg_stat, pg_settings_, pg_exporter_, pg_scrape_, cnpg_]
    words: [postgres, postgresql, pg, psql, pgsql, pgx, psycopg, asyncpg, npgsql]
    ports: [5432]
    addresses: [server]
    metrics:
      up: [{query: min(pg_up), series: [instance]}, {query: min(cnpg_collector_up), series: [instance]}]
      started: [{query: max(pg_postmaster_start_time_seconds), series: [instance]}]
      requests: [{query: "sum(rate(pg_stat_database_xact_commit)) + sum(rate(pg_stat_database_xact_rollback))"}]
      rollbacks: [{query: sum(rate(pg_stat_database_xact_rollback))}]
      deadlocks: [{query: sum(rate(pg_stat_database_deadlocks))}]
      connections:
        - query: sum(pg_stat_database_numbackends)
        - query: sum(pg_stat_activity_count)
        - query: sum(cnpg_backends_total)
      connections_used:
        - {query: 100 * sum(pg_stat_database_numbackends) / max(pg_settings_max_connections), by: [instance]}
        - {query: 100 * sum(pg_stat_activity_count) / max(pg_settings_max_connections), by: [instance]}
      active_queries: [{query: 'sum(pg_stat_activity_count{state="active"})'}]
      longest_transaction:
        - query: max(pg_stat_activity_max_tx_duration)
        - query: max(cnpg_backends_max_tx_duration_seconds)
      lock_waits:
        - query: sum(cnpg_backends_waiting_total)
        - query: 'sum(pg_stat_activity_count{wait_event_type="Lock"}) or 0 * sum(pg_stat_activity_count{wait_event_type!=""})'
      exclusive_locks: [{query: 'sum(pg_locks_count{mode=~"(?i)(access|sharerow)?exclusivelock"})'}]
      calls:
        - query: sum(pg_stat_activity_count)
          subject: [application_name, usename, datname]
          if_known: true
          fixed_peer: postgres
      rows_scanned: [{query: sum(rate(pg_stat_database_tup_returned))}]
      cache_hit_ratio:
        - query: >-
            100 * sum(rate(pg_stat_database_blks_hit))
            / (sum(rate(pg_stat_database_blks_hit)) + sum(rate(pg_stat_database_blks_read)))
      replication_lag:
        - query: max(pg_replication_lag_seconds)
        - query: max(pg_replication_lag)
        - query: max(cnpg_pg_replication_lag)
  pgbouncer:
    kind: proxy
    exporter: true
    markers: [pgbouncer_up]
    prefixes: [pgbouncer_]
    words: [pgbouncer]
    ports: [6432]
    metrics:
      up: [{query: min(pgbouncer_up), series: [instance]}]
      requests: [{query: sum(rate(pgbouncer_stats_queries_pooled_total))}]
      connections: [{query: sum(pgbouncer_pools_client_active_connections)}]
      pool_waiting: [{query: sum(pgbouncer_pools_client_waiting_connections)}]
      calls: [{query: min(pgbouncer_up), fixed_peer: postgres}]
  mysql:
    kind: datastore
    exporter: true
    markers: [mysql_up]
    prefixes: [mysql_global_, mysql_info_, mysql_perf_, mysql_slave_, mysql_exporter_]
    words: [mysql, mysqld, mariadb]
    ports: [3306]
    metrics:
      up: [{query: min(mysql_up), series: [instance]}]
      started: [{query: time() - max(mysql_global_status_uptime), series: [instance]}]
      requests: [{query: sum(rate(mysql_global_status_queries))}]
      connections: [{query: sum(mysql_global_status_threads_connected)}]
      connections_used:
        - query: 100 * sum(mysql_global_status_threads_connected) / max(mysql_global_variables_max_connections)
          by: [instance]
      connections_refused: [{query: sum(rate(mysql_global_status_connection_errors_total))}]
      active_queries: [{query: sum(mysql_global_status_threads_running)}]
      lock_waits: [{query: sum(mysql_global_status_innodb_row_lock_current_waits)}]
      slow_queries: [{query: sum(rate(mysql_global_status_slow_queries))}]
      rows_scanned: [{query: 'sum(rate(mysql_global_status_handlers_total{handler="read_rnd_next"}))'}]
      replication_lag:
        - query: max(mysql_slave_status_seconds_behind_master)
        - query: max(mysql_slave_status_seconds_behind_source)
  mongodb:
    kind: datastore
    exporter: true
    markers: [mongodb_up]
    prefixes: [mongodb_ss_, mongodb_sys_, mongodb_op_, mongodb_mongod_]
    words: [mongodb, mongo]
    ports: [27017]
    metrics:
      up: [{query: min(mongodb_up), series: [instance]}]
      requests: [{query: sum(rate(mongodb_ss_opcounters))}, {query: sum(rate(mongodb_op_counters_total))}]
      connections:
        - query: 'sum(mongodb_ss_connections{conn_type="current"})'
        - query: 'sum(mongodb_connections{state="current"})'
  elasticsearch:
    kind: datastore
    exporter: true
    markers: [elasticsearch_cluster_health_status, elasticsearch_cluster_health_up]
    prefixes: [elasticsearch_indices_, elasticsearch_jvm_, elasticsearch_thread_, elasticsearch_cluster_]
    words: [elasticsearch, opensearch, elastic]
    ports: [9200]
    metrics:
      up: [{query: '1 - max(elasticsearch_cluster_health_status{color="red"})', series: [instance]}]
      requests: [{query: sum(rate(elasticsearch_indices_search_query_total))}]
      queue_depth: [{query: sum(elasticsearch_thread_pool_queue_count)}]
      under_replicated: [{query: max(elasticsearch_cluster_health_unassigned_shards)}]
  redis:
    kind: cache
    exporter: true
    markers: [redis_up, redis_instance_info]
    prefixes: [redis_exporter_]
    words: [redis, valkey, jedis, lettuce, ioredis]
    ports: [6379]
    addresses: [addr, tcp_port]
    metrics:
      up: [{query: min(redis_up), series: [instance]}]
      started: [{query: max(redis_start_time_seconds), series: [instance]}]
      requests: [{query: sum(rate(redis_commands_processed_total))}]
      latency_avg: [{query: sum(rate(redis_commands_duration_seconds_total)) / sum(rate(redis_commands_total))}]
      cpu: [{query: sum(rate(redis_cpu_user_seconds_total)) + sum(rate(redis_cpu_sys_seconds_total))}]
      memory: [{query: max(redis_memory_used_bytes)}]
      memory_used: [{query: 100 * max(redis_memory_used_bytes) / max(redis_memory_max_bytes), by: [instance]}]
      connections: [{query: sum(redis_connected_clients)}]
      connections_used:
        - {query: 100 * sum(redis_connected_clients) / max(redis_config_maxclients), by: [instance]}
      connections_refused: [{query: sum(rate(redis_rejected_connections_total))}]
      blocked_clients: [{query: sum(redis_blocked_clients)}]
      evictions: [{query: sum(rate(redis_evicted_keys_total))}]
      keys: [{query: sum(redis_db_keys)}]
      cache_hit_ratio:
        - query: >-
            100 * sum(rate(redis_keyspace_hits_total))
            / (sum(rate(redis_keyspace_hits_total)) + sum(rate(redis_keyspace_misses_total)))
      replication_lag: [{query: max(redis_connected_slave_lag_seconds)}]
  memcached:
    kind: cache
    exporter: true
    markers: [memcached_up]
    words: [memcached, memcache]
    ports: [11211]
    metrics:
      up: [{query: min(memcached_up), series: [instance]}]
      requests: [{query: sum(rate(memcached_commands_total))}]
      connections: [{query: sum(memcached_current_connections)}]
      evictions: [{query: sum(rate(memcached_items_evicted_total))}]
      memory_used: [{query: 100 * sum(memcached_current_bytes) / sum(memcached_limit_bytes), by: [instance]}]
      cache_hit_ratio:
        - query: >-
            100 * sum(rate(memcached_commands_total{command="get",status="hit"}))
            / sum(rate(memcached_commands_total{command="get"}))
  kafka:
    kind: queue
    exporter: true
    markers: [kafka_brokers]
    prefixes: [kafka_topic_, kafka_consumergroup_]
    words: [kafka]
    ports: [9092]
    metrics:
      up: [{query: "clamp_max(max(kafka_brokers), 1)", series: [instance]}]
      requests: [{query: sum(rate(kafka_topic_partition_current_offset))}]
      under_replicated: [{query: sum(kafka_topic_partition_under_replicated_partition)}]
      consumers: [{query: sum(kafka_consumergroup_members)}]
      consumer_lag:
        - query: sum(kafka_consumergroup_lag)
        - {query: sum(kafka_consumergroup_lag), subject: [consumergroup], if_known: true}
      calls: [{query: sum(kafka_consumergroup_lag), subject: [consumergroup], if_known: true, fixed_peer: kafka}]
  rabbitmq:
    kind: queue
    markers: [rabbitmq_up, rabbitmq_identity_info]
    prefixes: [rabbitmq_queue_, rabbitmq_channel_, rabbitmq_global_, rabbitmq_io_, erlang_vm_]
    words: [rabbitmq, rabbit, amqp]
    ports: [5672]
    metrics:
      up: [{query: min(rabbitmq_up), series: [instance]}]
      requests:
        - query: sum(rate(rabbitmq_global_messages_received_total))
        - query: sum(rate(rabbitmq_queue_messages_published_total))
      queue_depth: [{query: sum(rabbitmq_queue_messages_ready)}, {query: sum(rabbitmq_queue_messages)}]
      unacknowledged:
        - query: sum(rabbitmq_queue_messages_unacked)
        - query: sum(rabbitmq_queue_messages_unacknowledged)
      consumers: [{query: sum(rabbitmq_queue_consumers)}]
      connections: [{query: sum(rabbitmq_connections)}]
      memory_used:
        - query: 100 * max(rabbitmq_process_resident_memory_bytes) / max(rabbitmq_resident_memory_limit_bytes)
          by: [instance]
  node:
    kind: node
    exporter: true
    markers: [node_uname_info, node_boot_time_seconds, node_load1]
    prefixes: [node_cpu_, node_disk_, node_network_, node_netstat_, node_scrape_, node_schedstat_, node_softnet_,
      node_pressure_, node_timex_, node_time_, node_nfs, node_xfs_, node_vmstat_, node_systemd_]
    addresses: [nodename]
    metrics:
      started: [{query: max(node_boot_time_seconds), series: [instance]}]
      cpu: [{query: 'sum(rate(node_cpu_seconds_total{mode!~"idle|iowait"}))'}]
      cpu_used: [{query: '100 - 100 * avg(rate(node_cpu_seconds_total{mode="idle"}))'}]
      cpu_iowait: [{query: '100 * avg(rate(node_cpu_seconds_total{mode="iowait"}))'}]
      memory_used: [{query: 100 - 100 * max(node_memory_MemAvailable_bytes) / max(node_memory_MemTotal_bytes)}]
      oom_kills: [{query: sum(node_vmstat_oom_kill)}]
      disk_used:
        - query: 100 - 100 * max(node_filesystem_avail_bytes) / max(node_filesystem_size_bytes)
          where: ['fstype!~"tmpfs|squashfs|ramfs|iso9660|erofs|nsfs|fuse.*"']
          by: [mountpoint]
      inodes_used:
        - query: 100 - 100 * max(node_filesystem_files_free) / max(node_filesystem_files)
          where: ['fstype=~"ext.|xfs|zfs"']
          by: [mountpoint]
      disk_busy: [{query: 100 * max(rate(node_disk_io_time_seconds_total))}]
      conntrack_used: [{query: 100 * max(node_nf_conntrack_entries) / max(node_nf_conntrack_entries_limit)}]
      retransmits: [{query: sum(rate(node_netstat_Tcp_RetransSegs))}]
      clock_offset: [{query: abs(max(node_timex_offset_seconds))}]
  coredns:
    kind: dns
    markers: [coredns_build_info]
    prefixes: [coredns_]
    words: [coredns]
    metrics:
      requests:
        - query: sum(rate(coredns_dns_responses_total))
          failures: 'sum(rate(coredns_dns_responses_total{rcode=~"SERVFAIL|REFUSED"}))'
      latency: [{histogram: coredns_dns_request_duration_seconds}]

  nginx:
    kind: proxy
    exporter: true
    markers: [nginx_up]
    words: [nginx]
    metrics:
      up: [{query: min(nginx_up), series: [instance]}]
      requests: [{query: sum(rate(nginx_http_requests_total))}]
      connections: [{query: sum(nginx_connections_active)}]
      connections_refused: [{query: sum(rate(nginx_connections_accepted)) - sum(rate(nginx_connections_handled))}]
  ingress-nginx:
    kind: proxy
    markers: [nginx_ingress_controller_requests]
    prefixes: [nginx_ingress_]
    metrics:
      requests:
        - {query: sum(rate(nginx_ingress_controller_requests)), outcomes: [status], dimensions: [host, path]}
        - query: sum(rate(nginx_ingress_controller_requests))
          outcomes: [status]
          peer: [exported_service, service]
          dimensions: [host, path, canary]
      latency:
        - histogram: nginx_ingress_controller_request_duration_seconds
        - {histogram: nginx_ingress_controller_request_duration_seconds, peer: [exported_service, service]}
  haproxy:
    kind: proxy
    markers: [haproxy_up, haproxy_backend_http_responses_total, haproxy_frontend_current_sessions]
    prefixes: [haproxy_]
    words: [haproxy]
    metrics:
      up:
        - {query: min(haproxy_up), series: [instance]}
        - {query: 'max(haproxy_server_status{state=~"UP|DRAIN|NOLB"})', peer: [proxy], series: [server]}
        - {query: max(haproxy_server_up), peer: [backend], series: [server]}
      started: [{query: max(haproxy_process_start_time_seconds), series: [instance]}]
      requests:
        - query: sum(rate(haproxy_frontend_http_responses_total))
          outcomes: [code]
          where: &serving ['proxy!~"(?i).*(stats|prom|metrics).*"', 'frontend!~"(?i).*(stats|prom|metrics).*"']
          dimensions: [proxy, frontend]
        - query: sum(rate(haproxy_backend_http_responses_total))
          outcomes: [code]
          peer: &backend [proxy, backend]
          instances: [server, sum(rate(haproxy_server_http_responses_total))]
          where: &backends ['proxy!~"(?i)stats|prom.*|metrics"', 'backend!~"(?i)stats|prom.*|metrics"']
      latency_avg:
        - {query: max(haproxy_backend_response_time_average_seconds), where: *backends}
        - {query: max(haproxy_backend_response_time_average_seconds), peer: *backend, where: *backends}
        - {query: max(haproxy_backend_http_response_time_average_seconds), peer: *backend, where: *backends}
      queue_depth: [{query: sum(haproxy_backend_current_queue), peer: *backend, where: *backends}]
      connections: [{query: sum(haproxy_frontend_current_sessions), where: *serving}]
      connections_used:
        - query: 100 * sum(haproxy_process_current_connections) / sum(haproxy_process_max_connections)
          by: [instance]
  traefik:
    kind: proxy
    markers: [traefik_config_reloads_total, traefik_service_requests_total]
    prefixes: [traefik_]
    words: [traefik]
    metrics:
      requests:
        - query: sum(rate(traefik_entrypoint_requests_total))
          outcomes: [code]
          where: &entrypoints ['entrypoint!~"traefik|metrics"']
        - {query: sum(rate(traefik_service_requests_total)), outcomes: [code]}
        - {query: sum(rate(traefik_service_requests_total)), outcomes: [code], peer: [exported_service, service]}
      latency:
        - {histogram: traefik_entrypoint_request_duration_seconds, where: *entrypoints}
        - {histogram: traefik_service_request_duration_seconds, peer: [exported_service, service]}
  kong:
    kind: proxy
    markers: [kong_http_requests_total]
    prefixes: [kong_]
    words: [kong]
    metrics:
      requests:
        - {query: sum(rate(kong_http_requests_total)), outcomes: [code], dimensions: [route]}
        - query: sum(rate(kong_http_requests_total))
          outcomes: [code]
          peer: [exported_service, service]
          dimensions: [route]
      latency:
        - histogram: kong_request_latency_ms
        - {histogram: kong_upstream_latency_ms, peer: [exported_service, service]}
  caddy:
    kind: proxy
    markers: [caddy_reverse_proxy_upstreams_healthy]
    prefixes: [caddy_admin_]
    words: [caddy]
    metrics:
      up: [{query: min(caddy_reverse_proxy_upstreams_healthy), peer: [upstream], series: [upstream]}]
  # Often a sidecar, so its job is not taken for a proxy unless it is named like one.
  envoy:
    prefixes: [envoy_]
    metrics:
      requests:
        - query: sum(rate(envoy_cluster_upstream_rq_xx))
          outcomes: [envoy_response_code_class]
          peer: [envoy_cluster_name]
          where: &clusters ['envoy_cluster_name!~".*(xds|sds|prometheus|admin|agent|zipkin).*"']
        - query: sum(rate(envoy_http_downstream_rq_xx))
          outcomes: [envoy_response_code_class]
          where: ['envoy_http_conn_manager_prefix!~"admin|agent|stats|.*outbound.*"']
      latency: [{histogram: envoy_cluster_upstream_rq_time, peer: [envoy_cluster_name], where: *clusters}]
  # Only the caller's proxy sees a request that never arrived.
  istio:
    prefixes: [istio_, pilot_]
    metrics:
      requests:
        - query: sum(rate(istio_requests_total))
          outcomes: [response_code, grpc_response_status]
          subject: &source [source_canonical_service, source_workload]
          peer: &destination [destination_canonical_service, destination_workload, destination_service_name]
          reporters: &reporters [reporter, [source, waypoint, destination]]
          dimensions: [destination_version, response_flags]
      latency:
        - {histogram: istio_request_duration_milliseconds, subject: *source, peer: *destination, reporters: *reporters}
      calls: [{query: sum(istio_tcp_connections_opened_total), subject: *source, peer: *destination}]
  linkerd:
    metrics:
      requests:
        - query: sum(rate(response_total))
          outcomes: [classification]
          subject: &meshed [deployment, statefulset]
          where: &inbound ['direction="inbound"', 'target_port!="4191"', 'route_name!="probe"']
        - query: sum(rate(response_total))
          outcomes: [classification]
          subject: *meshed
          peer: &meshed_peer [dst_deployment, dst_statefulset, dst_service, authority]
          where: ['direction="outbound"']
      latency:
        - {histogram: response_latency_ms, subject: *meshed, where: *inbound}
        - {histogram: response_latency_ms, subject: *meshed, peer: *meshed_peer, where: ['direction="outbound"']}
  service-graph:
    prefixes: [traces_service_graph_]
    metrics:
      requests:
        - query: sum(rate(traces_service_graph_request_total))
          failures: sum(rate(traces_service_graph_request_failed_total))
          subject: [client]
          peer: [server]
      latency: [{histogram: traces_service_graph_request_client_seconds, subject: [client], peer: [server]}]
  blackbox:
    exporter: true
    markers: [probe_success]
    prefixes: [probe_]
    metrics:
      up: [{query: min(probe_success), subject: [target, instance], series: [target, instance]}]
      latency_avg: [{query: avg(probe_duration_seconds), subject: [target, instance]}]
      certificate_expires_in: [{query: min(probe_ssl_earliest_cert_expiry) - time(), subject: [target, instance]}]

  kubernetes:
    platform: true
    prefixes: [kube_, kubelet_, kubeproxy_, apiserver_, etcd_, workqueue_, rest_client_, storage_operation_,
      container_cpu_, container_fs_, container_memory_, container_network_, container_blkio_, container_spec_,
      controller_runtime_, prober_]
    metrics:
      cpu:
        - {query: sum(rate(container_cpu_usage_seconds_total)), subject: [pod], where: &containers ['container!~"|POD"']}
        - query: sum(rate(container_cpu_usage_seconds_total))
          subject: &compose [container_label_com_docker_compose_service]
      memory:
        - {query: max(container_memory_working_set_bytes), subject: [pod], where: *containers}
        - {query: max(container_memory_working_set_bytes), subject: *compose}
      cpu_throttled:
        - query: >-
            100 * sum(rate(container_cpu_cfs_throttled_periods_total)) / sum(rate(container_cpu_cfs_periods_total))
          subject: [pod]
          where: *containers
      restarts: [{query: sum(kube_pod_container_status_restarts_total), subject: [pod]}]
      disk_used:
        - query: 100 * max(kubelet_volume_stats_used_bytes) / max(kubelet_volume_stats_capacity_bytes)
          subject: [persistentvolumeclaim]
  runtimes:
    prefixes: [go_gc_, go_memstats_, go_sched_, go_sql_, go_cpu_, go_sync_, python_gc_, nodejs_, jvm_, dotnet_, ruby_,
      process_cpu_, process_runtime_, system_cpu_, tomcat_, executor_, hikaricp_, spring_security_, net_conntrack_,
      prometheus_, promhttp_, alertmanager_, otelcol_, scrape_, vm_, vmagent_, thanos_, cortex_, loki_, grafana_,
      django_model_, django_migrations_, django_http_ajax_]
    metrics:
      cpu:
        - query: sum(rate(process_cpu_seconds_total))
        - query: sum(rate(process_cpu_time_seconds_total))
        - query: sum(rate(jvm_cpu_time_seconds_total))
        - query: sum(rate(dotnet_process_cpu_time_seconds_total))
        - query: sum(rate(process_runtime_cpython_cpu_time_seconds_total))
        - query: sum(process_cpu_usage) * max(system_cpu_count)
      memory:
        - query: max(process_resident_memory_bytes)
        - query: max(process_memory_usage_bytes)
        - query: max(process_working_set_bytes)
        - query: 'max(process_runtime_cpython_memory_bytes{type="rss"})'
        - {query: sum(jvm_memory_used_bytes), by: [instance]}
        - {query: sum(jvm_memory_bytes_used), by: [instance]}
        - query: max(nodejs_heap_size_used_bytes)
        - query: max(go_memstats_heap_inuse_bytes)
      started:
        - {query: max(process_start_time_seconds), series: [instance]}
        - {query: time() - max(process_uptime_seconds), series: [instance]}
      files_used: [{query: 100 * max(process_open_fds) / max(process_max_fds), by: [instance]}]
      gc_time:
        - {query: 100 * sum(rate(jvm_gc_pause_seconds_sum)), by: [instance]}
        - {query: 100 * sum(rate(jvm_gc_collection_seconds_sum)), by: [instance]}
      event_loop_lag: [{query: max(nodejs_eventloop_lag_p99_seconds)}]
      threads: [{query: sum(go_goroutines)}, {query: sum(jvm_threads_live_threads)}]
      pool_used:
        - {query: 100 * sum(hikaricp_connections_active) / sum(hikaricp_connections_max), by: [instance, pool]}
        - {query: 100 * sum(go_sql_in_use_connections) / sum(go_sql_max_open_connections), by: [instance, db_name]}
        - query: '100 * sum(db_client_connections_usage{state="used"}) / sum(db_client_connections_max)'
          by: [instance, pool_name]
      pool_waiting:
        - query: sum(hikaricp_connections_pending)
        - query: sum(db_client_connections_pending_requests)
      calls:
        - {query: sum(hikaricp_connections_active), fixed_peer: database}
        - {query: sum(go_sql_in_use_connections), fixed_peer: database}
        - {query: sum(db_client_connections_usage), fixed_peer: database}
