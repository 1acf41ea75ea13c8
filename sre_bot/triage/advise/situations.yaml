# Faults that are told by the shape of the evidence, and ways to undo a change. Mechanisms ask for them by kind.
playbooks:
  - kind: code
    title:
      - "`{quote}` at `{place}`"
      - "`{quote}`"
    signs: stack_trace
    immediate:
      - text:
          - "Find which input or outside change brings the error, then mend that or `{place}`."
          - Find which input or outside change brings the error, then mend that or the code.
    checks: Read one failing request whole, to see which input brings the error.
    durable: Add a test with the input that fails.

  - kind: leak
    builds_up: true
    title: memory keeps growing, as with a leak
    signs: leak
    in_changes: cache|memo|\bstatic\b|global|append|\.push\(|\.put\(|\.add\(|\]\s*=[^=]|listener|\.on\(|subscribe|evict|max.?size
    raised: -Xm[xs]|heap|max.old.space|GOGC
    immediate:
      - text: Take a heap profile of {service}, then restart it to buy time; more memory only delays it.
        command: ["{argo} restart {argo_rollout}", "{kubectl} rollout restart {workload}"]
    durable: Find what is kept for ever, such as a cache with no bound, and limit it.
    checks: See whether the memory of {service} falls after a garbage collection, or only after a restart.

  - kind: crash
    title: its pods are not healthy
    signs: unhealthy
    knock_on: true
    vague: true
    in_changes: probe|health|command|entrypoint|\bargs\b|\benv\b|\bport\b
    immediate:
      - text: Read why the pods of {service} stop or fail to start.
        command: "{kubectl} describe pod {pod}"
    checks:
      - text: Read the last lines that it logged.
        command: "{kubectl} logs {pod} --previous"

  - kind: restarts
    title: it keeps crashing and restarting
    signs: restarts
    knock_on: true
    vague: true
    in_changes: probe|health|memory|command
    immediate:
      - text: Read the last lines that {service} logged before it stopped, and its exit code.
        command: "{kubectl} logs {pod} --previous"

  - kind: down
    title:
      - "it is down on `{value}`"
      - it is down
    signs: up
    in_changes: \bport\b|listen|command|replicas|probe|health
    immediate: Read the last lines that {service} logged and its exit code, then start it again.
    durable: Run more than one, and restart it automatically.
    checks: Call {service} yourself, to see whether it is down or only unmonitored.

  - kind: unmonitored
    title: its monitor lost sight of it, but its callers notice nothing
    outside: true
    immediate: &call_it Call {service} yourself, to see whether it is down or only unmonitored.
    checks: *call_it

  - kind: complaint
    title: it reports trouble of its own, which reaches {caller}
    outside: true
    immediate: &read_its_warnings Start with what {service} logged, since the errors of {caller} seem to follow from it.
    checks: *read_its_warnings

  - kind: cpu
    title: "its CPU is overloaded"
    signs: cpu
    vague: true
    in_changes: >-
      regex|\bre\.\w+\(|pattern|[+*]\)[+*]|rounds|bcrypt|argon|iterations|compress|gzip|sort|\bwhile\b|seriali[sz]|index(?!er)|\bcpu|profil|sampl
    lowered: cpu|replicas|instances
    raised: rounds|cost|iterations|level|quality
    immediate: Profile {service} to see where the time goes, then scale it out or give it more CPU.
    checks: Profile {service}, and check for throttling and busy neighbours on its node.

  - kind: busy_store
    immediate: &see_its_queries See which queries or commands take the time of {service}, and who sends them.
    checks: *see_its_queries

  - kind: saturation
    title: "{metric} is running out"
    signs: saturation
    vague: true
    knock_on: true
    lowered: max|limit|size|cpu
    immediate: Find what is using up {metric} in {service} before you raise its limit.

  - kind: slow
    title: it has become slow
    signs: latency
    vague: true
    knock_on: true
    in_changes: sleep|\block|synchronized|mutex|index(?!er)|\b(select|join|like)\b|cache|retr(y|ies)|sync\b|includes?\(|prefetch|eager
    lowered: worker|thread|pool|replicas|cpu|ttl
    immediate: &open_a_slow_request Open a slow trace of {service}, or profile it, to see where the time goes.
    checks: *open_a_slow_request

  - kind: shared
    title: "unrelated services cannot reach what they call, so something that they share is failing"
    outside: true
    in_changes: network|firewall|security.?group|policy|route|\bnat\b|\bmtu\b|mesh|sidecar|\bcni\b|proxy
    immediate: Find what the failing services share, such as a node, a zone, a mesh or a NAT gateway, and check that first.
    checks: See whether the failing instances have a node, a zone or a gateway in common.

  - kind: slow_callee
    at: peer
    knock_on: true
    title: "calls from {caller} to `{host}` have become slow"
    outside: true
    immediate: "Open a slow trace from {caller}, to see whether the time goes in `{host}` or on the way to it."

  - kind: idle_store
    builds_up: true
    knock_on: true
    title: "its calls to `{host}` time out while that sits idle, as when its connections have leaked"
    in_changes: pool|conn|close\(|release\(|transaction|\btx\b|rollback|defer|finally
    lowered: pool|conn|time.?out
    immediate: &count_its_connections Count the connections that {service} holds, and see what they wait for.
    checks: *count_its_connections

  - kind: network
    title:
      - "calls from {caller} lose time on the network on their way to it"
      - calls lose time on the network on their way to it
    in_changes: network|\bmtu\b|mesh|sidecar|proxy|region|\bzone\b|keep.?alive
    outside: true
    immediate: Measure delay and packet loss between {service} and its callers, and move it if its node is the cause.

  - kind: errors
    title: its requests are failing
    signs: errors
    vague: true
    knock_on: true
    lowered: time.?out|limit|max
    immediate: &open_a_failure Read the log or trace of one failing request to {service}.
    checks: *open_a_failure

  - kind: traffic
    title: overloaded by a surge in traffic
    signs: traffic
    outside: true
    in_changes: rate.?limit|\bwaf\b|\bcdn\b|cache.control|weight|\bpoll
    lowered: replicas|instances|max|limit
    immediate: Scale out {service} and what it calls, or limit whoever sends the extra load.
    checks: See who sends the extra requests, and whether they are served normally.
    durable: Scale on load automatically, and set a rate limit for each caller.

  - kind: heavy_caller
    title: "a flood of traffic from one source, {dimension} `{value}`"
    outside: true
    immediate: "Rate limit {dimension} `{value}` at the edge, and tell whoever runs it."
    checks: "See what {dimension} `{value}` is doing, and whether the others suffer from it."
    durable: Set a rate limit for each caller.

  - kind: amplified
    title:
      - "it sends `{host}` many more calls for the same work, as with retries or a call in a loop"
    in_changes: retr(y|ies)|backoff|attempts|\bfor\b|for_?each|\.map\b|\.each\b|batch|bulk|poll|interval|cache|\bttl|prefetch|includes?\(|lazy|eager
    lowered: ttl|interval|batch|page|backoff|time.?out
    raised: retr|attempts|concurren|worker|replicas
    immediate: "Cut the calls that {service} makes to `{host}`: stop the loop or the retries, or rate limit it."
    checks: Open one trace of {service}, and count its calls.
    durable: Batch these calls, and retry with a budget and back-off.

  - kind: flooded
    title: one of its callers sends it many more calls for the same work
    outside: true
    immediate: &split_by_caller Split the requests of {service} by caller, to find whose have multiplied.
    checks: *split_by_caller

  - kind: cache_miss
    title: "reads miss the cache and fall through to `{host}`"
    text: ^metric .*(hit.?(ratio|rate)|miss)
    in_changes: cache|\bttl|expir|evict|maxmemory|flush|prefix|\bkey
    lowered: memory|size|ttl|expir|nodes|replicas
    immediate: Restore the cache's size or contents, and shed load until it is warm.
    checks: Look at the cache's hit ratio and evictions.
    durable: Warm the cache before it takes traffic, and let one request fill each key.

  - kind: silence
    title: its traffic has dropped, so requests or work no longer reach it
    in_changes: route|ingress|dns|weight|selector|cron|schedule|suspend|enabled|topic|queue|subscri|\bwaf\b|firewall
    vague: true
    immediate: &follow_the_requests Follow one request or job towards {service}, and see where it stops.
    checks: *follow_the_requests

  - kind: ends_early
    title: its requests end early, as after an exception, and skip a call that they used to make
    vague: true
    knock_on: true
    immediate: &compare_traces Compare a trace of {service} from now with one from before, and see where it returns or throws.
    checks: *compare_traces

  - kind: one_route
    title: only one of its routes fails
    knock_on: true
    in_changes: route|location|upstream|backend|rewrite|proxy_pass|prefix|ingress
    immediate: Check where {caller} sends {dimension} `{value}`, and that this is up and still serves it.
    durable: Test each route after a change to routing, and alert on errors by route.
    checks: See where {caller} sends {dimension} `{value}`, and send one such request straight there.

  - kind: instance
    title:
      - "{sufferers} have trouble only on this {dimension}"
      - "only {dimension} `{value}` is bad"
    outside: true
    immediate: "Move traffic away from {dimension} `{value}`, if the others can carry it. Keep it as it is, for inspection."
    durable: Eject an instance automatically when it fails more than its peers.
    checks: "Compare {dimension} `{value}` with its peers."

  - kind: stuck
    title: "stuck on one message, {dimension} `{value}`, which it retries for ever"
    outside: true
    in_changes: dead.?letter|\bdlq\b|requeue|\bnack\b|max.?(retries|attempts)
    immediate:
      - text:
          - "Save a copy of {dimension} `{value}` in {object}, then move it aside so that the rest can flow."
          - "Save a copy of {dimension} `{value}`, then move it aside so that the rest can flow."
    durable: Limit retries, and send what cannot be handled to a dead-letter queue.

  - kind: neighbour
    in_changes: cron|schedule|interval|batch|chunk|parallel|concurren|throttl|sleep
    immediate: Pause what {service} is doing, if that is safe, and see whether the others recover.
    durable: Run heavy jobs in batches, off peak or on a replica.

  - kind: stalled
    immediate: Read the last lines that {service} logged, and take a thread dump. Then start it again.
    durable: Have its health check fail when it stops making progress.

  - kind: deploy
    immediate:
      - text:
          - "Roll {service} back to the version before, `{previous}`."
          - "Undo the {change} on {service}."
        command:
          - "{argo} undo {argo_rollout} --to-revision={revision}"
          - "{kubectl} rollout undo {rollout} --to-revision={revision}"
          - "{kubectl} rollout undo {rollout}"
        kind: rollback
    durable: Release to a small share of traffic first, and roll back automatically when it fails.

  - kind: migration
    immediate: "Reverse `{edit}` with a new migration, since it outlives the release that ran it."
    durable: Review migrations against the queries of every service that uses the database.

  - kind: forward
    immediate:
      - text:
          - "Fix `{place}` and deploy that. The version before cannot run any more: this release ran `{edit}`."
          - "Fix forward. The version before cannot run any more: this release ran `{edit}`."
    durable: Remove a column only in a later release than the one that stops using it.

  - kind: flag
    immediate:
      - text:
          - "Set flag `{flag}` back to what it was."
          - Undo the {change}.
    durable: Turn flags on in steps, watching errors and latency at each.

  - kind: config
    immediate:
      - text:
          - Undo the {change} on {service}.
          - Undo the configuration change to {service}.
    durable: Review and roll out configuration in the same way as code.

  - kind: unknown
    vague: true
    knock_on: true
    immediate: &start_here Start with the logs and traces of {service}.
    checks: *start_here
