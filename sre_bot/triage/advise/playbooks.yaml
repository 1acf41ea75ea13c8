# Faults that an error's words reveal. They are tried from top to bottom, so a cause comes before what it leads to.
# docs/playbooks.md has the format.
playbooks:
  - kind: image
    title:
      - "image `{image}` cannot be pulled"
      - its image cannot be pulled
    text: ImagePullBackOff|ErrImage\w+|InvalidImageName|CannotPullContainer|manifest unknown
    in_changes: \bimage|registry|pull.?secret
    immediate:
      - text:
          - "Check that `{image}` was pushed, and that the cluster may pull it."
          - Check that the image was pushed, and that the cluster may pull it.
        command: "{kubectl} describe pod {pod}"
    durable: Have the pipeline confirm that an image exists before it rolls it out.

  - kind: failing_probe
    knock_on: true
    title: its health check fails
    text: (liveness|readiness|startup) probe (failed|errored)|failed (its )?(liveness|readiness|startup) probe
    in_changes: probe|health|timeoutSeconds|initialDelay
    immediate: Call the health check of {service} yourself, and compare its answer and time with what the probe allows.
    durable: Give a slow start a startup probe, and keep dependencies out of the liveness probe.
    checks: Call the health check of {service} yourself, and time it.

  - kind: capacity
    title: no new instances can start, for want of machines or addresses
    text:
      - Insufficient\w*(Capacity|FreeAddresses)|RESOURCE_POOL_EXHAUSTED|IP_SPACE_EXHAUSTED|\bSkuNotAvailable|failed to scale up
      - (failed to (assign|allocate)|no|enough) (an |free |available )*(ip|ip address|addresses)\b.{0,30}(container|range|subnet|request)
    in_changes: subnet|cidr|node.?(pool|group)|instance.?type|\bspot
    outside: true
    immediate: Add capacity from another subnet, zone or machine type, and stop no instance that still runs.
    durable: Alert on free addresses and on failed scale-ups, and allow more than one machine type.
    checks: Read why the last scale-up failed.

  - kind: cache_full
    builds_up: true
    at: cache
    title: "the cache is at its memory limit and refuses writes"
    text: OOM command not allowed|out of memory storing object|^metric .*evict
    in_changes: maxmemory|eviction|\bttl|expire|setex|\bex=
    lowered: memory
    raised: ttl|expir
    immediate: Give {service} more memory, and keep its keys. Let it evict only if it holds no jobs or sessions.
    checks: See which keys grew, and whether they expire.
    durable: Give every key a time to live, and alert on memory before it is full.

  - kind: handles
    builds_up: true
    title: out of file descriptors, ports or threads
    text:
      - too many open files|\bEMFILE\b|cannot assign requested address|EADDRNOTAVAIL|unable to create (new )?native thread
      - conntrack.{0,20}table full|only one usage of each socket|^metric .*(\b|_)(fds|descriptors|goroutines|open_files)(\b|_)
    in_changes: close\b|defer|dispose|\busing\b|keep.?alive|new \w*(client|agent|thread)|\w*(Client|Session|Transport)[({]|\bopen\(|nofile|go func
    immediate: List what {service} holds open, then restart it to buy time.
    durable: Close what is opened, and reuse clients and their connections.
    checks: Count what {service} holds open, against its limit.

  - kind: memory
    relayed: true
    builds_up: true
    title:
      - "its {metric} is high, and may run out"
      - "out of memory at its limit of `{memory_limit}`"
      - running out of memory
    text: >-
      OOMKilled|OutOfMemory|out of memory|\b(No)?MemoryError|cannot allocate memory|\boom[- ]kill|heap space|GC overhead
      limit|allowed memory size|\bfull gc\b|memory quota
    signs: memory
    in_changes: >-
      memory|\bheap|-Xm[xs]|max.old.space|cache|buffer|read_?all|find_?all|fetch_?all|\.all\b|to_?list|--vm|preload
    lowered: mem|heap|-Xmx
    raised: batch|size|worker|thread|concurren|prefetch|limit
    immediate:
      - text:
          - "Raise the memory limit of {service} above `{memory_limit}`, to what it needs."
          - Take a heap profile of {service}, then give it more memory.
        command: "{kubectl} edit {workload}"
    durable: Set the limit from measured use. If use keeps growing, take a heap profile and fix the leak.
    checks:
      - text: See whether the memory of {service} jumps at start (the limit is too low) or climbs steadily (a leak).
        command: "{kubectl} top pod {pod}"

  - kind: write_block
    at: store
    title: writes are refused, because the store has met a limit
    text:
      - not accepting (commands|writes)|cluster.?block.?exception|database space exceeded|maximum (normal )?shards open
      - ConnectionBlocked|publishers will be blocked|\bMISCONF\b|too many parts
    outside: true
    immediate: Find which limit {store} has met, then raise it or make room with its own commands. Leave its files alone.
    durable: Alert well before that limit.
    checks: Read what {store} logged as it began.

  - kind: disk
    relayed: true
    builds_up: true
    title: running out of disk space
    text:
      - no space left|\bENOSPC|disk (is )?full|DiskPressure|disk quota exceeded|ephemeral.storage|flood.stage
      - not enough space on the disk|disk watermark|table '\S+' is full|DiskFull|disk (free )?(space )?alarm
    signs: disk
    in_changes: retention|rotat|volume|storage|log.?level|\bdebug\b|\btrace\b|archive|replication.slot|te?mp.?file|clean.?up
    outside: true
    immediate: Grow the volume of {service}. If it holds a database, leave its files alone, since even its logs are data.
    durable: Rotate or expire whatever filled the disk, and alert on the time left until it is full.
    checks:
      - text: Find what is using the space, or the inodes.
        command: "{kubectl} exec {pod} -- df -h"

  - kind: storage
    relayed: true
    title: its disk is failing
    text: input/output error|\bEIO\b|stale (nfs )?file handle|bad sector|blk_update
    in_changes: mount|volume|read.?only
    outside: true
    immediate: Take the machine with the bad disk out of service, and keep it for inspection.
    checks: Read the kernel's log and the volume's status on that machine.

  - kind: disk_busy
    knock_on: true
    title: its disk cannot keep up with reads and writes
    text: ^metric .*(\b|_)(disk|volume|io)(\b|_).*(queue|wait|thrott)|iowait
    in_changes: iops|throughput|volume|fsync|backup|compact|vacuum
    lowered: iops|throughput
    immediate: See what reads or writes the disk of {service}, and whether the volume is at its limit of IOPS.
    durable: Size the volume for peak IOPS without bursts.
    checks: Compare the reads and writes of {service} with its volume's limits.

  - kind: dns
    at: resolver
    unseen_by_peer: true
    title:
      - "DNS lookups fail, such as of `{host}`"
      - DNS lookups fail
    text:
      - no such host|UnknownHost|\bENOTFOUND|EAI_AGAIN|NXDOMAIN|SERVFAIL|name resolution|NameResolution|getaddrinfo
      - name or service not known|(not|n't|failed to|unable to) (be )?(resolve|translate) (the )?(host|name|address|')
      - lookup (\S+\.\S+|\S+ on \S+):\s|name resolver error|produced zero addresses|could not be resolved|nodename nor servname
    in_changes: dns|resolv|ndots|\bzone\b|cname|\brecord|host|_addr|endpoint|\burl
    outside: true
    immediate:
      - text:
          - "Check the resolver that {sufferers} share, since they fail on different names."
          - "Look up `{host}` from where {caller} runs. Restore the record or the resolver, or correct the name."
          - Look the name up from where {caller} runs. Restore the record or the resolver, or correct the name.
    checks: See whether other names fail too (the resolver), or only this one (its record).
    durable: Cache lookups on each node, and alert on the resolver's errors.

  - kind: clock
    title: its clock disagrees with others'
    text: >-
      clock (skew|drift|moved)|RequestTimeTooSkewed|(token|jwt|assertion).{0,40}(not yet valid|not valid yet|used before|in
      the future|not active)|ImmatureSignature|NotBeforeError|signature (expired|not yet current)|outside (of )?the tolerance
    in_changes: ntp|chrony|leeway|skew|time.?zone
    outside: true
    immediate: Compare the clocks of the machines that run {service} with a time server, and restore time sync.
    durable: Alert on clock offset.
    checks: Compare the clocks of the machines that run {service} with a time server.

  # A TLS alert comes from the other side, so it is about the certificate that this side showed.
  - kind: own_certificate
    title:
      - "`{host}` rejects its certificate as expired or not trusted"
      - its own certificate is rejected as expired or not trusted
    text: >-
      (received fatal alert:|remote error: tls:|(ssl|tls)v[\d.]+[ _]alert)[ _]((bad|expired|revoked|unknown)[ _](certificate|ca\b)|certificate)
    in_changes: \bcert|\btls|\bssl|key.?store
    outside: true
    immediate: Renew or replace the certificate that {service} shows, then have it load the new one.
    durable: Renew certificates automatically, and alert well before one expires.
    checks: Look at the dates and the issuer of the certificate that {service} shows.

  - kind: certificate
    at: peer
    unseen_by_peer: true
    title:
      - "the TLS certificate of `{host}` is expired or not trusted"
      - a TLS certificate is expired or not trusted
    text:
      - cert(ificate)?\b.{0,80}\b(expired|not yet valid|unknown authority|verify failed|is invalid|not trusted|not match)
      - x509:|CERTIFICATE_VERIFY_FAILED|CERT_HAS_EXPIRED|CertificateExpired|PKIX path|expired cert|bad certificate
      - UNABLE_TO_VERIFY|unable to (get local issuer|verify the first)|self.signed cert|ERR_TLS_CERT|NotTimeValid|SSLHandshake
    in_changes: \bcert|\btls|\bssl|ca.bundle|trust.?store|^FROM\s
    outside: true
    immediate:
      - text:
          - "Renew or replace the certificate of `{host}`, then reload whatever serves it."
          - Renew or replace the certificate, then reload whatever serves it.
    durable: Renew certificates automatically, and alert weeks before one expires.
    checks: Check whose certificate it is, and its dates and chain, with `openssl s_client`.

  - kind: host_key
    title: the SSH host key of a server that it calls has changed
    text: host.?key.{0,40}(mismatch|changed|not match|verification failed)|BadHostKey|HostKeyMismatch|knownhosts\W+key mismatch
    in_changes: known.?hosts|host.?key|\bssh|\bsftp_?(host|url)
    outside: true
    immediate: Ask the server's owner for its new fingerprint, and trust it only if the two agree.
    durable: Have the owner announce a new key before it is used.

  - kind: connection_limit
    builds_up: true
    at: store
    title: the database has no connections left
    text:
      - too many (connections|clients)|connection slots|max_(user_)?connections|max number of clients|max_client_conn
      - ^metric .*(connections|backends|clients)
    in_changes: pool|max.?(open.?|idle.?)?conn|replicas|autoscal|\bconnect\(|close\(|pgbouncer
    lowered: max.?conn
    raised: pool|conn|replicas|worker|concurren|instances|thread
    immediate: >-
      List the sessions on {store} by client and state, then stop whoever holds the most idle ones.
      Add no clients until there is room.
    durable: Keep the sum of all pools under the database's limit, or put a pooler in front of it.
    checks: Count the sessions on {store} by client and state, against its limit.

  - kind: quota
    title:
      - "a rate limit or quota at `{host}` is used up"
      - a rate limit or quota is used up
    text:
      - too many ?requests(?! in.?flight)
      - rate.?limit\w* ?(exceeded|reached|error|exception)|(quota|throughput).{0,30}exceeded|exceeded.{0,30}quota
      - Throttl(ing|ed)Exception|rate exceeded|RESOURCE_EXHAUSTED(?!.{0,40}message)|\bSlowDown\b|OVER_QUERY_LIMIT|insufficient_quota
    statuses: [402, 429]
    in_changes: rate.?limit|throttl|quota|retr(y|ies)|backoff|cache|\bttl|poll|batch|concurren
    lowered: limit|interval|ttl|rps|burst
    raised: concurren|worker|retr|replicas
    outside: true
    immediate: Slow the calls from {service}, or ask for a higher quota.
    checks: See whether {service} makes more calls than before, or the limit has changed.
    durable: Back off when refused, cache answers, and alert before the quota is reached.

  - kind: signing_key
    title: it does not know the key that tokens are now signed with, as after a rotation
    text: JWKSNoMatchingKey|SigningKeyNotFound|SignatureKeyNotFound|(no|not find|unable to find|unknown)\b.{0,40}\bkey\b.{0,40}\b(kid|jwks)\b
    in_changes: jwks|signing|\bkid\b|rotat|issuer
    raised: ttl|cache|refresh
    outside: true
    immediate: Have {service} fetch the issuer's keys again.
    durable: Fetch the keys when a token names an unknown one, and publish a key before it is used.
    checks: Compare the key id of a rejected token with those that the issuer publishes.

  - kind: credential
    title:
      - "`{host}` rejects its key or credential, or denies it permission"
      - its key or credential is rejected, or lacks permission
    text:
      - \b40[13]\W{1,3}(unauthori[sz]ed|forbidden)
      - authentication (failed|error)|AuthenticationError|access ?denied|UNAUTHENTICATED|PERMISSION_DENIED|WRONGPASS|NOAUTH
      - (invalid|expired|revoked|incorrect|bad)[ _]?(api.?|access.?|security.?)?(key|token|credential|password|client|grant)
      - (token|key|secret|credentials?|password|licen[cs]e).{0,40}(expired|revoked|is invalid)|not authorized to|permission denied for|login failed for
    statuses: [401, 403]
    in_changes: secret|token|api.?key|credential|password|auth|\biam\b|\brole|policy|scope|grant|rotat|revok
    outside: true
    immediate: Give {service} a valid credential with the rights that it had, and have it load that.
    checks: Ask who rotated or revoked the key, or changed its rights, and when it expires.
    durable: Rotate with an overlap, and alert before a credential expires.

  - kind: read_only
    at: store
    title: "writes from {caller} reach a read-only database, as after a failover to a replica"
    text: read.only (transaction|replica|mode|option)|--(super-)?read-only|\bREADONLY\b|NotWritablePrimary|not primary|ReadOnlySql
    in_changes: replica|primary|writer|reader|read.?only|failover|db.?host|database.?url
    outside: true
    immediate: Find which database is the primary now. Point {caller} at it, and have it open new connections.
    durable: Connect through the writer's name, and limit how long a connection lives.
    checks: Ask the database that {caller} writes to whether it is the primary.

  - kind: run_lock
    piles_up: true
    title: its runs are skipped, because a lock is still held
    text: skip\w*\b.{0,60}(lock|lease)\b.{0,60}\bheld|(lock|lease)\b.{0,60}\bheld by.{0,80}\bskip
    in_changes: lock|lease|\bttl
    outside: true
    immediate: See whether the lock's holder is still running. Only if it is gone, release the lock.
    durable: Give the lock a time to live that its holder renews.
    checks: See whether the lock's holder is still running.

  - kind: lock
    at: store
    title: queries are waiting on a database lock
    text:
      - \block (wait |request )?time.?out|LockNotAvailable|deadlock|waiting for .{0,30}lock\b|database is locked|obtain lock
      - ^metric .*(\b|_)(locks?|blocked|longest_transaction)(\b|_)
    in_changes: \block|for update|alter table|create (unique )?index|add_index|transaction|isolation|^update \w+ set|backfill
    immediate: Find the session that holds the lock on {store} and note its query. Then stop its job, if that is safe.
    durable: Keep transactions short, and run long jobs in batches or on a replica.
    checks: List the sessions on {store} that wait for a lock, and the one that they wait for.

  - kind: no_database
    title: it asks for a database that does not exist
    text: unknown database|\bdatabase \S+ (does not exist|not found)|cannot open database|keyspace \S+ does not exist|\bORA-12514\b
    in_changes: database|\bdb_?(name|url)|dsn|jdbc
    immediate: Compare the database's name in the settings of {service} with those on the server. Create nothing until you know which is right.
    durable: Connect to the database at start, before a release takes traffic.

  - kind: schema
    title: the code and the database's schema disagree
    text:
      - (column|relation|table).{1,80}(does not|doesn't) exist|unknown column|no such (column|table)|Undefined(Column|Table)
      - invalid (column|object) name|violates not.null constraint|cached plan must not change
    in_changes: (drop|rename|add|remove)[ _]?(column|table|constraint)|not null|\brename\b
    immediate: Compare the migrations that have run with those that {service} expects, and run or mend the one that differs.
    durable: Change a schema in steps that both the old and the new code can run against.
    checks: Compare the migrations that have run with those that {service} expects.

  - kind: partition
    relayed: true
    title: a table has no partition for new rows
    text: no partition (of relation|for value)|partition key does not map
    in_changes: partition|partman
    outside: true
    immediate: Create the missing partition, then find why the job that makes them ahead has not.
    durable: Alert when few partitions are left ahead.

  - kind: overflow
    relayed: true
    title: a number has overflowed its type, as when ids run out
    text: >-
      (integer|int\d*|numeric value|smallint) (is )?out of range|out of range (for|value)|reached maximum value|arithmetic
      overflow|integer overflow|NumericValueOutOfRange|'2147483647'|too (large|small) for an Int
    outside: true
    immediate: Widen the column or counter that has run out.
    durable: Alert on sequences that near their maximum.

  - kind: slow_query
    at: store
    knock_on: true
    title: database queries are slow
    text: \bduration:\s+[\d.]+ ms|slow query|statement timeout|QueryCanceled|maximum statement execution|\bCOLLSCAN\b|Query_time
    in_changes: index(?!er)|_idx\b|\b(select|join|where|like|order by|group by)\b|analyze|vacuum|work_mem|statistics
    lowered: timeout
    immediate: Read the plan of the slowest query on {store}, and look for a missing index or stale statistics.
    durable: Test queries and migrations on data of production's size.
    checks: Read the plan of the slowest query on {store}.

  - kind: stale
    at: store
    title: a replica lags behind, so reads are stale
    text: replica(tion)? (lag|delay|is behind)|conflict with recovery|^metric .*(replica\w*.(lag|delay)|behind)
    in_changes: replica|backfill|batch
    raised: batch|concurren|worker
    outside: true
    immediate: Send reads that must be fresh to the primary, and pause any bulk write until {service} catches up.
    durable: Throttle bulk writes on replication lag.
    checks: Read the replication lag of {service}, and see whether it still grows.

  - kind: abandoned
    at: caller
    knock_on: true
    vague: true
    title: its callers hang up before it answers
    text:
      - ClientAbort|ClientDisconnect|AsyncRequestNotUsable|client (has |unexpectedly )?(closed|disconnected|prematurely closed|went away)
      - (flush|write|writing|response).{0,60}broken pipe|BrokenPipeError|context canceled|request aborted|due to user request
    immediate: Compare the latency of {service} with its callers' time-outs.

  - kind: refused
    at: peer
    knock_on: true
    unseen_by_peer: true
    title:
      - "calls from {caller} to `{host}` cannot connect"
      - calls to something it depends on cannot connect
    text:
      - connection (refused|reset)|ECONN(REFUSED|RESET)|E(HOST|NET)UNREACH|no route to host|network is unreachable|actively refused
      - no (healthy upstream|live upstreams|server available)|communications link failure|socket hang up|prematurely closed
      - (could not|cannot|can't|unable to|failed to|error \d+) connect(ing)? to|dial tcp
      - connect ?time(d )?out|connection attempts? failed|timed out\W{1,3}while connecting
    in_changes: \bport\b|host|_addr|endpoint|\burl|firewall|security.?group|network.?policy|[ie]n?gress|\bacl\b|\bnat\b|keep.?alive|idle|listen
    outside: true
    immediate:
      - text:
          - "Check that `{host}` is up, and that {caller} has its right address and may reach it."
          - Check that what {caller} calls is up, and that it has the right address and may reach it.
    checks: See whether other callers of it fail too.
    durable: Run more than one of it, and give these calls a fallback.

  - kind: pool
    builds_up: true
    knock_on: true
    title: connection pool exhausted
    text:
      # Python's HTTP client names its pool in every error, and Java names threads `pool-3-thread-2`.
      - pool(?![\w(-]).{0,30}\b(exhaust|timed? ?out|limit of|is full|saturat)
      - (timed? ?out|time-out|waiting|waited|unable|failed|could ?n[o']t).{0,60}\b(acquir|obtain|get|check ?out|fetch)\w* (a |an )?(\w+ )?connection
      - (timed? ?out|waiting).{0,40}\b(from|for|on) (the |connection )*pool\b|waited .{0,30}for a (\w+ )?connection
      - PoolTimeout|PoolExhausted|connection is not available|max pool size was reached|^metric .*pool
    in_changes: pool|max.?(open.?|idle.?)?conn|max.?overflow|close\(|release\(|get_?conn|acquire|transaction|finally
    lowered: pool|conn
    raised: thread|worker|concurren
    immediate: See what holds the connections of {service}. Only if none is leaked or stuck, and the database has room, allow more.
    durable: Size the pool for peak load, load-test changes to it, and alert on time spent waiting for it.
    checks: Look for slow queries or open transactions that hold connections.

  - kind: contract
    title:
      - "`{host}` rejects its requests"
      - its requests are rejected
    text:
      - \bUNIMPLEMENTED\b|message (larger than|exceeds) max|RecordTooLarge|(entity|payload) too large
    statuses: [400, 404, 405, 406, 410, 413, 415, 422, 426, 431]
    in_changes: \broute|\bpath|/v\d|schema|required|validat|max.?(body|size|message)|body.?size|content.type|\.proto\b
    lowered: size|limit|max
    immediate: Compare a rejected request with what the other side now accepts, and bring one of them back in line.
    durable: Test the contract between the two, and retire an API only when nobody calls it.
    checks: Replay one rejected request, and read the answer.

  - kind: overload
    knock_on: true
    title: its workers are all busy, so requests queue
    text:
      - RejectedExecution|queue (is )?full|shedding|load.shed|requests in.?flight|thread.?pool.{0,20}(exhaust|starv|full|saturat)|max_children
      - (threads|workers)\b.{0,30}\b(busy|in use|exhausted)|no (free |idle )?(worker|thread)s? (free|available)
      - WORKER TIMEOUT|MaxRequestWorkers|worker_connections are not enough|waited .{0,30}for a (worker|thread)|event.loop.{0,12}(lag|block|delay)
    in_changes: worker|thread|concurren|queue|sync\b|\.Result\b|\.Wait\(|sleep|semaphore|replicas
    lowered: worker|thread|concurren|queue|replicas|cpu|max
    immediate: Take a thread dump of {service} to see what its workers wait for, then scale it out.
    durable: Bound the time that a request may hold a worker, and scale on queueing.
    checks: See what the workers of {service} wait for, and whether a callee has slowed.

  - kind: rebalancing
    piles_up: true
    builds_up: true
    title: its consumer group keeps rebalancing, so work is handed out again instead of being finished
    text: max\.poll\.interval|CommitFailedException|rebalanc|poll timeout has expired
    in_changes: poll|batch|prefetch|session.?timeout|heartbeat|consumer|replicas
    lowered: interval|timeout
    raised: records|batch
    immediate: Have {service} take less work in each poll, or allow it longer. More consumers would only rebalance more.
    durable: Keep the slowest batch well within the time allowed between polls.
    checks: Compare how long a batch takes in {service} with the time allowed between polls.

  - kind: backlog
    piles_up: true
    builds_up: true
    knock_on: true
    title: a backlog is building, as when consumers fall behind
    text: ^metric .*(\b|_)(lag|backlog|queue|pending|oldest|unacked)(\b|_)
    in_changes: poll|batch|prefetch|concurren|consumer|partition|\back\b|commit|topic|queue|replicas|cron|schedule
    immediate: Check that the consumers of {service} are running and making progress. Add more only if they are.
    durable: Scale consumers on lag, and alert on the age of the oldest message.
    checks: See whether work reaches {service} faster than before, or is taken more slowly.

  - kind: upstream
    at: peer
    knock_on: true
    title:
      - "calls from {caller} to `{host}` are failing"
      - calls to something it depends on are failing
    text:
      - bad gateway|gateway time-?out|service ?unavailable|\bUNAVAILABLE:|circuit.?breaker|CallNotPermitted|BrokenCircuit
      - upstream (\S+ )?(failed|error|connect error)|\b(call|request)s? to \S+ (failed|errored)(?!.{0,40}time(d )?out)
    statuses: [500, 502, 503, 504, 529]
    outside: true
    immediate: &tell_its_owner
      - text:
          - "Check the status of `{host}` and tell its owner. Fail over if you can."
          - Check the status of what {service} calls and tell its owner. Fail over if you can.
    durable: Give these calls a time-out, a circuit breaker and a fallback.
    checks: See whether other callers of it fail too.

  - kind: timeout
    at: peer
    knock_on: true
    title:
      - "calls from {caller} to `{host}` are failing with timeouts"
      - calls to something it depends on are failing with timeouts
    text:
      - \bETIMEDOUT|deadline.?exceeded|(read|connect|connection|i/o|socket|request|upstream|operation) ?time(d )?out|did not (answer|respond)
      - \b(call|request)s? to .{1,80}timed out|timeout of \d+ ?m?s exceeded|HttpClient\.Timeout|Timeout(Exception|Error|:)|timed out after
    lowered: time.?out|deadline
    in_changes: time.?out|deadline|firewall|security.?group|network.?policy|egress|\bacl\b|\bmtu\b|\bnat\b|proxy
    outside: true
    immediate: *tell_its_owner
    durable: Give these calls a circuit breaker and a fallback.
    checks: See whether other callers of it are slow too.

  - kind: setting
    title: a setting or module that it needs is missing or wrong
    text:
      - (environment variable|env var|config\w*|setting|property).{0,60}(not set|is required|missing|not found|undefined)|missing required (env|config|setting)
      - could not resolve placeholder|ModuleNotFound|cannot find module|NoClassDefFound|NoSuchMethodError|ImportError|exec format error
    in_changes: \benv|config|secret|^FROM\s
    immediate: Give {service} what it is missing, or go back to a version that does not need it.
    durable: Check settings and imports at start, before a release takes traffic.
