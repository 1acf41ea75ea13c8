"""Pod logs, current and previous."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import Any

from sre_bot.domain.base import utc_now
from sre_bot.sources.http.exchange import Request
from sre_bot.sources.log_rows import StoredLine, log_row, whole_entries
from sre_bot.sources.scans import bounds, extras, in_range, merged, one_page, together
from sre_bot.sources.signals import LOGS
from sre_bot.sources.table import Column, Key, Page, Rejected, Row, Scan, Table, TimeKey
from sre_bot.sources.times import iso, timestamp
from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.cluster import Cluster
from sre_bot.sources.vendors.kubernetes.homes import Homes
from sre_bot.sources.vendors.kubernetes.naming import entity_kind
from sre_bot.sources.vendors.kubernetes.resources import LOG_OPERATION, Object

_MOST_LINES = 5000
_AT_ONCE = 16
_MOST_LOGS = 64
"""Each costs an API call."""
_ENOUGH_LINES = 15_000
"""No more logs are read once there are this many lines."""
_KEEP_SECONDS = 5


@dataclass(frozen=True)
class _Log:
    pod: Object
    container: str
    previous: bool

    async def read(self, cluster: Cluster, scan: Scan) -> Page:
        namespace, name = self.pod["metadata"]["namespace"], self.pod["metadata"]["name"]
        params = {
            "container": self.container,
            "previous": self.previous,
            "timestamps": True,
            "sinceTime": iso(bounds(scan)[0].replace(microsecond=0)),
            "tailLines": _MOST_LINES,
        }
        request = Request(LOG_OPERATION, {"namespace": namespace, "pod": name}, params)
        text = (await cluster.server.send(request)).text
        place: Row = {
            "namespace": namespace,
            "pod": name,
            "container": self.container,
            "previous": self.previous,
        }
        lines: list[Row] = []
        unread = []
        for line in filter(None, text.split("\n")):
            stamp, _, message = line.partition(" ")
            try:
                lines.append(
                    place | {"time": datetime.fromisoformat(stamp), "line": message.removesuffix("\r")}
                )
            except ValueError:
                # The kubelet reports a log that is gone in the body of a 200.
                unread.append(f"{name}: {line[:200]}")
        if len(lines) >= _MOST_LINES:
            unread.append(f"{name} gives only its last {_MOST_LINES:,} lines, from {iso(lines[0]['time'])}")
        return Page(lines, next(iter(unread), None))


def _logs(pod: Object, since: datetime) -> Iterator[_Log]:
    """A container that is waiting to restart has only the log of its last run."""
    for container in pods.containers(pod):
        if container.last_exit and (timestamp(container.last_exit.get("finishedAt")) or since) >= since:
            yield _Log(pod, container.name, previous=True)
        if container.state in ("running", "terminated"):
            yield _Log(pod, container.name, previous=False)


async def _read(
    logs: list[_Log],
    read: Callable[[_Log], Coroutine[Any, Any, Page]],
    unlisted: str | None,
    services: int = 1,
) -> Page:
    """Reads the first batch of logs, and more only until each service has one."""
    pages, done = [Page([], unlisted), await together(map(read, logs[:_AT_ONCE]))], _AT_ONCE
    while (
        done < min(len(logs), services, _MOST_LOGS) and sum(len(page.rows) for page in pages) < _ENOUGH_LINES
    ):
        pages.append(await extras(map(read, logs[done : done + _AT_ONCE])))
        done += _AT_ONCE
    if len(logs) > done:
        fix = "ask the logs table for one pod or container"
        pages.append(Page([], f"read {done} of {len(logs)} container logs; {fix}"))
    return merged(pages)


def logs_table(cluster: Cluster) -> Table:
    async def fetch(scan: Scan) -> Page:
        listing = await cluster.across(scan, "pods")
        named = [pod for pod in listing.of("pods") if objects.name(pod) == scan.one("pod")]
        if not named and not listing.cut:
            raise Rejected(f"there is no pod {scan.one('pod')} now; a deleted pod's logs go with it")
        logs = [
            log
            for pod in named
            for log in _logs(pod, bounds(scan)[0])
            if scan.one("container") in (None, log.container) and scan.one("previous") in (None, log.previous)
        ]
        return await _read(logs, lambda log: log.read(cluster, scan), listing.cut)

    columns = [
        Column("time", "timestamp"),
        *map(Column, ("namespace", "pod", "container")),
        Column("previous", "bool", "From the run before the last restart."),
        Column("line"),
    ]
    keys = [Key("pod", required=True), Key("namespace"), Key("container"), Key("previous")]
    return Table("logs", "", columns, one_page(fetch), keys, TimeKey("time", timedelta(hours=1)))


def _telling(pod: Object, scan: Scan) -> tuple[bool, list[_Log]]:
    """Whether the pod is unhealthy, and the logs of its unhealthy containers, or else of its main one."""
    every = list(pods.containers(pod))
    unhealthy = [one for one in every if one.fault(scan.now) or (one.is_init and one.state == "running")]
    names = [one.name for one in unhealthy or every[:1]]
    # A crash during start-up that has not recurred is irrelevant.
    is_over = not unhealthy and every[0].only_failed_at_start(scan.now)
    logs = [
        log
        for log in _logs(pod, bounds(scan)[0])
        if log.container in names and not (log.previous and is_over)
    ]
    return pods.health(pod, scan.now)["status"] != "healthy", logs


def _most_telling(by_service: Iterable[list[Object]], scan: Scan) -> list[_Log]:
    """Logs in reading order: a pod of each service, unhealthy ones first, then further pods in turn."""
    queues = [
        sorted((_telling(pod, scan) for pod in own), key=lambda one: (not one[1], not one[0]))
        for own in by_service
    ]
    turns = (sorted(filter(None, turn), key=lambda one: not one[0]) for turn in zip_longest(*queues))
    return [log for turn in turns for _, logs in turn for log in logs]


def _by_service(cluster: Cluster, every: list[Object], scan: Scan) -> list[list[Object]]:
    """Pods grouped by service, in the order asked. If none was asked for, infrastructure comes first."""
    asked, environments = scan.equals.get("service", ()), scan.equals.get("environment")
    groups: dict[str, list[Object]] = {name: [] for name in asked}
    wanted = frozenset(asked)
    for pod in every:
        service = cluster.names.of(pod, wanted)
        is_over = pods.has_ended(pod) and pods.ended_at(pod) < bounds(scan)[0]
        if is_over or (asked and service not in wanted):
            continue
        if environments is None or cluster.environment(pod) in environments:
            groups.setdefault(service, []).append(pod)
    found = list(filter(None, groups.values()))
    return found if asked else sorted(found, key=lambda own: entity_kind(own[0]) in ("service", "job"))


class _Entries:
    """Caches parsed logs, since a brief reads parts of one time range in turn."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._recent: dict[tuple[str, str, str, bool], tuple[datetime, datetime, Page]] = {}
        """When it was read, and from what time."""

    async def of(self, log: _Log, scan: Scan) -> Page:
        cluster, pod, start = self._cluster, log.pod, bounds(scan)[0]
        key = objects.namespace(pod), objects.name(pod), log.container, log.previous
        known, began = self._recent.get(key), utc_now()
        if not known or known[1] > start or known[0] < (scan.caller.asked_at or known[0]):
            page = await log.read(cluster, scan)
            entries = whole_entries(
                [StoredLine(key[1:3], row["time"], row["line"], row) for row in page.rows]
            )
            rows = [log_row(entry.text) | {"time": entry.time} for entry in entries]
            known = self._recent[key] = began, start, Page(rows, page.cut)
            asyncio.get_running_loop().call_later(_KEEP_SECONDS, self._recent.pop, key, None)
        about = {
            "service": cluster.names.of(pod, scan.equals.get("service", ())),
            "environment": cluster.environment(pod),
            "instance": objects.name(pod),
        }
        return Page([row | about for row in known[2].rows if in_range(row["time"], scan)], known[2].cut)


def logs_signal(cluster: Cluster, homes: Homes) -> Table:
    entries = _Entries(cluster)

    async def fetch(scan: Scan) -> Page:
        listing = await homes.read(scan, "pods")
        by_service = _by_service(cluster, listing.of("pods"), scan)
        logs = _most_telling(by_service, scan)
        return await _read(logs, lambda log: entries.of(log, scan), listing.cut, len(by_service))

    keys = [Key("service", batch=1000, exact=False), Key("environment", batch=20, nulls=True)]
    return replace(LOGS.provider(one_page(fetch), keys), second_hand=True)
