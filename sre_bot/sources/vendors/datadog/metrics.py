"""Metric queries, as a table and as the `metrics` signal."""

import asyncio
import math
from dataclasses import replace
from datetime import timedelta
from functools import partial
from urllib.parse import urlencode

from sre_bot.sources.json_paths import tag
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.metric_lines import (
    Line,
    page_of,
    view_of,
    wants_requests,
    without_requests,
)
from sre_bot.sources.scans import bounds, extras, merged, one_page
from sre_bot.sources.signals import METRICS
from sre_bot.sources.table import COUNT, Column, Count, Key, Page, Scan, SourceError, Table, TimeKey
from sre_bot.sources.times import from_epoch, milliseconds
from sre_bot.sources.vendors.datadog import monitor_query
from sre_bot.sources.vendors.datadog.catalog import service_page
from sre_bot.sources.vendors.datadog.logs import DatadogLogs
from sre_bot.sources.vendors.datadog.readings import our_unit
from sre_bot.sources.vendors.datadog.search import BATCH
from sre_bot.sources.vendors.datadog.service_metrics import ServiceMetrics
from sre_bot.sources.vendors.datadog.timeseries import TaggedSeries, Timeseries
from sre_bot.summaries.metric_names import family_of

_AS_THEY_ARE = {"millisecond": ("ms", 1), "fraction": (None, 1)}
_RETENTION = timedelta(days=456)
_NO_REQUESTS = (
    "trace it with APM, tag its metrics with `service`, or add its name in Datadog to its `aliases`"
)


class Metrics:
    def __init__(self, api: Api, logs: DatadogLogs, services: ServiceMetrics) -> None:
        self._api = api
        self._logs = logs
        self._services = services
        self._timeseries = Timeseries(api.http)

    def table(self) -> Table:
        columns = [
            Column("query"),
            Column("time", "timestamp"),
            Column("scope", description="The series' tags."),
            Column("value", "float"),
            Column("unit"),
            Column("url"),
        ]
        key = Key("query", required=True, argument=True, example="avg:system.cpu.user{*} by {host}")
        time = TimeKey("time", timedelta(hours=1))
        return Table(
            "metrics",
            "Points of a metric query; Datadog picks the rollup.",
            columns,
            one_page(self._points),
            [key],
            time,
        )

    def signal(self) -> Table:
        keys = [
            Key("service", batch=BATCH, exact=False),
            Key("family", batch=10, exact=False),
            Key("query", argument=True),
            Key("view", argument=True),
        ]
        return METRICS.provider(one_page(self._signal), keys)

    async def _points(self, scan: Scan) -> Page:
        query = scan.one("query")
        url = self._url(query, scan)
        rows = [
            {
                "time": from_epoch(ms, "ms"),
                "value": value,
                "scope": ",".join(one.tags),
                "unit": one.unit,
                "url": url,
            }
            for one in await self._timeseries.classic([query], *bounds(scan))
            for ms, value in one.points.items()
        ]
        return Page(rows, self._past_retention(scan))

    async def _signal(self, scan: Scan) -> Page:
        if query := scan.one("query"):
            return await self._of_monitor(query, scan)
        view = view_of(scan)
        own: list[Line] = []
        found, own_read = await asyncio.gather(
            self._services.read(scan, view, partial(self._link, scan)),
            extras([] if view else [self._add_own(scan, own)]),
        )
        replaced = {(line.service, line.metric) for line in own}
        lines = [
            *(line for line in found.lines if line.peer or (line.service, line.metric) not in replaced),
            *own,
        ]
        about = merged([own_read, *(Page([], cut) for cut in (*found.cuts, self._past_retention(scan)))])
        needs_requests = not view and wants_requests(scan)
        expected = [name for name in found.names.values() if needs_requests and name not in found.backing]
        return page_of(lines, about, without_requests(expected, lines), _NO_REQUESTS)

    async def _add_own(self, scan: Scan, into: list[Line]) -> Page:
        families = scan.equals.get("family")
        own = [
            (service, name, metric)
            for (service, name), metric in self._api.context.own_metrics(scan.equals.get("service")).items()
            if not families or metric.family in families
        ]
        queries = [metric.query for _, _, metric in own]
        for one in await self._timeseries.classic_to_the_present(queries, *bounds(scan)) if own else ():
            service, name, metric = own[one.query]
            line = self._line(one, metric.query, name, metric.family, metric.unit, scan)
            into.append(replace(line, service=service))
        return Page([])

    async def _of_monitor(self, query: str, scan: Scan) -> Page:
        if search := monitor_query.log_search(query):
            return await self._log_rate(query, search, scan)
        if not (expression := monitor_query.metric_expression(query)):
            return Page([], note="Datadog was not asked, because the query is not one of its metric queries")
        # A count depends on the rollup that Datadog picks; a rate does not.
        expression = (
            expression if ".rollup(" in expression else expression.replace(".as_count()", ".as_rate()")
        )
        names = monitor_query.metric_names(expression)
        unit = "/s" if len(names) == 1 and ".as_rate()" in expression else None
        # A trace metric without a suffix is the distribution of its operation's durations.
        is_duration = names[0].startswith("trace.") and not {"hits", "errors", "apdex"} & set(
            names[0].split(".")
        )
        family = "latency" if is_duration else family_of(names[0])
        lines = []
        for one in await self._timeseries.classic_to_the_present([expression], *bounds(scan)):
            scoped = replace(one, tags=(*one.tags, *_implied_tags(query, scan)))
            line = self._line(scoped, expression, " / ".join(names), family, unit, scan)
            lines.append(replace(line, series=_series_name(one)))
        return page_of(lines, Page([], self._past_retention(scan)))

    def _line(
        self, one: TaggedSeries, query: str, name: str, family: str, unit: str | None, scan: Scan
    ) -> Line:
        """The series in the unit of the team's query, so that the monitor's thresholds still apply."""
        unit, scale = (unit, 1) if unit else _AS_THEY_ARE.get(one.unit or "") or our_unit(one.unit)
        too_low = one.unfinished if unit == "/s" else None
        points = {time: value * scale for time, value in one.points.items() if time != too_low}
        service, environment = tag(list(one.tags), "service"), tag(list(one.tags), "env")
        return Line(
            service,
            environment,
            name,
            family,
            unit,
            points,
            series=_series_name(one),
            url=self._url(query, scan),
        )

    async def _log_rate(self, query: str, search: str, scan: Scan) -> Page:
        start, end = bounds(scan)
        step = 60 * math.ceil((end - start) / timedelta(hours=6) or 1)
        counted = await self._logs.count(
            Count(Scan({"query": (search,)}, start, end), (), timedelta(seconds=step))
        )
        if counted is None:
            raise SourceError("Datadog could not count the monitor's log lines; ask for less time")
        points = dict.fromkeys(
            range(math.ceil(start.timestamp() / step) * step * 1000, milliseconds(end), step * 1000), 0.0
        )
        points |= {milliseconds(row["time"]): row[COUNT] / step for row in counted.rows}
        tags = _implied_tags(query, scan)
        family = family_of(search.replace(":", " "))
        line = Line(tag(tags, "service"), tag(tags, "env"), "matching log lines", family, "/s", points)
        return page_of([line], counted)

    def _past_retention(self, scan: Scan) -> str | None:
        is_past = bounds(scan)[0] < self._api.http.vendor_time - _RETENTION
        return "Datadog keeps metrics for 15 months, and the range starts before that" if is_past else None

    def _link(self, scan: Scan, service: str, query: str | None) -> str:
        return self._url(query, scan) if query else service_page(self._api, service)

    def _url(self, query: str, scan: Scan) -> str:
        start, end = bounds(scan)
        window = {"from_ts": milliseconds(start), "to_ts": milliseconds(end), "live": "false"}
        params = monitor_query.explorer_fields(query) | window
        return f"{self._api.settings['DD_APP_URL']}/metric/explorer?{urlencode(params)}"


def _series_name(one: TaggedSeries) -> str | None:
    """The series' tags, apart from service and environment."""
    return ",".join(each for each in one.tags if not each.startswith(("service:", "env:", "*"))) or None


def _implied_tags(query: str, scan: Scan) -> list[str]:
    """A series that names no service belongs to the one that it was asked for."""
    return [*monitor_query.scope_tags(query), *(f"service:{name}" for name in scan.equals.get("service", ()))]
