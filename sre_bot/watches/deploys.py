"""Says whether a deploy is healthy: after against before, and the new version against the old."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sre_bot.domain.deploy_health import Comparison, DeployHealth
from sre_bot.domain.naming import names
from sre_bot.sources.table import Row
from sre_bot.text.figures import listed, quoted, span
from sre_bot.watches.comparisons import ErrorComparison, FailureShare, Side, compare, is_excess
from sre_bot.watches.fixes import RELEASES
from sre_bot.watches.gauges import Gauges, WatchedMetric, Window

LOOK_BACK = timedelta(days=3)

_BEFORE = timedelta(minutes=30)
_LATEST = timedelta(minutes=10)
_WARM_UP = timedelta(minutes=1)
_SAME_RELEASE = timedelta(minutes=10)
_LEAST_REQUESTS = 50
_LEAST_EVENTS = 3
_ALREADY_FAILING = 5
"""Per cent of requests."""


@dataclass(frozen=True)
class WatchedDeploy:
    service: str
    time: datetime
    version: str | None = None
    ref: str | None = None
    url: str | None = None


async def find_deploy(
    gauges: Gauges, service: str | None, now: datetime, words: str = ""
) -> WatchedDeploy | None:
    """The service's latest deploy, or any service's if none is given. A version named in `words` wins."""
    rows = await gauges.changes([service] if service else [], RELEASES, (now - LOOK_BACK, now))
    named = [row for row in rows if row["version"] and names(words, row["version"])]
    if not (rows := named or rows):
        return None
    # A code host and a cluster each record one release, minutes apart. The trouble can begin at the first.
    last = rows[-1]
    same = [row for row in rows if _is_same_release(row, last)]
    version, url = (next((row[name] for row in same if row[name]), None) for name in ("version", "url"))
    return WatchedDeploy(
        last["service"], same[0]["time"], version or (last["ref"] or "")[:12] or None, last["ref"], url
    )


def no_deploy(gauges: Gauges, service: str | None, now: datetime) -> DeployHealth:
    reason = f"I found no deploy{f' of {service}' if service else ''} in the last {LOOK_BACK.days} days."
    return DeployHealth(
        verdict="unknown", time=now, service=service, reason=reason, not_checked=tuple(gauges.gaps)
    )


async def check_deploy(
    gauges: Gauges, deploy: WatchedDeploy, patience: timedelta, now: datetime
) -> DeployHealth:
    """Any clear regression is "worse" at once. "Healthy" needs time, traffic and readable errors."""
    service = deploy.service
    before = (deploy.time - _BEFORE, deploy.time)
    after = (min(max(deploy.time + _WARM_UP, now - _LATEST), now - timedelta(seconds=1)), now)
    old, new, versions, crashes, new_errors = await asyncio.gather(
        gauges.metrics([service], before),
        gauges.metrics([service], after),
        gauges.by_version(service, (before[0], now)),
        _unhealthy_pods(gauges, deploy),
        _new_errors(gauges, deploy, now),
    )
    earlier, later = Side(old, before), Side(new, after)
    found = compare(earlier, later, "before")
    if later.first("errors") is None and after[0] >= deploy.time:
        found += await _error_logs(gauges, service, before, after)
    sees_errors = any(isinstance(each, ErrorComparison) for each in found)
    found += [*_against_old_version(versions, deploy, after), *crashes, *new_errors]
    gaps = tuple(dict.fromkeys(gauges.gaps))
    about = {"service": service, "version": deploy.version, "deployed_at": deploy.time, "url": deploy.url}
    ordered = sorted(found, key=lambda each: not each.worse)
    health = DeployHealth.model_validate(
        {"verdict": "worse", "time": now, **about, "comparisons": ordered, "not_checked": gaps}
    )
    if any(each.worse for each in found):
        return health
    if now - deploy.time < patience:
        verdict, reason = "too early", f"Nothing is worse so far, but I give it {span(patience)}."
    elif earlier.requests and later.requests is None:
        verdict, reason = "unknown", f"{service} had requests before the deploy, and I can read none now."
    elif not sees_errors or gaps:
        verdict, reason = "unknown", "Nothing that I read is worse, but I could not see all of its errors."
    elif later.requests is not None and later.requests < _LEAST_REQUESTS:
        verdict, reason = "too early", f"It has served only about {later.requests:.0f} requests lately."
    else:
        failing = any(isinstance(each, FailureShare) and each.value >= _ALREADY_FAILING for each in found)
        verdict, reason = "healthy", "It was failing before the deploy too, and still is." if failing else ""
    return health.model_copy(update={"verdict": verdict, "reason": reason})


def _is_same_release(row: Row, last: Row) -> bool:
    shared = ({row["ref"], row["version"]} & {last["ref"], last["version"]}) - {None}
    is_near = row["service"] == last["service"] and last["time"] - row["time"] <= _SAME_RELEASE
    return row is last or (is_near and bool(shared))


def _against_old_version(
    metrics: Sequence[WatchedMetric], deploy: WatchedDeploy, window: Window
) -> list[Comparison]:
    """Compares the new version with the others, since the service's total hides a failing canary."""
    first_seen: dict[str, float] = {}
    for metric in metrics:
        if metric.version:
            start = min(series.times[0] for series in metric.series)
            first_seen[metric.version] = min(start, first_seen.get(metric.version, start))
    spellings = {name.removeprefix("v") for name in (deploy.version, deploy.ref) if name}
    named = [version for version in first_seen if version.removeprefix("v") in spellings]
    arrived = [version for version, start in first_seen.items() if start > min(first_seen.values())]
    if not (candidates := named or arrived):
        return []
    newest = max(candidates, key=first_seen.__getitem__)
    new = Side([each for each in metrics if each.version == newest], window)
    old = Side([each for each in metrics if each.version not in (newest, None)], window)
    return compare(old, new, "old version") if old.requests else []


async def _error_logs(gauges: Gauges, service: str, before: Window, after: Window) -> list[Comparison]:
    old, new = await asyncio.gather(*(gauges.log_counts(service, window) for window in (before, after)))
    if old is None or new is None or not new.errors + new.others:
        return []
    was, lasted = ((window[1] - window[0]) / timedelta(minutes=1) for window in (before, after))
    usual, worse = old.errors / was, is_excess(new.errors, old.errors / was * lasted)
    return [
        ErrorComparison(what="error lines a minute", baseline=usual, value=new.errors / lasted, worse=worse)
    ]


async def _unhealthy_pods(gauges: Gauges, deploy: WatchedDeploy) -> list[Comparison]:
    pods = [pod for pod in await gauges.workloads(deploy.service) or () if pod["status"] == "unhealthy"]
    new = [pod for pod in pods if (pod["since"] or deploy.time) >= deploy.time]
    reasons = listed(filter(None, (pod["reason"] for pod in new)))
    counts = {"baseline": len(pods) - len(new), "value": len(pods)}
    return [
        Comparison.model_validate({"what": "unhealthy pods", "worse": True, "detail": reasons, **counts})
    ] * bool(new)


async def _new_errors(gauges: Gauges, deploy: WatchedDeploy, now: datetime) -> list[Comparison]:
    groups = await gauges.error_groups(deploy.service, (deploy.time, now)) or []
    new = [row for row in groups if row["first_seen"] >= deploy.time and (row["count"] or 0) >= _LEAST_EVENTS]
    return [
        Comparison(
            what="events of a new error",
            baseline=0,
            value=row["count"],
            worse=True,
            detail=quoted(row["title"] or ""),
        )
        for row in sorted(new, key=lambda row: -row["count"])[:2]
    ]
