"""`sre.metrics`: the standard measures, a closer view, a service's own queries, or what a rule watches."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

import numpy as np
import pyarrow as pa

from sre_bot.domain.services import MetricQuery
from sre_bot.sources.label_sets import series_name, service_in
from sre_bot.sources.scans import bounds, merged
from sre_bot.sources.table import Page, Rejected, Scan, SourceError, Unseen
from sre_bot.sources.vendors.prometheus import views
from sre_bot.sources.vendors.prometheus.catalog import MetricCatalog, Party
from sre_bot.sources.vendors.prometheus.client import evaluate_over, gaps_in, is_syntax_error
from sre_bot.sources.vendors.prometheus.directory import TargetDirectory
from sre_bot.sources.vendors.prometheus.grid import TimeGrid
from sre_bot.sources.vendors.prometheus.keeper import CatalogKeeper
from sre_bot.sources.vendors.prometheus.lifetimes import with_lifetimes
from sre_bot.sources.vendors.prometheus.readings import Curve, PartyReading, RecipeReader, RecipeRequest
from sre_bot.sources.vendors.prometheus.recipes import (
    CALLS,
    LATENCY_AVG,
    LATENCY_P99,
    REQUESTS,
    VERSION,
    Measure,
)
from sre_bot.sources.vendors.prometheus.retention import unheld
from sre_bot.sources.vendors.prometheus.survey import MEMORY, Survey
from sre_bot.sources.vendors.prometheus.thresholds import without_threshold
from sre_bot.sources.vendors.prometheus.unions import series_in

_MOST_HISTOGRAMS = 5000
_MANY_MEASURES = 1000
"""A server with more is read at half-minute steps, whichever of its services are asked for."""


async def catalog_for(keeper: CatalogKeeper, scan: Scan) -> MetricCatalog:
    """The current catalog serves a past range too, unless the services asked for may no longer exist."""
    catalog, (_, end) = await keeper.present(scan.now), bounds(scan)
    names = scan.equals.get("service")
    is_known = bool(names) and any(name in catalog.entities for name in entity_names(catalog, names or ()))
    return catalog if is_known or end > scan.now - timedelta(seconds=MEMORY) else await keeper.past(end)


async def _catalog_if_quick(keeper: CatalogKeeper, scan: Scan) -> MetricCatalog:
    """The catalog, or an empty one if it is slow.

    A rule's query needs it only for intervals and environments.
    """
    with suppress(TimeoutError, SourceError):
        return await asyncio.wait_for(keeper.present(scan.now), 1)
    nothing = Survey(intervals={"": 15})
    return MetricCatalog(nothing, TargetDirectory(nothing), keeper.backend.environment, [])


def entity_names(catalog: MetricCatalog, asked: Sequence[str]) -> dict[str, str]:
    """For each entity, the name that it was asked for by, which may be its job's or its exporter's."""
    entities = catalog.entities
    workloads = {
        one.service for recipe, found in catalog.parties.items() if recipe.naming.pattern for one in found
    }

    def meant(name: str) -> str:
        """Matches an alert's container name to a workload that Helm prefixed with its release."""
        entity = catalog.directory.peers.called(name)
        longer = [] if entity in entities else [one for one in workloads if one.endswith(f"-{name}")]
        return longer[0] if len(longer) == 1 else entity

    return {meant(name): name for name in asked} | {name: name for name in asked if name in entities}


async def read_metrics(keeper: CatalogKeeper, scan: Scan) -> Page:
    start, end = bounds(scan)
    if start > (end := min(end, scan.now)):
        return Page([], last=True)
    catalog = await (_catalog_if_quick if scan.one("query") else catalog_for)(keeper, scan)
    interval = max(catalog.survey.interval(), 30 if len(catalog.best) > _MANY_MEASURES else 0)
    metrics = _Metrics(RecipeReader(keeper.backend, catalog, TimeGrid.between(start, end, interval)), scan)
    readings = [one for one in await metrics.read() if not np.isnan(one.values).all()]
    grid = metrics.reader.grid
    first = min((int(np.argmax(~np.isnan(one.values))) for one in readings), default=None)
    missing = await unheld(keeper.backend, start, end, None if first is None else grid.time(first), scan.now)
    remarks = [Page([], cut=gap) for gap in metrics.reader.gaps] + [
        Page([], note=one) for one in metrics.notes
    ]
    steps = Page([], note=grid.describe() if readings and len(grid.windows) > 1 else None)
    return replace(merged([missing, *remarks, steps]), rows=metrics.table(readings), unseen=metrics.unseen)


class _Metrics:
    def __init__(self, reader: RecipeReader, scan: Scan) -> None:
        self.reader = reader
        self.notes: list[str] = []
        self.unseen: list[Unseen] = []
        self._scan = scan
        self._backend = reader.backend
        self._services = reader.backend.context.services
        self._asked: Sequence[str] | None = scan.equals.get("service")
        self._names = entity_names(reader.catalog, self._asked) if self._asked else None

    async def read(self) -> list[PartyReading]:
        if rule := self._scan.one("query"):
            return await self._watched_by(rule)
        match self._scan.one("view"):
            case None:
                return await self._usual()
            case "dimensions":
                return await views.dimensions(self.reader, self._names)
            case "other" if self._names:
                return await views.other(self.reader, self._names)
            case "other":
                raise Rejected("view = 'other' needs a filter on service")
        raise Rejected("view is 'dimensions' or 'other'")

    async def _usual(self) -> list[PartyReading]:
        own = self._backend.context.own_metrics(self._asked)
        orders = self.reader.orders(self._names, lambda measure: measure not in (VERSION, CALLS))
        orders = self._affordable(orders)
        standard, *added = await asyncio.gather(
            self.reader.read(orders), *(self._own(*key, metric) for key, metric in own.items())
        )
        readings = [
            one
            for one in with_lifetimes(standard, self.reader.catalog, self.reader.grid)
            if one.party.peer or (self._services.canonical(one.party.service), one.measure.name) not in own
        ]
        readings += [one for found in added for one in found]
        self._note_unseen(readings)
        return readings

    def _affordable(self, orders: list[RecipeRequest]) -> list[RecipeRequest]:
        """Drops p99 where it is too costly. The average shows a shift too, at a tenth of the cost."""
        sizes = self.reader.catalog.sizes
        size = sum(sizes[party] for party in sizes if not self._names or party.service in self._names)
        if size <= _MOST_HISTOGRAMS or (self._names and len(self._names) == 1):
            return orders
        self.notes.append(
            "latency_p99 is too costly for so many services, so there is latency_avg; ask for fewer"
        )
        averaged = {party for party, measure in self.reader.catalog.best if measure == LATENCY_AVG}
        return [
            order
            for order in orders
            if order.recipe.measure != LATENCY_P99
            or not averaged.issuperset(self.reader.catalog.parties[order.recipe])
        ]

    def _note_unseen(self, readings: Iterable[PartyReading]) -> None:
        catalog, names = self.reader.catalog, self._names or {}
        served = [one.party for one in readings if one.measure.family == "traffic"]
        served += [party for party, measure in catalog.best if measure == REQUESTS]
        seen = {
            self._services.canonical(names.get(one.service, one.service)) for one in served if not one.peer
        }
        wanted = {
            self._services.canonical(asked)
            for name, asked in names.items()
            if catalog.directory.kind(name) in ("service", "proxy")
        }
        fix = "have a request counter scraped, or add a query under services.NAME.metrics"
        self.unseen = [Unseen(name, "no request metrics", fix) for name in sorted(wanted - seen)]

    async def _watched_by(self, rule: str) -> list[PartyReading]:
        query = without_threshold(rule)
        self.reader.gaps.clear()
        try:
            curves = await self._as_written(query)
        except Rejected as error:
            # Every provider is asked, so the query may well be in another vendor's language.
            if not is_syntax_error(error):
                raise
            self.notes.append(f"not PromQL: {error}")
            return []
        asked = {self._services.canonical(name) for name in self._asked or ()}
        only = asked.pop() if len(asked) == 1 else ""
        measure = Measure(name=query, family="other")
        return [self._reading(service_in(curve[0]) or only, measure, query, curve) for curve in curves]

    async def _own(self, service: str, name: str, metric: MetricQuery) -> list[PartyReading]:
        try:
            curves = await self._as_written(metric.query)
        except Rejected as error:
            self.reader.gaps.append(f"fix services.{service}.metrics.{name} in sre-bot.yaml: {error}")
            return []
        measure = Measure(name=name, family=metric.family, unit=metric.unit)
        return [self._reading(service, measure, metric.query, curve) for curve in curves]

    async def _as_written(self, query: str) -> list[Curve]:
        grid = self.reader.grid
        bodies = await asyncio.gather(*map(partial(evaluate_over, self._backend, query), grid.windows))
        curves: dict[str | None, Curve] = {}
        for window, body in zip(grid.windows, bodies, strict=True):
            self.reader.gaps += filter(None, [gaps_in(body)])
            for labels, points in series_in(body):
                grid.place(window, points, curves.setdefault(series_name(labels), (labels, grid.empty()))[1])
        return list(curves.values())

    def _reading(self, service: str, measure: Measure, query: str, curve: Curve) -> PartyReading:
        labels, values = curve
        party = Party(service, self.reader.catalog.environment_of(labels), None)
        return PartyReading(party, measure, values, query, series_name(labels))

    def table(self, readings: Sequence[PartyReading]) -> pa.Table:
        grid, names = self.reader.grid, self._names or {}
        values = np.array([one.values for one in readings]).reshape(len(readings), len(grid.times))
        rows, steps = np.nonzero(~np.isnan(values))
        span = grid.windows[0].start, grid.windows[-1].end
        texts = {
            "service": [names.get(one.party.service, one.party.service) or None for one in readings],
            "environment": [one.party.environment for one in readings],
            "peer": [one.party.peer for one in readings],
            "metric": [one.measure.name for one in readings],
            "family": [one.measure.family for one in readings],
            "unit": [one.measure.unit for one in readings],
            "series": [one.series for one in readings],
            "dimension": [one.dimension for one in readings],
        }
        if self._scan.wants("url"):
            texts["url"] = [self._backend.link(one.query, *span) for one in readings]
        microseconds = np.round(grid.times * 1000).astype(np.int64)[steps] * 1000
        return pa.table(
            {name: pa.array(column, pa.string()).take(rows) for name, column in texts.items()}
            | {"time": pa.array(microseconds, pa.timestamp("us", "UTC")), "value": values[rows, steps]}
        )
