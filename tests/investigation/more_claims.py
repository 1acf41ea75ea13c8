"""Other evidence, in the looser prose that a model writes. See `claims` for how pairs are made."""
# ruff: noqa: E501

from datetime import timedelta

from tests.investigation.claims import FILES, SERVICES, Fact


def by_version(f, now):
    old, new = f"2.{f.randint(3, 20)}.0", f"2.{f.randint(21, 40)}.{f.randint(0, 3)}"
    rows = [
        {
            "version": version,
            "total": (total := f.randint(5000, 40_000)),
            "failed": (failed := int(total * rate)),
        }
        | {"error_pct": round(100 * failed / total, 2)}
        for version, rate in ((old, f.uniform(0.002, 0.009)), (new, f.uniform(0.08, 0.3)))
    ]
    before, after = rows
    claims = [
        ("I checked whether the old build fails too: {} sits at {}, against {} on the new one, so the read-only replicas are not to blame.", f.name(f"v{old}"), f.percent(before["error_pct"] / 100), f.percent(after["error_pct"] / 100)),
        ("Post-deploy, {} of {} requests on {} returned a 5xx.", f.count(after["failed"]), f.count(after["total"]), f.name(f"v{new}")),
        ("The error rate is {} higher on the new version, i.e. this is not a load problem.", f.factor(after["error_pct"] / before["error_pct"])),
    ]  # fmt: skip
    return "SELECT version, count(*) AS total, failed, error_pct FROM datadog.spans GROUP BY 1", rows, claims


def diff(f, now):
    before, after, sha = f.choice([20, 40, 50, 100]), f.choice([3, 4, 8]), f.hex(40)
    library = f"{f.randint(1, 5)}.{f.randint(0, 12)}.{f.randint(1, 9)}"
    rows = [
        {"ref": sha, "path": "config/db.yaml", "patch": f"@@ -10,3 +10,3 @@\n-  pool_size: {before}\n+  pool_size: {after}\n   timeout_ms: 2500"},
        {"ref": sha, "path": "requirements.txt", "patch": f"@@ -4,1 +4,1 @@\n-psycopg2==2.9.9\n+asyncpg=={library}"},
    ]  # fmt: skip
    setting = Fact("quote", f"`pool_size: {after}`", f"`pool_size: {after * 2 + 1}`")
    path = Fact("name", "`config/db.yaml`", "`config/database.yaml`")
    claims = [
        ("Commit {} cuts the pool from {} to {} connections in {}.", f.sha(sha), f.count(before), f.count(after), path),
        ("The same change swaps `psycopg2` for `asyncpg` {} and sets {}.", f.name(library), setting),
        ("With {} and a {} timeout, callers likely queue and/or time out.", setting, f.seconds(2.5)),
    ]  # fmt: skip
    return f"SELECT ref, path, patch FROM sre.diffs WHERE ref = '{sha}'", rows, claims


def stack(f, now):
    path, line, event = f.choice(FILES), f.randint(20, 900), f.hex(32)
    frames = [{"file": "vendor/router.py", "lineno": f.randint(5, 99)}, {"file": path, "lineno": line}]
    time = now - timedelta(seconds=f.randint(60, 900))
    message = "'NoneType' object has no attribute 'upper'"
    rows = [{"event_id": event, "time": time, "message": message, "frames": frames, "release": f.hex(12)}]
    quote = Fact("quote", f"`{message}`", "`'NoneType' object has no attribute 'lower'`")
    claims = [
        ("The latest event ({}, {}) fails with {}.", f.name(event), f.time(time), quote),
        ("The innermost in-app frame is {}, on release {}.", f.place(path, line), f.sha(rows[0]["release"])),
    ]
    return "SELECT * FROM sentry.events WHERE issue_id = '4711' LIMIT 1", rows, claims


def services(f, now):
    rows = [
        {"service": name, "baseline_s": round(f.uniform(0.05, 0.4), 3), "peak_s": round(f.uniform(1, 9), 2)}
        | {"onset": now - timedelta(seconds=f.randint(300, 2400))}
        for name in f.sample(SERVICES, f.randint(2, 5))
    ]
    first, second = sorted(rows, key=lambda row: row["onset"])[:2]
    lead, one, other = second["onset"] - first["onset"], first["service"], second["service"]
    claims = [
        (f"`{one}` moved first, at {{}}; `{other}` followed at {{}}.", f.time(first["onset"]), f.time(second["onset"])),
        (f"p99 on {one} went from {{}} to {{}} ({{}}).", f.seconds(first["baseline_s"]), f.seconds(first["peak_s"]), f.factor(first["peak_s"] / first["baseline_s"])),
        (f"`{other}` peaks at {{}}, but it is likely a victim.", f.seconds(second["peak_s"])),
    ]  # fmt: skip
    if lead > timedelta(minutes=3):
        claims.append((f"`{one}` degraded {{}} before `{other}` did.", f.minutes(lead)))
    return "SELECT service, baseline_s, peak_s, onset FROM evidence.q3", rows, claims


def disk(f, now):
    size, volume = f.choice([50, 100, 500]) * 2**30, f"vol-0{f.hex(16)}"
    used, expires = int(size * f.uniform(0.9, 0.99)), now - timedelta(days=f.randint(2, 30), hours=1)
    rows = [{"volume": volume, "used_bytes": used, "size_bytes": size, "last_cleanup": expires}]
    whole = Fact("measure", f"{size // 2**30} GiB", f"{size // 2**29} GiB")
    taken = Fact("measure", f"{used / 2**30:.1f} GiB", f"{used * 0.8 / 2**30:.1f} GiB")
    days = Fact("interval", *(f"{(now - expires).days + slip} days" for slip in (0, 3)))
    date = Fact("time", *(f"{day:%B} {day.day}" for day in (expires, expires - timedelta(days=2))))
    claims = [
        (
            "Volume {} holds {} of {} ({} full).",
            f.name(volume),
            taken,
            whole,
            f.percent(used / size, "ratio"),
        ),
        ("The clean-up job last ran {} ago, on {}.", days, date),
    ]
    return "SELECT volume, used_bytes, size_bytes, last_cleanup FROM cloudwatch.volumes", rows, claims


def history(f, now):
    total, first = f.randint(200, 4000), now - timedelta(hours=f.randint(30, 70))
    ticket, hours = f"INC-{f.randint(100, 999)}", round((now - first).total_seconds() / 3600)
    rows = [{"events": total, "first_seen": first, "last_seen": now, "ticket": ticket}]
    rate = Fact("ratio", *(f"roughly {n / hours:.0f} per hour" for n in (total, total * 3)))
    span = Fact("interval", f"{hours} hours", f"{hours * 2} hours")
    claims = [
        ("It has happened {} times in {}, {}.", f.count(total), span, rate),
        ("Yes, it was raised in {}. It first appeared on {}, and nobody has followed up on-call.", f.name(ticket), f.time(first)),
    ]  # fmt: skip
    return "SELECT count(*) AS events, min(time) AS first_seen, max(time) AS last_seen FROM x", rows, claims


def statuses(f, now):
    codes = f.sample([502, 503, 504, 429], 2)
    rows = [{"status": code, "n": f.randint(50, 900) * (40 if code == 200 else 1)} for code in (200, *codes)]
    total, worst = sum(row["n"] for row in rows), rows[1]
    code = Fact("id", str(worst["status"]), str(f.choice([500, 501, 408])))
    claims = [
        ("The gateway returned {} HTTP {} responses in the last 30 minutes.", f.count(worst["n"]), code),
        ("Most failures are {}s: {} out of {} requests in all, or {}.", code, f.count(worst["n"]), f.count(total), f.percent(worst["n"] / total, "ratio")),
    ]  # fmt: skip
    sql = "SELECT status, count(*) AS n FROM loki.logs WHERE time > now() - interval 30 minute GROUP BY 1"
    return sql, rows, claims


KINDS = (by_version, diff, stack, services, disk, history, statuses)
