"""A bounded sample of what a server holds: its names, its targets and a few series of each likely metric."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, partial
from itertools import pairwise
from statistics import median

from sre_bot.sources.http.exchange import Request
from sre_bot.sources.label_sets import SERVICE_LABELS, Labels, any_of, matcher
from sre_bot.sources.table import Rejected, SourceError
from sre_bot.sources.vendors.prometheus.client import Backend, evaluate, gaps_in, metric_names
from sre_bot.sources.vendors.prometheus.formulas import Dialect, batches, selector
from sre_bot.sources.vendors.prometheus.shared_jobs import labels_to_sample_by
from sre_bot.sources.vendors.prometheus.unions import ask_all, series_in
from sre_bot.summaries.metric_shapes import shape_of

MEMORY = 3600
"""Seconds for which a series that has vanished is still known."""
_MOST_NAMES = 2000
_MOST_SERIES = 20_000
_MOST_NATIVE = 60
_USUAL_INTERVAL = 30.0


@dataclass(frozen=True)
class Sample:
    """Some series of one metric in one job, all with the same service labels."""

    metric: str
    job: str
    series: Sequence[Labels]
    is_native: bool = False

    @cached_property
    def values(self) -> dict[str, set[str]]:
        values = defaultdict(set)
        for labels in self.series:
            for label, value in labels.items():
                values[label].add(value)
        return dict(values)


@dataclass(frozen=True)
class Survey:
    names: frozenset[str] = frozenset()
    types: Mapping[str, str] | None = None
    targets: Sequence[Labels] = ()
    samples: Sequence[Sample] = ()
    intervals: Mapping[str, float] | None = None
    """Seconds between scrapes, by job."""
    dialect: Dialect = Dialect()  # noqa: RUF009
    gaps: Sequence[str] = ()

    def interval(self, job: str | None = None) -> float:
        known = self.intervals or {"": _USUAL_INTERVAL}
        return known[job] if job is not None and job in known else median(known.values())

    def family(self, metric: str) -> str | None:
        """The histogram or summary that this is the count or the buckets of."""
        base, _, part = metric.rpartition("_")
        is_count = part == "count" and not self.names.isdisjoint((f"{base}_sum", f"{base}_bucket", base))
        return base if is_count or part == "bucket" else None

    def is_counter(self, metric: str) -> bool | None:
        """None when neither the server nor the name says."""
        if self.family(metric):
            return True
        kind = (self.types or {}).get(metric)
        return kind == "counter" if kind in ("counter", "gauge") else metric.endswith("_total") or None


async def survey(backend: Backend, time: datetime, priority: Callable[[str, bool], int | None]) -> Survey:
    """`priority` ranks a metric by its name and whether it is a counter. Lowest is first; None skips it."""
    names, types, up = await asyncio.gather(
        metric_names(backend, time - timedelta(seconds=MEMORY), time),
        _types(backend),
        evaluate(backend, f"last_over_time(up[{MEMORY}s])", time),
    )
    targets = [_without_name(labels) for labels, _ in series_in(up)]
    # Recording rules, with a colon in their names, repeat what is already there.
    plain = (name for name in names if _stands_for_its_family(name, names) and ":" not in name)
    ranks = ((priority(name, types.get(name) == "counter"), name) for name in plain)
    ranked = sorted((rank, name) for rank, name in ranks if rank is not None)
    wanted = [name for _, name in ranked[:_MOST_NAMES]]
    gaps = []
    if len(ranked) > _MOST_NAMES:
        gaps.append(f"only {_MOST_NAMES:,} of {len(ranked):,} likely metrics were examined")
    naming = ("job", *SERVICE_LABELS, *labels_to_sample_by(targets))
    jobs = {tuple(map(target.get, naming)) for target in targets}
    some = partial(_some, max(3, min(24, 1000 // max(len(jobs), 1))), naming)
    maybe_native = [name for name in wanted if _may_be_native(name, names, types)][:_MOST_NATIVE]
    floats, native, intervals = await asyncio.gather(
        _sample(backend, time, wanted, some, gaps),
        _sample_native(backend, time, maybe_native, some),
        _intervals(backend, time, targets),
    )
    samples = [*floats, *native]
    pushed, dialect = await asyncio.gather(
        _pushed_intervals(backend, time, [one for one in floats if one.job not in intervals]),
        _dialect(backend, time, samples),
    )
    return Survey(names, types, targets, samples, pushed | intervals, dialect, gaps)


def _stands_for_its_family(name: str, names: Collection[str]) -> bool:
    """Whether to sample this name. A histogram is sampled by its count, which has far fewer series."""
    base, _, part = name.rpartition("_")
    return part != "created" and not (part in ("sum", "bucket") and f"{base}_count" in names)


def _without_name(labels: Labels) -> Labels:
    return {label: value for label, value in labels.items() if label != "__name__"}


async def _types(backend: Backend) -> dict[str, str]:
    """Each metric's type. Empty where the server keeps no metadata, as with remote storage."""
    with suppress(SourceError):
        request = Request("GET /api/v1/metadata", params={"limit_per_metric": 1}, cached=True)
        listed = (await backend.read(request))["data"] or {}
        return {name: entries[0]["type"] for name, entries in listed.items() if entries}
    return {}


def _grouped(found: Iterable[tuple[str, Labels]], is_native: bool = False) -> list[Sample]:
    groups = defaultdict(list)
    for metric, labels in found:
        # Pods that share a job may use one name with different labels.
        groups[metric, labels.get("job", ""), labels.get("app", "")].append(labels)
    return [Sample(metric, job, series, is_native) for (metric, job, _), series in sorted(groups.items())]


def _some(each: int, naming: Sequence[str], series: str) -> str:
    """A query for up to `each` of the series of every metric and service, told apart by `naming`."""
    by = ",".join(filter(str.isidentifier, naming))
    return f"topk({_MOST_SERIES}, topk by (__name__,{by}) ({each}, {series}))"


async def _sample(
    backend: Backend, time: datetime, names: Sequence[str], some: Callable[[str], str], gaps: list[str]
) -> list[Sample]:
    async def read(batch: Sequence[str], splits_left: int = 4) -> list[tuple[str, Labels]]:
        chosen = matcher("__name__", "=~", any_of(batch))
        try:
            body = await evaluate(backend, some(f"last_over_time({{{chosen}}}[{MEMORY}s])"), time)
        except Rejected as error:
            if not splits_left or not (half := len(batch) // 2):
                gaps.append(f"some metrics could not be examined: {error}")
                return []
            return await _joined(read(part, splits_left - 1) for part in (batch[:half], batch[half:]))
        found = series_in(body)
        gaps.extend(filter(None, [gaps_in(body)]))
        if len(found) >= _MOST_SERIES:
            gaps.append(f"only {_MOST_SERIES:,} series of some metrics were examined")
        return [(labels["__name__"], _without_name(labels)) for labels, _ in found]

    return _grouped(await _joined(map(read, batches(names))))


async def _joined(reads: Iterable[Awaitable[list[tuple[str, Labels]]]]) -> list[tuple[str, Labels]]:
    return [one for found in await asyncio.gather(*reads) for one in found]


def _may_be_native(name: str, names: Collection[str], types: Mapping[str, str]) -> bool:
    shape = shape_of(name, sidelines=True)
    is_whole = f"{name}_count" not in names and not name.endswith(("_count", "_total", "_max", "_bucket"))
    return bool(shape and shape.is_duration and is_whole and types.get(name, "histogram") == "histogram")


async def _sample_native(
    backend: Backend, time: datetime, names: Sequence[str], some: Callable[[str], str]
) -> list[Sample]:
    """`topk` ignores native histograms, so they are asked for as counts."""
    counts = [some(f"histogram_count(rate({selector(name)}[{MEMORY}s]))") for name in names]
    # A server that lacks the function has no such histograms.
    with suppress(Rejected):
        if names and await evaluate(backend, "histogram_count(vector(1))", time):
            answers = await ask_all(partial(evaluate, backend, time=time), counts)
            pairs = zip(names, answers.series, strict=True)
            return _grouped(((name, labels) for name, found in pairs for labels, _ in found), is_native=True)
    return []


async def _spacing(backend: Backend, time: datetime, series: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for labels, points in series_in(await evaluate(backend, f"{series}[600s]", time)):
        if len(points) > 1:
            job, gap = labels.get("job", ""), median(b[0] - a[0] for a, b in pairwise(points))
            found[job] = max(found.get(job, 0), round(gap, 1))
    return found


async def _intervals(backend: Backend, time: datetime, targets: Sequence[Labels]) -> dict[str, float]:
    instances = {target.get("job"): target.get("instance", "") for target in targets}
    reads = (
        _spacing(backend, time, selector("up", [matcher("instance", "=~", any_of(batch))]))
        for batch in batches(sorted(set(instances.values())))
    )
    return {job: gap for found in await asyncio.gather(*reads) for job, gap in found.items()}


async def _pushed_intervals(backend: Backend, time: datetime, samples: Sequence[Sample]) -> dict[str, float]:
    """The intervals of jobs without `up`. A few are measured, and the rest get the slowest of those."""
    by_job = {one.job: one for one in reversed(samples) if not one.metric.endswith("_info")}
    exact = [
        selector(
            one.metric,
            (matcher(name, "=", value) for name, value in one.series[0].items() if name.isidentifier()),
        )
        for one in list(by_job.values())[:4]
    ]
    found = await asyncio.gather(*(_spacing(backend, time, one) for one in exact))
    measured = {job: gap for one in found for job, gap in one.items()}
    return dict.fromkeys(by_job, max(measured.values())) | measured if measured else {}


async def _dialect(backend: Backend, time: datetime, samples: Sequence[Sample]) -> Dialect:
    if any(re.search(r"\W", label) for sample in samples for label in sample.values):
        try:
            await evaluate(backend, 'sum by ("a.b") (vector(1))', time)
        except Rejected:
            return Dialect(quotes_labels=False)
    return Dialect()
