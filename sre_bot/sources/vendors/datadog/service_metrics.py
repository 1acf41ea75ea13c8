"""The standard series of services, their dimensions and their other series, from what discovery found."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from cachetools import TTLCache

from sre_bot.sources.http.client import Http
from sre_bot.sources.metric_lines import Line, combined, wants_requests, without_requests
from sre_bot.sources.scans import bounds
from sre_bot.sources.table import Page, Rejected, Scan, SourceError
from sre_bot.sources.vendors.datadog import discovery
from sre_bot.sources.vendors.datadog.readings import MetricRecipe, as_tag
from sre_bot.sources.vendors.datadog.timeseries import Timeseries

_MOST_OTHER_METRICS = 60
_REFUSAL_SECONDS = 900

Link = Callable[[str, str | None], str]
"""Gives the page that shows a service's metric query or, with none, its APM statistics."""


@dataclass
class MetricsRead:
    """What one scan has found so far."""

    scan: Scan
    names: dict[str, str]
    """The services that were asked for, by their spelling as a tag."""
    link: Link | None = None
    lines: list[Line] = field(default_factory=list)
    cuts: list[str] = field(default_factory=list)
    backing: set[str | None] = field(default_factory=set)
    """Datastores, queues and the like. They have no request metrics, and that is no gap."""

    @property
    def lacking(self) -> list[str]:
        """The tags of the services that have no request metrics yet."""
        names = [name for name in self.names.values() if name not in self.backing]
        return list(map(as_tag, without_requests(names, self.lines)))


class ServiceMetrics:
    def __init__(self, http: Http) -> None:
        self._http = http
        self._discovery = discovery.Discovery(http)
        self._timeseries = Timeseries(http)
        self._refused: TTLCache[MetricRecipe, str] = TTLCache(1000, _REFUSAL_SECONDS)

    async def read(self, scan: Scan, view: str | None, link: Link) -> MetricsRead:
        found = MetricsRead(scan, {as_tag(name): name for name in scan.equals.get("service", ())}, link)
        if view == "other":
            await self._other(found)
        else:
            await self._standard(found, split=view == "dimensions")
        found.lines = combined(found.lines)
        return found

    async def entities(self) -> Page:
        """The datastores, caches, queues and proxies that integrations report, as rows of `sre.services`."""

        async def load() -> Page:
            known, integrations = (
                discovery.known_readings(await self._discovery.names()),
                discovery.integrations(),
            )
            kinds = {
                name: one.kind for name, one in integrations.items() if one.kind and not one.is_about_clients
            }
            probes = [
                replace(known[name][0], metric=kind, each=()) for name, kind in kinds.items() if name in known
            ]
            now = self._http.vendor_time
            found = MetricsRead(Scan(start=now - timedelta(hours=2), end=now), {})
            await self._ask(probes, found)
            named = {line.service: line.metric for line in found.lines}
            return Page(
                [{"service": name, "kind": kind} for name, kind in named.items()],
                "; ".join(found.cuts) or None,
            )

        return await self._http.warm.get("entities", load)

    async def _standard(self, found: MetricsRead, split: bool) -> None:
        names, labels = None, list(discovery.TRACED_DIMENSIONS)
        try:
            names = await self._discovery.names()
            labels = await self._discovery.traced_dimensions(names) if split else labels
        except SourceError as error:
            found.cuts.append(f"only the usual metrics and tags were read, because {error}")
        families = found.scan.equals.get("family")
        known = [one for each in discovery.known_readings(names).values() for one in each]

        def requests(readings: Sequence[MetricRecipe]) -> list[MetricRecipe]:
            return [one.split_by(label) for label in labels for one in readings] if split else list(readings)

        if split:
            known = [one.split_by("pod_name", "host") for one in known if one.metric in ("cpu", "memory")]
        known = [one for one in known if not families or one.family in families]
        is_traced = wants_requests(found.scan) and (
            names is None or any(name.startswith("trace.") for name in names)
        )
        traced = [*requests(discovery.APM), *(() if split else discovery.APM_CALLS)] if is_traced else []
        # Named trace metrics are the fallback for `apm_metrics`, which not every account may query.
        operations = discovery.operation_readings(names or ()) if is_traced else []
        await self._ask([*(replace(one, optional=bool(operations)) for one in traced), *known], found)
        if operations and not any(
            line.metric == "requests" and line.rank == 0 and not line.peer for line in found.lines
        ):
            await self._by_operation(requests(operations), found)
        if wants_requests(found.scan) and names and (found.lacking or not found.names):
            await self._untraced(found, names, split)

    async def _by_operation(self, readings: Sequence[MetricRecipe], found: MetricsRead) -> None:
        """A service's requests, errors and latency all come from the first operation that it has."""
        more = replace(found, lines=[])
        await self._ask(readings, more)
        best: dict[tuple[str | None, str | None], int] = {}
        for line in sorted(more.lines, key=lambda line: line.rank):
            best.setdefault((line.service, line.environment), line.rank)
        found.lines += [line for line in more.lines if line.rank == best[line.service, line.environment]]

    async def _untraced(self, found: MetricsRead, names: Collection[str], split: bool) -> None:
        lacking = found.lacking
        more = replace(found, names={tag: found.names[tag] for tag in lacking}, lines=[])
        try:
            await self._ask(await self._discovery.own_requests(lacking, names, split), more)
        except SourceError as error:
            found.cuts.append(str(error))
        untraced = without_requests({line.service or "" for line in more.lines}, found.lines)
        found.lines += [line for line in more.lines if line.service in untraced]

    async def _other(self, found: MetricsRead) -> None:
        readings = discovery.other_readings(await self._discovery.names(list(found.names)))
        if readings[_MOST_OTHER_METRICS:]:
            found.cuts.append(
                f"read {_MOST_OTHER_METRICS} of {len(readings)} metrics; ask for one service,"
                " or find the rest in metric_names"
            )
        await self._ask(readings[:_MOST_OTHER_METRICS], found)

    async def _ask(self, readings: Sequence[MetricRecipe], found: MetricsRead) -> None:
        """Runs the recipes. Refused ones are skipped for a while, since isolating a bad query costs calls."""
        asked = [one for one in readings if one not in self._refused]
        services = list(found.names)
        answers = await self._timeseries.formulas(
            [one.formula(services) for one in asked], *bounds(found.scan)
        )
        refused = {asked[position]: why for position, why in answers.refused.items()}
        needed = [one for one in asked if not one.optional]
        if (
            needed
            and not answers.series
            and not found.lines
            and (answers.failures or refused.keys() >= set(needed))
        ):
            raise Rejected(next(iter((*answers.failures, *refused.values()))))
        self._refused.update(refused)
        found.cuts += answers.failures
        found.cuts += [
            f"{one.read}: {why}" for one in readings if not one.optional and (why := self._refused.get(one))
        ]
        by_reading = defaultdict(list)
        for one in answers.series:
            by_reading[asked[one.query]].append(one)
        for reading, series in by_reading.items():
            for line in reading.lines(series):
                if not found.names or line.service in found.names:
                    found.lines.append(_named(line, reading, found))
                    if reading.unnamed and not discovery.integrations()[reading.unnamed].is_about_clients:
                        found.backing.add(found.lines[-1].service)


def _named(line: Line, reading: MetricRecipe, found: MetricsRead) -> Line:
    tag = line.service or ""
    query = None if reading.is_apm else reading.formula([tag]).queries[0]["query"]
    return replace(line, service=found.names.get(tag, tag), url=found.link and found.link(tag, query))
