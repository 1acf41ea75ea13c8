"""A recipe for one metric: the query to send to Datadog, and how to turn the response into series."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sre_bot.sources.json_paths import tag
from sre_bot.sources.metric_lines import Line, Points, callee
from sre_bot.sources.vendors.datadog.timeseries import DatadogFormula, TaggedSeries
from sre_bot.summaries.metric_shapes import dimension_of
from sre_bot.summaries.outcomes import has_failed

_LATE_MS = 90_000
"""A point that is missing for less time than this may still be on its way."""
_UNITS = {
    "nanosecond": ("s", 1e-9),
    "microsecond": ("s", 1e-6),
    "millisecond": ("s", 1e-3),
    "second": ("s", 1),
    "percent": ("%", 1),
    "fraction": ("%", 100),
    "byte": ("bytes", 1),
    "core": ("cores", 1),
    "nanocore": ("cores", 1e-9),
}


def as_tag(value: str) -> str:
    """Datadog stores a tag's value this way, which also keeps it from changing the query."""
    return re.sub(r"[^\w./-]+", "_", value.lower())


def scope_of(services: Sequence[str], tags: Sequence[str] = ("service",)) -> str:
    return " OR ".join(f"{name} IN ({','.join(services)})" for name in tags) if services else "*"


def our_unit(name: str | None) -> tuple[str | None, float]:
    """Our unit for one of Datadog's, and the factor that converts to it."""
    return _UNITS.get(name or "", (None, 1))


@dataclass(frozen=True)
class MetricRecipe:
    metric: str
    family: str
    read: str
    """`sum:some.metric`, or one of APM's statistics, such as `hits_per_second`."""
    unit: str | None = None
    scale: float = 1
    over: tuple[str, ...] = ()
    is_count: bool = False
    """Datadog has no point where nothing was counted."""
    is_total: bool = False
    """A gauge that holds a running total."""
    rank: int = 0
    naming: tuple[str, ...] = ("service",)
    unnamed: str | None = None
    """The service of a series that has none of the `naming` tags."""
    outcomes: tuple[str, ...] = ()
    sees_errors: bool = False
    peers: tuple[str, ...] = ()
    each: tuple[str, ...] = ()
    """The first of these tags that a series has tells it from the service's others."""
    dimension: str | None = None
    optional: bool = False
    """A refusal is not a gap, because another recipe is the fallback."""

    @property
    def is_apm(self) -> bool:
        return ":" not in self.read

    def split_by(self, *tags: str) -> "MetricRecipe":
        return replace(self, each=tags, dimension=dimension_of(tags[0]))

    def formula(self, services: Sequence[str]) -> DatadogFormula:
        scope = scope_of(() if self.unnamed in services else services, self.naming)
        groups = list(dict.fromkeys((*self.naming, "env", *self.outcomes, *self.peers, *self.each)))
        if self.is_apm:
            query: dict[str, Any] = {"data_source": "apm_metrics", "stat": self.read, "group_by": groups}
            query |= {"query_filter": scope} if services else {}
            return DatadogFormula("{0}", [query | ({"span_kind": "client"} if self.peers else {})])
        rate = ".as_rate()" if self.is_count else ""
        queries = [
            {"data_source": "metrics", "query": f"{read}{{{scope}}} by {{{','.join(groups)}}}{rate}"}
            for read in (self.read, *self.over)
        ]
        first, *rest = (f"per_second({{{n}}})" if self.is_total else f"{{{n}}}" for n in range(len(queries)))
        return DatadogFormula(f"{first} / ({' + '.join(rest)})" if rest else first, queries)

    def lines(self, found: Sequence[TaggedSeries]) -> list[Line]:
        lines = [line for one in found for line in self._lines(one)]
        return _with_vanished(lines, found) if self.family == "up" else lines

    def _lines(self, found: TaggedSeries) -> Iterator[Line]:
        service = _first(found, self.naming) or self.unnamed
        peer, series = callee(_first(found, self.peers)), _first(found, self.each)
        if not service or (self.peers and not peer) or (self.each and not series):
            return
        unit, scale = self.unit, self.scale
        stated = our_unit(found.unit)
        if stated[0] and (unit is None or (self.is_apm and unit == "s")):
            unit, scale = stated
        points = {time: value * scale for time, value in self._points(found).items()}
        environment = tag(list(found.tags), "env")
        line = Line(
            service,
            environment,
            self.metric,
            self.family,
            unit,
            points,
            peer,
            self.dimension,
            series,
            rank=self.rank,
        )
        yield line
        if self.outcomes or self.sees_errors:
            said = {name: value for name in self.outcomes if (value := _first(found, (name,)))}
            yield replace(line, metric="errors", family="errors", points=points if has_failed(said) else {})

    def _points(self, found: TaggedSeries) -> Points:
        if self.is_total:
            # A negative rate is a counter's reset.
            return {time: value for time, value in found.points.items() if value >= 0}
        if not self.is_count or self.over or not found.points:
            return found.points
        first = found.times[0] if self.family == "errors" or self.each else min(found.points)
        silent = (time for time in found.times if first <= time <= found.times[-1] - _LATE_MS)
        points = dict.fromkeys(silent, 0.0) | found.points
        points.pop(found.unfinished or -1, None)
        return points


def _first(found: TaggedSeries, names: Sequence[str]) -> str | None:
    return next(filter(None, (tag(list(found.tags), name) for name in names)), None)


def _with_vanished(lines: list[Line], found: Sequence[TaggedSeries]) -> list[Line]:
    """An instance that stopped reporting is down, unless another has taken its place."""
    times = max((one.times for one in found), key=len, default=())
    reporting = Counter((line.service, line.environment, time) for line in lines for time in line.points)
    first: dict[tuple[str | None, str | None], int] = {}
    for service, environment, time in sorted(reporting, key=lambda key: key[2], reverse=True):
        first[service, environment] = reporting[service, environment, time]
    whole = []
    for line in (line for line in lines if line.points):
        place, last = (line.service, line.environment), max(line.points)
        gone = (time for time in times if time > last + _LATE_MS and reporting[*place, time] < first[place])
        whole.append(replace(line, points=line.points | dict.fromkeys(gone, 0.0)))
    return whole
