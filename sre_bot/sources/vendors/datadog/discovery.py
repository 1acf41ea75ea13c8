"""Finds and caches an account's metrics, and chooses what to read from them."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import RootModel

from sre_bot.config.yaml_file import load_yaml
from sre_bot.domain.base import Section
from sre_bot.sources.http.client import Http
from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.paging import Listing, Paging, all_items
from sre_bot.sources.json_paths import pick
from sre_bot.sources.metric_lines import RequestMetric, request_metric
from sre_bot.sources.vendors.datadog.readings import MetricRecipe, scope_of
from sre_bot.sources.vendors.datadog.search import answer
from sre_bot.summaries.metric_names import family_of, may_be_running_total
from sre_bot.summaries.metric_shapes import USUAL_DIMENSIONS, dimension_of, shape_of

Tags = Mapping[str, Collection[str]]

_NAMES = Listing(
    rows="data[].id",
    errors="errors || (!@ && 'an empty body; try again')",
    paging=Paging(
        style="cursor",
        param="page[cursor]",
        next="meta.pagination.next_cursor",
        size_param="page[size]",
        size=10_000,
    ),
)
_LISTED_SECONDS = 7 * 86400
_PLATFORM = re.compile(
    r"(trace|datadog|system|container|containerd|docker|cri|kube\w*|ecs|aws|gcp|azure|runtime|jvm)\."
)
_STATISTIC = re.compile(r"(.+)\.(avg|median|max|min|\d+percentile|sum|bucket|quantile)")
_COUNTING = re.compile(r"(?:\.count|\.total|[a-z]ed|[a-z]{3}s)$")
"""Datadog does not list a metric's type, but counts are named like `rides.booked` or `quotes`."""
_PLACES = ("service", "env")
_PEER_TAGS = ("peer.service", "peer.db.name", "peer.db.system", "peer.messaging.destination", "peer.hostname")
TRACED_DIMENSIONS = ("host", "resource_name", "version", "availability-zone")
_NO_DIMENSION = re.compile(
    r"(peer|span|http|rpc)\..*|resource|resource_hash|error|synthetics|upper_bound|is_trace_root"
)
_MOST_OPERATIONS = 10
_MOST_CANDIDATES = 10
_MOST_OTHER_TAGS = 4
_MOST_TAG_VALUES = 50

APM = (
    MetricRecipe("requests", "traffic", "hits_per_second", "/s", is_count=True, sees_errors=True),
    MetricRecipe("errors", "errors", "errors_per_second", "/s", is_count=True),
    MetricRecipe("latency_p99", "latency", "latency_p99", "s"),
)
"""Datadog picks each service's primary operation, whatever its framework calls that."""
APM_CALLS = tuple(replace(reading, peers=_PEER_TAGS) for reading in APM)


class _Meaning(Section):
    metric: str
    read: str
    family: str = "saturation"
    unit: str | None = None
    scale: float = 1
    over: tuple[str, ...] = ()
    is_total: bool = False
    each: str | None = None


class Integration(Section):
    naming: tuple[str, ...]
    metrics: tuple[_Meaning, ...]
    kind: str | None = None
    is_about_clients: bool = False


class _Integrations(RootModel[dict[str, Integration]]):
    pass


@cache
def integrations() -> dict[str, Integration]:
    return load_yaml(Path(__file__).with_name("meanings.yaml"), _Integrations).root


def known_readings(names: Collection[str] | None) -> dict[str, list[MetricRecipe]]:
    """Each integration's recipes for the metrics that exist.

    With no names, those for containers and hosts.
    """
    readings = defaultdict(list)
    for number, (name, integration) in enumerate(integrations().items()):
        for position, meaning in enumerate(integration.metrics):
            used = (read.partition(":")[2] for read in (meaning.read, *meaning.over))
            if not integration.kind if names is None else all(each in names for each in used):
                reading = MetricRecipe(
                    **meaning.model_dump(exclude={"each"}),
                    each=(meaning.each,) if meaning.each else (),
                    naming=integration.naming,
                    unnamed=name if integration.kind else None,
                    rank=1000 + 100 * number + position,
                )
                readings[name].append(reading)
    return readings


def operation_readings(names: Collection[str]) -> list[MetricRecipe]:
    """The fallback for `apm_metrics`: trace metrics of each operation that may serve requests, best first."""
    return [
        replace(reading, read=read, rank=rank)
        for rank, operation in enumerate(_serving_operations(names))
        for reading, read in zip(
            APM, (f"sum:{operation}.hits", f"sum:{operation}.errors", f"p99:{operation}"), strict=True
        )
    ]


def _serving_operations(names: Collection[str]) -> list[str]:
    traced = (name.removesuffix(".hits") for name in names if re.fullmatch(r"trace\..+\.hits", name))
    shapes = {name: shape for name in traced if (shape := shape_of(name)) and shape.likeness}
    # In Node, `http.request` is the outgoing call; in Go, it is the incoming one.
    order = {
        name: (-shape.likeness, name == "trace.http.request", shape.side is None, name)
        for name, shape in shapes.items()
        if shape.side != "calling"
    }
    return sorted(order, key=order.__getitem__)[:_MOST_OPERATIONS]


def other_readings(names: Collection[str]) -> list[MetricRecipe]:
    """Recipes for the metrics that no standard series uses, custom ones first."""
    covered = {one.read.partition(":")[2] for each in known_readings(names).values() for one in each}
    left = (
        name for name in names if name not in covered and not re.match(r"(trace|datadog)\.|.*\.bucket$", name)
    )
    readings = []
    for name in sorted(
        left, key=lambda name: (bool(_PLATFORM.match(name)), family_of(name) == "other", name)
    ):
        family = family_of(name)
        adds_up = not _STATISTIC.fullmatch(name) and (
            family in ("traffic", "errors") or may_be_running_total(name)
        )
        how = "sum" if adds_up else "max" if family in ("saturation", "latency", "disk") else "avg"
        readings.append(
            MetricRecipe(name, family, f"{how}:{name}", is_count=adds_up or name.endswith(".sum"))
        )
    return readings


class Discovery:
    def __init__(self, http: Http) -> None:
        self._http = http

    async def names(self, services: Sequence[str] = (), distributions: bool = False) -> frozenset[str]:
        """The metrics of the whole account, or those tagged with these services."""
        params = {
            "window[seconds]": _LISTED_SECONDS,
            "filter[tags]": scope_of(sorted(services)) if services else None,
            "filter[metric_type]": "distribution" if distributions else None,
        }

        async def load() -> frozenset[str]:
            return frozenset(
                (await all_items(self._http, Request("GET /api/v2/metrics", params=params), _NAMES)).items
            )

        return await self._http.warm.get(("metrics", *params.values()), load)

    async def tags(self, metric: str) -> Tags:
        async def load() -> Tags:
            body = answer(await self._http.get("/api/v2/metrics/{metric}/all-tags", metric=metric))
            values: dict[str, set[str]] = defaultdict(set)
            for name, _, value in (each.partition(":") for each in pick("data.attributes.tags", body) or ()):
                if value and name not in _PLACES and len(values[name]) <= _MOST_TAG_VALUES:
                    values[name].add(value)
            return dict(values)

        return await self._http.warm.get(("tags", metric), load)

    async def traced_dimensions(self, names: Collection[str]) -> list[str]:
        """The usual tags of trace metrics, and those that the account has added to them."""
        found = await asyncio.gather(*(self.tags(f"{name}.hits") for name in _serving_operations(names)[:2]))
        added = (name for tags in found for name in _dimensions(tags) if dimension_of(name) == name)
        return list(dict.fromkeys((*TRACED_DIMENSIONS, *added)))[: len(TRACED_DIMENSIONS) + _MOST_OTHER_TAGS]

    async def own_requests(
        self, services: Sequence[str], names: Collection[str], split: bool
    ) -> list[MetricRecipe]:
        """The request metrics of services that APM does not see: StatsD's, OpenTelemetry's or a scraper's."""
        if services and _candidates(names):
            names = await self.names(services)
        if not (candidates := _candidates(names)[:_MOST_CANDIDATES]):
            return []
        distributions, all_tags = await asyncio.gather(
            self.names(distributions=True), asyncio.gather(*map(self.tags, candidates))
        )
        readings = []
        for rank, (name, tags) in enumerate(zip(candidates, all_tags, strict=True), 100):
            if not (metric := request_metric(name.removesuffix(".count"), tags, candidates)):
                continue
            # Prefer a metric whose tags tell failures apart.
            shared = MetricRecipe(
                "",
                "",
                "",
                rank=rank + 100 * (not metric.outcomes),
                peers=(metric.peer,) if metric.peer else (),
            )
            whole = list(_request_readings(name, metric, names, name in distributions, shared))
            labels = [
                label for label in _dimensions(tags) if label not in metric.outcomes and not metric.peer
            ]
            readings += [one.split_by(label) for label in labels for one in whole] if split else whole
        return readings


def _candidates(names: Collection[str]) -> list[str]:
    """The metrics whose names suggest requests, likeliest first. Of a histogram, only the count."""
    order = {}
    for name in names:
        if _PLATFORM.match(name) or _STATISTIC.fullmatch(name) or name.startswith(_integration_prefixes()):
            continue
        shape = shape_of(name.removesuffix(".count"))
        if shape and shape.counts != "successes" and (shape.likeness or shape.side or _COUNTING.search(name)):
            order[name] = (-shape.likeness, shape.side == "calling", shape.side is None, name)
    return sorted(order, key=order.__getitem__)


@cache
def _integration_prefixes() -> tuple[str, ...]:
    reads = (meaning.read for integration in integrations().values() for meaning in integration.metrics)
    return tuple({f"{read.partition(':')[2].partition('.')[0]}." for read in reads})


def _dimensions(tags: Tags) -> list[str]:
    """One tag for each usual meaning, and a few others that split the metric."""
    usual: dict[str, str] = {}
    others = []
    for name in sorted(
        (name for name in tags if not _NO_DIMENSION.fullmatch(name) or name == "http.route"), reverse=True
    ):
        if (meaning := dimension_of(name)) in USUAL_DIMENSIONS:
            usual.setdefault(meaning, name)
        elif 1 < len(tags[name]) <= _MOST_TAG_VALUES:
            others.append(name)
    return [*usual.values(), *sorted(others, key=lambda name: len(tags[name]))[:_MOST_OTHER_TAGS]]


def _request_readings(
    name: str, metric: RequestMetric, names: Collection[str], is_distribution: bool, shared: MetricRecipe
) -> Iterator[MetricRecipe]:
    shape, stem = metric.shape, name.removesuffix(".count")
    count = f"count:{name}" if is_distribution else f"sum:{name}"
    counted = replace(shared, read=count, unit="/s", is_count=True)
    if shape.counts == "failures":
        yield replace(counted, metric="errors", family="errors")
        return
    if is_distribution or stem != name or not shape.is_duration:
        yield replace(counted, metric="requests", family="traffic", outcomes=metric.outcomes)
    if not shape.is_duration:
        return
    # OpenTelemetry times in seconds. Where neither the name nor Datadog gives a unit, none is claimed.
    seconds = shape.seconds or (
        1 if re.fullmatch(r"(http|rpc)\.(server|client)\.(request|call)\.duration", stem) else None
    )
    mean = replace(
        shared, metric="latency_avg", family="latency", unit="s" if seconds else None, scale=seconds or 1
    )
    if is_distribution:
        yield replace(mean, read=f"sum:{name}", over=(count,), is_count=True)
        yield replace(mean, metric="latency_p99", read=f"p99:{name}", optional=True)
    elif f"{stem}.sum" in names and stem != name:
        yield replace(mean, read=f"sum:{stem}.sum", over=(count,), is_count=True)
    elif f"{stem}.avg" in names or stem == name:
        yield replace(mean, read=f"avg:{name if stem == name else f'{stem}.avg'}")
