"""The reads that several detectors share: metrics, logs and workloads, all of one environment."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from sre_bot.triage.gather.alert_metric import (
    AlertMetric,
    alert_metric,
    with_past_of,
    with_threshold,
    with_twin,
)
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.logs import LogSample, read_logs
from sre_bot.triage.gather.reader import Scope
from sre_bot.triage.gather.snapshot import LOG_HISTORY, METRIC_HISTORY, Snapshot
from sre_bot.triage.gather.subject import is_production

USUAL_LEAD = timedelta(minutes=10)
_MOST_MISSING_LOGS = 8


async def metrics(snapshot: Snapshot) -> Found:
    return (await snapshot.shared(_metrics)).within(await snapshot.shared(assumed_environment))


async def logs(snapshot: Snapshot) -> LogSample:
    return (await snapshot.shared(_logs)).within(await snapshot.shared(assumed_environment))


async def workloads(snapshot: Snapshot) -> Found:
    return (await snapshot.shared(_workloads)).within(await snapshot.shared(assumed_environment))


async def problems(snapshot: Snapshot) -> Found:
    return await snapshot.reader.problems(snapshot.scope.environment, snapshot.subject.service)


async def own_metric(snapshot: Snapshot) -> AlertMetric | None:
    """The series that the alert watches, under its standard name where it has one."""
    own, standard = await asyncio.gather(snapshot.shared(_own_metric), snapshot.shared(metrics))
    service = snapshot.subject.service
    if own is None:
        return None
    own = with_threshold(with_past_of(own, standard, snapshot.anchor), snapshot.subject.query or "")
    return with_twin(own, standard, service) if service else own


async def likely_onset(snapshot: Snapshot) -> datetime:
    """A rough onset, for choosing what to read before the findings give the real one."""
    return await sudden_onset(snapshot) or snapshot.anchor - USUAL_LEAD


async def sudden_onset(snapshot: Snapshot) -> datetime | None:
    """When the alert's own metric left its level. None for a climb that is older than the data."""
    own = await snapshot.shared(_own_metric)
    return own.onset if own and own.was_level else None


async def assumed_environment(snapshot: Snapshot) -> str | None:
    """The production environment, if the alert names none, so that a fault in staging is not blamed."""
    if snapshot.subject.environment:
        return None
    series, pods, lines = await asyncio.gather(
        snapshot.shared(_metrics), snapshot.shared(_workloads), snapshot.shared(_logs)
    )
    return production_among(series, pods, *lines.parts)


async def scope_of(snapshot: Snapshot, services: Iterable[str]) -> Scope:
    """These services, in the alert's environment or the assumed one."""
    return Scope(tuple(services), snapshot.subject.environment or await snapshot.shared(assumed_environment))


async def quick_part(
    snapshot: Snapshot, left_out: Mapping[Callable[[Snapshot], Awaitable[Any]], Any]
) -> Snapshot:
    """The snapshot as it stands after one round trip: with metrics and workloads, and no logs."""
    quick = (_metrics, _own_metric, _workloads, problems)
    await asyncio.gather(*map(snapshot.shared, quick))
    return snapshot.assuming({_logs: LogSample([]), **left_out}, quick)


async def _metrics(snapshot: Snapshot) -> Found:
    return await snapshot.reader.metrics(snapshot.scope, snapshot.scope_window(METRIC_HISTORY))


async def _logs(snapshot: Snapshot) -> LogSample:
    start, end = snapshot.scope_window(LOG_HISTORY)
    read = partial(read_logs, snapshot.reader, snapshot.scope, onset=partial(likely_onset, snapshot))
    sample, began = await asyncio.gather(read((start, end)), sudden_onset(snapshot))
    # If the alert fired long after the onset, read further back to get a baseline.
    if began and began - LOG_HISTORY / 3 < start:
        return await read((began - LOG_HISTORY, end))
    service, reader = snapshot.subject.service, snapshot.reader
    heard = {name for part in sample.parts for name in part.values("service")}
    path = [service, *snapshot.topology.downstream(service)] if service else []
    unheard = [name for name in path if name not in heard][:_MOST_MISSING_LOGS]
    if unheard and not reader.log_stores and any(part.cut for part in sample.parts):
        # Kubernetes returns only so many pods' logs at once. Fetch the missing ones on the alert's call path.
        own = await read_logs(
            reader, snapshot.scope.only(unheard), (start, end), partial(likely_onset, snapshot)
        )
        return LogSample([*sample.parts, *own.parts], {**sample.coverage, **own.coverage})
    return sample


async def _workloads(snapshot: Snapshot) -> Found:
    return await snapshot.reader.workloads(snapshot.scope)


async def _own_metric(snapshot: Snapshot) -> AlertMetric | None:
    subject = snapshot.subject
    if not subject.query:
        return None
    found = await snapshot.reader.alert_metric(subject.query, snapshot.window(METRIC_HISTORY))
    environment = subject.environment or production_among(found)
    return alert_metric(found.within(environment), subject.service, snapshot.anchor)


def production_among(*parts: Found) -> str | None:
    names = (name for part in parts for name in part.values("environment"))
    return min(filter(is_production, names), default=None)


async def addresses(snapshot: Snapshot) -> dict[str, str]:
    """Maps each monitored instance, such as 10.0.3.7:8080, and each pod IP to its service."""
    up = (await snapshot.shared(metrics)).where("family", ["up"]).table
    rows = up.group_by(["series", "service"]).aggregate([]).to_pylist() if up.num_rows else []
    owners = defaultdict(set)
    for row in (await snapshot.shared(workloads)).rows:
        for ip in row["ips"] or ():
            owners[ip].add(row["service"])
    # Drop IPs that belong to several services: two clusters may use the same range.
    unshared = {ip: names.pop() for ip, names in owners.items() if len(names) == 1}
    return unshared | {row["series"]: row["service"] for row in rows if row["series"]}


async def watched_since(snapshot: Snapshot) -> dict[str, float]:
    """When each service's pod logs begin, so that silence since then is real and not missing data."""
    sample, start = await snapshot.shared(logs), snapshot.window(LOG_HISTORY)[0]
    sources = {name for part in sample.parts for name in part.values("source")}
    since: dict[str, float] = {}
    for row in (await snapshot.shared(workloads)).where("source", sources).rows:
        # For an unhealthy pod, `since` is not its start time.
        if row["status"] == "healthy" and row["since"]:
            began = max(row["since"], start).timestamp()
            since[row["service"]] = max(began, since.get(row["service"], began))
    return since if len(sources) == 1 else {}
