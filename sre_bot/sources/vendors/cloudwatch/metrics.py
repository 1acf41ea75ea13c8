"""Metrics, as tables and as the `metrics` signal."""

from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import replace

from sre_bot.sources.label_sets import series_name
from sre_bot.sources.metric_lines import (
    REQUEST_FAMILIES,
    Line,
    Points,
    combined,
    page_of,
    view_of,
    wants_requests,
    without_requests,
)
from sre_bot.sources.scans import bounds, merged, one_page
from sre_bot.sources.signals import METRICS
from sre_bot.sources.table import Column, Key, Page, Rejected, Scan, Table
from sre_bot.sources.times import from_epoch
from sre_bot.sources.vendors.cloudwatch import metric_data, readings
from sre_bot.sources.vendors.cloudwatch.client import Aws
from sre_bot.sources.vendors.cloudwatch.inventory import (
    MetricInventory,
    Resource,
    all_metrics_of,
    balancer_of,
    inventory,
)
from sre_bot.sources.vendors.cloudwatch.metric_data import MetricData
from sre_bot.sources.vendors.cloudwatch.queries import StatisticQuery, dimensions_of, parse
from sre_bot.sources.vendors.cloudwatch.readings import PlannedQuery
from sre_bot.summaries.metric_names import family_of

_EXAMPLE = "AWS/Lambda Errors Sum FunctionName=checkout"
_FORM = f"write namespace, metric, statistic and dimensions, as in {_EXAMPLE}"
_NO_REQUESTS = "add the name of its target group, function or API to its `aliases` in sre-bot.yaml"
_MOST_READINGS = 1500
"""AWS bills by the metric."""


def signal(aws: Aws) -> Table:
    async def read(scan: Scan) -> Page:
        if not (text := scan.one("query")):
            return await _of_services(aws, scan)
        if not (query := parse(text)):
            return Page([], note="not a CloudWatch query")
        data = await metric_data.read(aws, [query], *bounds(scan))
        points, unit = data.points[0], None
        if isinstance(query, StatisticQuery) and query.statistic in ("Sum", "SampleCount"):
            points, unit = data.rates(points), "/s"
        line = Line(query.service, aws.environment, query.metric, family_of(query.metric), unit, points)
        return page_of([line], Page([], data.cut, data.note))

    keys = [Key("service", batch=1000, exact=False), Key("family", batch=10, exact=False)]
    return METRICS.provider(one_page(read), [*keys, Key("query", argument=True), Key("view", argument=True)])


async def _of_services(aws: Aws, scan: Scan) -> Page:
    view, names, families = view_of(scan), scan.equals.get("service"), set(scan.equals.get("family", ()))
    known = await inventory(aws)
    resources = known.resources(names)
    if view:
        known = await all_metrics_of(aws, resources)
    wanted = _readings(view, resources, known, names)
    # Whether a target group is up decides whose fault its load balancer's errors are.
    needed = families | ({*REQUEST_FAMILIES, "up"} if wants_requests(scan) else set())
    wanted = [one for one in wanted if not families or one.line.family in needed]
    refusals = [] if view or not wants_requests(scan) else list(_refusals(resources))
    own, cuts = ([], []) if view else _configured(aws, names)
    if wanted[_MOST_READINGS:]:
        cuts.append(f"read {_MOST_READINGS:,} of {len(wanted):,} metrics; ask for fewer services")
    wanted = [*own, *wanted[:_MOST_READINGS]]
    queries = {
        str(query): query for one in (*wanted, *refusals) for query in (one.query, one.weight) if query
    }
    data = await metric_data.read(aws, list(queries.values()), *bounds(scan))
    points = dict(zip(queries, data.points, strict=True))
    lines = [_line(one, points, data) for one in wanted]
    lines += _refused_by_balancers([_line(one, points, data) for one in refusals], lines, resources, known)
    lines = [replace(line, environment=line.environment or aws.environment) for line in combined(lines)]
    backing = {one.name for one in resources if one.product.kind not in ("service", "proxy")}
    expected = [name for name in names or () if wants_requests(scan) and not view and name not in backing]
    about = merged([Page([], data.cut, data.note), *(Page([], cut) for cut in (*cuts, known.cut))])
    return page_of(lines, about, without_requests(expected, lines), _NO_REQUESTS)


def _readings(
    view: str | None, resources: Sequence[Resource], known: MetricInventory, names: Sequence[str] | None
) -> list[PlannedQuery]:
    metrics = [one for one in known.metrics if names is None or one.service in names]
    custom = [one for one in metrics if one.is_custom]
    if view == "dimensions":
        splits = (reading for one in resources for reading in readings.splits_of(one, metrics))
        return [*splits, *readings.of_own_requests(custom, split=True)]
    standard = [
        *(reading for one in resources for reading in readings.of_resource(one)),
        *readings.of_own_requests(custom),
    ]
    if view == "other":
        best: dict[tuple[object, ...], int] = {}
        for one in sorted(standard, key=lambda one: one.line.rank):
            best.setdefault((*one.line.subject, one.line.metric), one.line.rank)
        used = [one for one in standard if best[*one.line.subject, one.line.metric] == one.line.rank]
        return readings.of_the_rest(metrics, used)
    calls = [
        replace(reading, line=replace(reading.line, service=balancer, peer=one.name))
        for one in known.resources()
        if (balancer := balancer_of(one)) and balancer != one.name and (names is None or balancer in names)
        for reading in readings.of_resource(one)
        if reading.line.family in REQUEST_FAMILIES
    ]
    return [*standard, *calls]


def _configured(aws: Aws, names: Sequence[str] | None) -> tuple[list[PlannedQuery], list[str]]:
    found, cuts = [], []
    for (service, name), own in aws.context.own_metrics(names).items():
        if isinstance(query := parse(own.query), StatisticQuery):
            found.append(
                PlannedQuery(query, Line(service, None, name, own.family, own.unit, {}, rank=-1), is_raw=True)
            )
        else:
            cuts.append(f"fix services.{service}.metrics.{name} in sre-bot.yaml: {_FORM}")
    return found, cuts


def _line(reading: PlannedQuery, points: dict[str, Points], data: MetricData) -> Line:
    found = points[str(reading.query)] if reading.counted else {}
    if reading.is_raw:
        return replace(reading.line, points=found)
    if reading.line.family == "up":
        # AWS reports healthy targets and running tasks only while there are any to report on.
        gone = (time for time in data.rates({}) if found and time > max(found))
        found = dict.fromkeys(gone, 0.0) | {time: min(value, 1.0) for time, value in found.items()}
    elif reading.line.unit == "/s":
        found = data.rates(found)
    scaled = {time: value * reading.scale for time, value in found.items()}
    return replace(reading.line, points=scaled, weights=points[str(reading.weight)] if reading.weight else {})


def _refusals(resources: Sequence[Resource]) -> Iterator[PlannedQuery]:
    """A load balancer's own 5xx answers, once for each of its target groups."""
    for one in filter(balancer_of, resources):
        balancer = {"LoadBalancer": one.dimensions["LoadBalancer"]}
        query = StatisticQuery(one.product.namespace, "HTTPCode_ELB_5XX_Count", "Sum", balancer)
        yield PlannedQuery(query, Line(one.name, None, "errors", "errors", "/s", {}))


def _refused_by_balancers(
    refusals: Sequence[Line], lines: Sequence[Line], resources: Sequence[Resource], known: MetricInventory
) -> list[Line]:
    """Assigns a load balancer's own 5xx responses to target groups, which AWS does not do.

    They go to its only group, or else to a group while that has no healthy target.
    """
    groups = [one.dimensions["LoadBalancer"] for one in filter(balancer_of, known.resources())]
    added = []
    for group, line in zip(filter(balancer_of, resources), refusals, strict=False):
        health = next((one.points for one in lines if one.series == series_name(group.dimensions)), {})
        down = {time: value for time, value in line.points.items() if health.get(time) == 0}
        is_alone = groups.count(group.dimensions["LoadBalancer"]) == 1
        added.append(replace(line, points=line.points if is_alone else down))
        # AWS does not count a request for which there was no target, so add those to the traffic.
        added.append(replace(line, metric="requests", family="traffic", points=down))
    return added


def table(aws: Aws) -> Table:
    async def read(scan: Scan) -> Page:
        if not (query := parse(scan.one("query"))):
            raise Rejected(f"query: {_FORM}")
        data = await metric_data.read(aws, [query], *bounds(scan), fine=False)
        rows = [
            {"time": from_epoch(time, "ms"), "value": value} for time, value in sorted(data.points[0].items())
        ]
        return Page(rows, data.cut, data.note)

    columns = [Column("query"), Column("time", "timestamp"), Column("value", "float")]
    key = Key("query", required=True, argument=True, example=_EXAMPLE)
    return Table("metrics", "", columns, one_page(read), [key], METRICS.time)


def names_table(aws: Aws) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        filters = {"Namespace": scan.one("namespace"), "MetricName": scan.one("name")}
        async for answer, last in aws.pages("list_metrics", **filters):
            rows = [
                {"namespace": one["Namespace"], "name": one["MetricName"], "dimensions": dimensions_of(one)}
                for one in answer["Metrics"]
            ]
            yield Page(rows, last=last)

    columns = [Column("namespace"), Column("name"), Column("dimensions", "json")]
    return Table("metric_names", "", columns, fetch, [Key("namespace"), Key("name")])
