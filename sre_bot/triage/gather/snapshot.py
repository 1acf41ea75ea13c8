"""The first wave of queries, and the snapshot through which detectors share all later ones."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from sre_bot.domain.services import ServiceMap
from sre_bot.domain.topology import OWN_CODE, Topology
from sre_bot.sources.table import Row
from sre_bot.triage.advise.playbooks import Playbook
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.reader import Reader, Scope, Window
from sre_bot.triage.gather.subject import Subject, alerts_at, same_environment

METRIC_HISTORY = timedelta(hours=8)
LOG_HISTORY = timedelta(hours=1)
CHANGE_HISTORY = timedelta(hours=24)
_AFTERMATH = timedelta(hours=2)
"""How much is read after an alert that is long past."""
_SMALL_SYSTEM = 30
"""Up to this many services are all read at once, since a call graph is seldom whole."""
_STORM = 12
"""With this many services alerting, read only nearby ones first, if the system is large or briefs wait."""
_STORM_GRID = timedelta(minutes=10)
_EPOCH = datetime.fromtimestamp(0, UTC)
_MOST_SERVICES = 60
_MOST_CALLERS = 8
# Tracked errors and deploys cost calls for each service, where metrics and logs cost the same for many.
_MOST_NEAR = 6

T = TypeVar("T")


@dataclass(frozen=True)
class Snapshot:
    subject: Subject
    now: datetime
    topology: Topology
    alerts: Sequence[Row]
    scope: Scope
    near: Scope
    """The services whose tracked errors and deploys are read before anything is known about them."""
    reader: Reader
    services: ServiceMap
    playbooks: Sequence[Playbook]
    wants_all: bool
    """Whether any service may matter, because the system is small or its calls are unknown."""
    is_frugal: bool = False
    """Skips traces and code-host searches, which have tight rate limits."""
    storm_time: datetime | None = None
    """In a storm, the common end time of all briefs' system-wide queries. Never before `now`."""
    _reads: dict[Any, asyncio.Future[Any]] = field(default_factory=dict, init=False, compare=False)

    @property
    def anchor(self) -> datetime:
        return min(self.subject.moment or self.now, self.now)

    @property
    def is_settled(self) -> bool:
        """Whether the scope and window are known already, so that reading need not wait for the list of
        alerts."""
        subject = self.subject
        is_placed = subject.service and subject.environment and subject.alert_time
        is_scoped = not self.wants_all or _is_small(self.topology)
        return bool(is_placed) and is_scoped and self.now - self.anchor <= _AFTERMATH

    def window(self, history: timedelta) -> Window:
        """From before the alert until now or, if the alert is long past, until a while after it."""
        is_long_past = self.now - self.anchor > _AFTERMATH and not self.subject.is_firing
        if is_long_past:
            return self.anchor - history, self.anchor + _AFTERMATH
        return max(self.anchor, self.now - CHANGE_HISTORY) - history, self.now

    def scope_window(self, history: timedelta) -> Window:
        """The window for system-wide reads. In a storm it is rounded, so that all briefs share one fetch."""
        start, end = self.window(history)
        if self.scope.services or not self.storm_time or self.storm_time - end > _STORM_GRID:
            return start, end
        return start - (start - _EPOCH) % _STORM_GRID, self.storm_time

    async def shared(self, read: Callable[["Snapshot"], Awaitable[T]]) -> T:
        """Runs `read` once, however many detectors ask."""
        if read not in self._reads:
            self._reads[read] = asyncio.ensure_future(read(self))
        result: T = await self._reads[read]
        return result

    def assuming(
        self,
        results: Mapping[Callable[["Snapshot"], Awaitable[Any]], Any],
        sharing: Iterable[Callable[["Snapshot"], Awaitable[Any]]],
    ) -> "Snapshot":
        """A copy in which the reads in `results` are preset, and those in `sharing` are reused."""
        other = replace(self)
        other._reads.update({read: self._reads[read] for read in sharing})
        for read, result in results.items():
            other._reads[read] = asyncio.get_running_loop().create_future()
            other._reads[read].set_result(result)
        return other

    def widened(self) -> "Snapshot":
        return replace(self, scope=self.scope.only(()))


async def open_snapshot(
    subject: Subject,
    also: Sequence[str],
    reader: Reader,
    services: ServiceMap,
    playbooks: Sequence[Playbook],
    now: datetime,
    is_crowded: bool = False,
    reads_alerts: bool = True,
) -> Snapshot:
    """`also` names the services of the incident's other alerts. `is_crowded` says that other briefs wait."""

    async def read_alerts() -> Found:
        return await reader.alerts(Scope(environment=subject.environment)) if reads_alerts else Found()

    dependencies, found, known = await asyncio.gather(
        reader.dependencies(subject.environment), read_alerts(), reader.services()
    )
    alerts = alerts_at(found.rows, now)
    names = [*known.values("service"), *found.values("service")]
    names += [*dependencies.values("caller"), *dependencies.values("callee")]
    subject = subject.completed(alerts, names, services)
    declared = [
        (name, services.canonical(callee))
        for name, service in services.listed.items()
        for callee in service.depends_on
    ]
    seen = [(row["caller"], row["callee"]) for row in dependencies.within(subject.environment).rows]
    kinds = {row["service"]: row["kind"] for row in known.rows if row["service"] and row["kind"]}
    topology = Topology([edge for edge in (*seen, *declared) if all(edge)], kinds=kinds)
    topology = topology.extended(others=[*known.values("service"), *services.listed])
    around = _around(topology, [subject.service, *also]) if subject.service else []
    is_whole = _is_small(topology) or len(around) <= 1 + len(also)
    alerts = [row for row in alerts if same_environment(row["environment"], subject.environment)]
    is_storm = len({row["service"] for row in alerts if row["status"] == "firing"}) >= _STORM
    is_storm &= is_crowded or not _is_small(topology)
    scope = Scope(() if is_whole and not is_storm else tuple(around[:_MOST_SERVICES]), subject.environment)
    coded = [name for name in around if name == subject.service or topology.kind(name) in OWN_CODE]
    near = scope.only(coded[:_MOST_NEAR])
    return Snapshot(subject, now, topology, alerts, scope, near, reader, services, playbooks, is_whole)


def _is_small(topology: Topology) -> bool:
    return len(topology.names) <= _SMALL_SYSTEM


def _around(topology: Topology, services: Sequence[str]) -> list[str]:
    """The services, then their neighbours, their indirect callees, and those callees' other callers.

    The other callers matter because a callee is a likelier cause when they suffer too.
    """

    def callers(names: Sequence[str]) -> list[str]:
        return [caller for name in names for caller in topology.callers(name)[:_MOST_CALLERS]]

    callees = [callee for service in services for callee in topology.callees(service)]
    further = [callee for service in services for callee in topology.downstream(service)]
    return list(dict.fromkeys([*services, *callees, *callers(services), *further, *callers(further)]))
