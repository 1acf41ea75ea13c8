"""Chooses a service's queries: known ones for AWS's products, and guesses for custom metrics."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sre_bot.sources.label_sets import series_name
from sre_bot.sources.metric_lines import REQUEST_FAMILIES, Line, RequestMetric, callee, request_metric
from sre_bot.sources.vendors.cloudwatch.inventory import Listed, Resource
from sre_bot.sources.vendors.cloudwatch.queries import OWN_NAMING, StatisticQuery
from sre_bot.summaries.metric_names import family_of, may_be_running_total, words_of
from sre_bot.summaries.metric_shapes import USUAL_DIMENSIONS, dimension_of
from sre_bot.summaries.outcomes import has_failed

_ENVIRONMENTS = ("Environment", "environment", "Env", "env")
_SPLITS = (
    ("AvailabilityZone", "zone"),
    ("ExecutedVersion", "version"),
    ("Method", "endpoint"),
    ("Stage", "stage"),
    ("CacheNodeId", "instance"),
)
_RANKS = {"service": 0, "proxy": 1}
_OWN_RANK = 10


@dataclass(frozen=True)
class PlannedQuery:
    query: StatisticQuery
    line: Line
    """Without its points."""
    scale: float = 1
    weight: StatisticQuery | None = None
    """For a mean, the query that counts its samples."""
    counted: bool = True
    """False for a placeholder that makes errors zero rather than unknown."""
    is_raw: bool = False
    """A team wrote the query, so its points are given as they come."""


def of_resource(resource: Resource) -> Iterator[PlannedQuery]:
    product = resource.product
    for meaning in product.metrics:
        name, statistic = meaning.read.split()
        unit = "/s" if statistic == "Sum" else meaning.unit
        series = series_name(resource.dimensions) if meaning.family == "up" else None
        rank = _RANKS.get(product.kind, 0)
        line = Line(resource.name, None, meaning.metric, meaning.family, unit, {}, series=series, rank=rank)
        yield PlannedQuery(
            StatisticQuery(product.namespace, name, statistic, resource.dimensions), line, meaning.scale
        )


def splits_of(resource: Resource, metrics: Iterable[Listed]) -> Iterator[PlannedQuery]:
    """A resource's metrics that AWS also keeps under one more dimension, such as its zone."""
    own = resource.dimensions.items()
    narrower = {
        tuple(sorted(one.dimensions.items())): one.dimensions
        for one in metrics
        if (one.namespace, one.name) == (resource.product.namespace, resource.product.telltale)
        and one.dimensions.items() > own
        and one.service == resource.name
        and ("TargetGroup" in one.dimensions) == ("TargetGroup" in resource.dimensions)
    }
    for dimensions in narrower.values():
        if split := next(((name, meaning) for name, meaning in _SPLITS if name in dimensions), None):
            name, meaning = split
            value = (
                f"{dimensions[name]} {dimensions.get('Resource', '')}".strip()
                if name == "Method"
                else dimensions[name]
            )
            for reading in of_resource(replace(resource, dimensions=dimensions)):
                if reading.line.family in (*REQUEST_FAMILIES, "cpu", "memory"):
                    yield replace(reading, line=replace(reading.line, dimension=meaning, series=value))


def of_own_requests(metrics: Iterable[Listed], split: bool = False) -> Iterator[PlannedQuery]:
    """A team's own metrics that count or time requests."""
    by_name = defaultdict(list)
    for one in metrics:
        by_name[one.service, one.namespace, one.name].append(one)
    names = defaultdict(list)
    for service, _, name in by_name:
        names[service].append(name)
    for position, ((service, _, name), variants) in enumerate(
        sorted(by_name.items(), key=lambda item: item[0][1:])
    ):
        metric = request_metric(name, _values(variants), names[service])
        if not metric or metric.shape.counts == "successes":
            continue
        shape = metric.shape
        rank = (
            _OWN_RANK
            + position
            + len(by_name) * (4 * (2 - shape.likeness) + 2 * (not metric.outcomes) + shape.is_duration)
        )
        needed = {*metric.outcomes, *filter(None, [metric.peer])}
        labels = [label for label in _values(variants) if label not in needed and not metric.peer]
        for label in labels if split else [None]:
            for one in _disjoint(variants, needed, label):
                line = Line(
                    one.service,
                    _environment(one),
                    "",
                    "",
                    "/s",
                    {},
                    callee(one.dimensions.get(metric.peer or "")),
                    rank=rank,
                )
                if label:
                    line = replace(line, dimension=_dimension(label), series=one.dimensions[label])
                yield from _requests(one, metric, line)


def of_the_rest(metrics: Iterable[Listed], covered: Iterable[PlannedQuery]) -> list[PlannedQuery]:
    """The metrics that no standard series uses, custom ones first, each under its fewest dimensions."""
    skipped = {(one.line.service, one.query.namespace, one.query.metric) for one in covered}
    by_name = defaultdict(list)
    for one in sorted(metrics, key=lambda one: not one.is_custom):
        if (key := (one.service, one.namespace, one.name)) not in skipped:
            by_name[key].append(one)
    readings = []
    for variants in by_name.values():
        name = variants[0].name
        family = family_of(name)
        is_count = family in ("traffic", "errors") or may_be_running_total(name)
        is_count = is_count and not {"host", "task", "concurrent"} & set(words_of(name))
        for one in _disjoint(variants, set(), None):
            line = Line(one.service, _environment(one), name, family, "/s" if is_count else None, {})
            readings.append(
                PlannedQuery(
                    StatisticQuery(one.namespace, name, "Sum" if is_count else "Average", one.dimensions),
                    line,
                )
            )
    return readings


def _requests(one: Listed, metric: RequestMetric, line: Line) -> Iterator[PlannedQuery]:
    shape = metric.shape
    count = StatisticQuery(
        one.namespace, one.name, "SampleCount" if shape.is_duration else "Sum", one.dimensions
    )
    errors = replace(line, metric="errors", family="errors")
    if shape.counts == "failures":
        yield PlannedQuery(count, errors)
        return
    yield PlannedQuery(count, replace(line, metric="requests", family="traffic"))
    if metric.outcomes:
        said = {label: one.dimensions[label] for label in metric.outcomes if label in one.dimensions}
        yield PlannedQuery(count, errors, counted=has_failed(said))
    if shape.is_duration:
        # CloudWatch does not say what unit a metric has, so none is claimed unless its name does.
        mean = replace(line, metric="latency_avg", family="latency", unit="s" if shape.seconds else None)
        yield PlannedQuery(replace(count, statistic="Average"), mean, shape.seconds or 1, count)


def _values(variants: Sequence[Listed]) -> Mapping[str, set[str]]:
    values = defaultdict(set)
    for one in variants:
        for label, value in one.dimensions.items():
            if label not in (*OWN_NAMING, *_ENVIRONMENTS, "FunctionName"):
                values[label].add(value)
    return values


def _disjoint(variants: Sequence[Listed], needed: set[str], label: str | None) -> list[Listed]:
    """Picks one set of dimensions, since a value is often published under several and must count once."""
    usable = [one for one in variants if label is None or label in one.dimensions]
    best = min(
        (sorted(one.dimensions) for one in usable),
        key=lambda labels: (
            len(needed - set(labels)),
            set(_ENVIRONMENTS).isdisjoint(labels),
            len(labels),
            labels,
        ),
    )
    return [one for one in usable if sorted(one.dimensions) == best]


def _environment(one: Listed) -> str | None:
    return next(filter(None, map(one.dimensions.get, _ENVIRONMENTS)), None)


def _dimension(label: str) -> str:
    plain = "_".join(words_of(label)).removesuffix("_id")
    return meaning if (meaning := dimension_of(plain)) in USUAL_DIMENSIONS else label
