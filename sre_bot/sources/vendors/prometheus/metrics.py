"""`sre.metrics`: the standard metrics, a service's own queries, or the series that a rule watches."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence

from sre_bot.domain.services import MetricQuery
from sre_bot.sources.label_sets import environment_in, series_name, service_in
from sre_bot.sources.scans import merged
from sre_bot.sources.signals import METRICS
from sre_bot.sources.table import Key, Page, Rejected, Row, Scan, Table
from sre_bot.sources.vendors.prometheus import standard
from sre_bot.sources.vendors.prometheus.client import POINTS, Backend, Series, Window, over
from sre_bot.sources.vendors.prometheus.thresholds import without_threshold

_FEWEST_POINTS = 90
_SERVICES_IN_FULL = 15


def _points(names: Sequence[str] | None) -> int:
    """More services get coarser steps, so that the answer stays quick."""
    share = POINTS * _SERVICES_IN_FULL // len(names) if names else 0
    return max(_FEWEST_POINTS, min(POINTS, share))


class _Metrics:
    def __init__(self, backend: Backend, scan: Scan) -> None:
        self.backend = backend
        self.services = backend.context.services
        self.names: Sequence[str] | None = scan.equals.get("service")
        self.window = Window.of(scan, POINTS if scan.one("query") else _points(self.names))

    async def watched_by(self, rule: str) -> Page:
        query = without_threshold(rule)
        try:
            answer = await over(self.backend, query, self.window)
        except Rejected as error:
            # Every provider is asked, so the query may well be in another vendor's language.
            if "parse error" not in str(error):
                raise
            return Page([], note=f"not PromQL: {error}", last=True)
        asked = {self.services.canonical(name) for name in self.names or ()}
        only = asked.pop() if len(asked) == 1 else None
        rows = []
        for series in answer.series:
            fields = {"service": service_in(series.labels) or only, "metric": query, "family": "other"}
            rows += self._rows(series, query, series=series_name(series.labels), **fields)
        return answer.page(rows)

    async def usual(self) -> Page:
        own = self.backend.context.own_metrics(self.names)
        pages = (self._own(service, name, metric) for (service, name), metric in own.items())
        return merged(await asyncio.gather(self._standard(replaced=set(own)), *pages))

    async def _standard(self, replaced: set[tuple[str, str]]) -> Page:
        answer = await over(self.backend, standard.query(self.names, self.window.step), self.window)
        found = [(self._identity(reading), reading) for reading in standard.readings(answer.series)]
        alike = Counter(identity for identity, _ in found)
        rows = []
        for identity, reading in found:
            if identity[:2] in replaced:
                continue
            metric, labels = reading.metric, dict(reading.series.labels)
            labels["service"] = name = labels.pop(standard.NAME)
            rows += self._rows(
                reading.series,
                reading.probe.for_people(reading.series.labels),
                service=name,
                metric=metric.name,
                family=metric.family,
                unit=metric.unit,
                series=series_name(labels) if alike[identity] > 1 else None,
            )
        # Advice on our own query is of no use to its reader.
        return Page(rows, answer.cut)

    def _identity(self, reading: standard.Reading) -> tuple[str, str, str | None]:
        labels = reading.series.labels
        service = self.services.canonical(labels[standard.NAME])
        return service, reading.metric.name, environment_in(labels, self.backend.environment)

    async def _own(self, service: str, name: str, metric: MetricQuery) -> Page:
        try:
            answer = await over(self.backend, metric.query, self.window)
        except Rejected as error:
            return Page([], cut=f"fix services.{service}.metrics.{name} in sre-bot.yaml: {error}")
        fields = {"service": service, "metric": name, "family": metric.family, "unit": metric.unit}
        rows = []
        for series in answer.series:
            rows += self._rows(series, metric.query, series=series_name(series.labels), **fields)
        return answer.page(rows)

    def _rows(self, one: Series, query: str, /, **fields: str | None) -> list[Row]:
        fields["environment"] = environment_in(one.labels, self.backend.environment)
        fields["url"] = self.backend.link(query, self.window.start, self.window.end)
        return [{**fields, "time": time, "value": value} for time, value in one.points if value is not None]


def metrics_signal(backend: Backend) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        metrics, rule = _Metrics(backend, scan), scan.one("query")
        yield await (metrics.watched_by(rule) if rule else metrics.usual())

    return METRICS.provider(fetch, [Key("service", batch=100, exact=False), Key("query", argument=True)])
