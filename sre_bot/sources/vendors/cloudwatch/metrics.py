"""Metric data, and the standard metrics of Lambda, ECS, load balancers, RDS and SQS."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import chain

from sre_bot.domain.base import utc_now
from sre_bot.sources.label_sets import series_name
from sre_bot.sources.scans import bounds, merged
from sre_bot.sources.signals import METRICS
from sre_bot.sources.table import Column, Key, Page, Rejected, Row, Scan, Table
from sre_bot.sources.vendors.cloudwatch.client import Aws
from sre_bot.sources.vendors.cloudwatch.queries import Query, dimensions_of, service_of

_EXAMPLE = "AWS/Lambda Errors Sum FunctionName=checkout"
_FORM = f"write namespace, metric, statistic and dimensions, as in {_EXAMPLE}"
_MOST_QUERIES = 500
_MOST_POINTS = 720
_STANDARD = {
    ("AWS/Lambda", "FunctionName"): (
        ("Invocations", "Sum", "traffic", "/s"),
        ("Errors", "Sum", "errors", "/s"),
        ("Duration", "p99", "latency", "ms"),
        ("Throttles", "Sum", "saturation", "/s"),
    ),
    ("AWS/ECS", "ClusterName", "ServiceName"): (
        ("CPUUtilization", "Average", "cpu", "%"),
        ("MemoryUtilization", "Maximum", "memory", "%"),
    ),
    ("AWS/ApplicationELB", "LoadBalancer", "TargetGroup"): (
        ("RequestCount", "Sum", "traffic", "/s"),
        ("HTTPCode_Target_5XX_Count", "Sum", "errors", "/s"),
        ("TargetResponseTime", "p99", "latency", "s"),
    ),
    ("AWS/RDS", "DBInstanceIdentifier"): (
        ("CPUUtilization", "Average", "cpu", "%"),
        ("DatabaseConnections", "Maximum", "saturation", None),
    ),
    ("AWS/SQS", "QueueName"): (("ApproximateAgeOfOldestMessage", "Maximum", "latency", "s"),),
}
"""By namespace and dimensions. Whatever has the first metric of a list is asked for all of them."""


@dataclass(frozen=True)
class _Wanted:
    query: Query
    columns: Row = field(default_factory=dict)
    is_rate: bool = False


def _period(start: datetime, end: datetime) -> int:
    """CloudWatch keeps minutes for 15 days, five minutes for 63, and hours after that."""
    age = utc_now() - start
    unit = 60 if age < timedelta(days=15) else 300 if age < timedelta(days=63) else 3600
    return unit * (int((end - start).total_seconds() / _MOST_POINTS / unit) + 1)


def _filled(
    points: dict[datetime, float], start: datetime, end: datetime, period: int
) -> dict[datetime, float]:
    """AWS leaves out a count of zero. Points after the last one may merely be late, so they stay out."""
    last = int(min(max(points, default=start), end).timestamp())
    seconds = range(last, int(start.timestamp()), -period)
    return {datetime.fromtimestamp(second, UTC): 0.0 for second in seconds} | points


async def _read(aws: Aws, wanted: Sequence[_Wanted], scan: Scan) -> Page:
    start, end = bounds(scan)
    period, cut = _period(start, end), None
    queries = [{"Id": f"m{n}", "MetricStat": one.query.request(period)} for n, one in enumerate(wanted)]
    points: list[dict[datetime, float]] = [{} for _ in wanted]
    window = {"StartTime": start, "EndTime": end + timedelta(seconds=1)}
    async for answer, _ in aws.pages("get_metric_data", MetricDataQueries=queries, **window):
        for result in answer["MetricDataResults"]:
            points[int(result["Id"][1:])].update(zip(result["Timestamps"], result["Values"], strict=True))
            if result.get("StatusCode") in ("InternalError", "Forbidden"):
                cut = f"CloudWatch answered {result['StatusCode']} for {result.get('Label')}"
        cut = next((message["Value"] for message in answer.get("Messages", ())), cut)
    rows = []
    for one, found in zip(wanted, points, strict=True):
        found = _filled(found, start, end, period) if one.is_rate else found
        divisor = period if one.is_rate else 1
        rows += [
            one.columns | {"time": time, "value": value / divisor} for time, value in sorted(found.items())
        ]
    return Page(rows, cut, f"one point every {period} s", last=True)


async def _standard(aws: Aws, kind: tuple[str, ...], names: Sequence[str] | None) -> list[_Wanted]:
    namespace, *needed = kind
    listed = await aws.listing(
        "list_metrics", "Metrics", Namespace=namespace, MetricName=_STANDARD[kind][0][0]
    )
    return [
        _Wanted(
            Query(namespace, metric, statistic, dimensions),
            {"service": service_of(dimensions), "metric": metric, "family": family, "unit": unit}
            | {"series": series_name(dimensions)},
            is_rate=unit == "/s",
        )
        for dimensions in map(dimensions_of, listed)
        if sorted(dimensions) == needed and (not names or service_of(dimensions) in names)
        for metric, statistic, family, unit in _STANDARD[kind]
    ]


async def _usual(aws: Aws, scan: Scan) -> Page:
    names, pages = scan.equals.get("service"), []
    wanted = [*chain(*await asyncio.gather(*(_standard(aws, kind, names) for kind in _STANDARD)))]
    for (service, name), own in aws.context.own_metrics(names).items():
        if query := Query.parse(own.query):
            wanted.append(
                _Wanted(query, {"service": service, "metric": name, "family": own.family, "unit": own.unit})
            )
        else:
            pages.append(Page([], cut=f"fix services.{service}.metrics.{name} in sre-bot.yaml: {_FORM}"))
    batches = (wanted[first : first + _MOST_QUERIES] for first in range(0, len(wanted), _MOST_QUERIES))
    return merged([*pages, *await asyncio.gather(*(_read(aws, batch, scan) for batch in batches))])


def signal(aws: Aws) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        if not (text := scan.one("query")):
            page = await _usual(aws, scan)
        elif query := Query.parse(text):
            columns = {"service": service_of(query.dimensions), "metric": query.metric, "family": "other"}
            page = await _read(aws, [_Wanted(query, columns)], scan)
        else:
            page = Page([], note="not a CloudWatch query")
        yield Page(
            [row | {"environment": aws.environment} for row in page.rows], page.cut, page.note, last=True
        )

    return METRICS.provider(fetch, [Key("service", batch=1000, exact=False), Key("query", argument=True)])


def table(aws: Aws) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        if not (query := Query.parse(scan.one("query"))):
            raise Rejected(f"query: {_FORM}")
        yield await _read(aws, [_Wanted(query)], scan)

    columns = [Column("query"), Column("time", "timestamp"), Column("value", "float")]
    return Table(
        "metrics",
        "",
        columns,
        fetch,
        [Key("query", required=True, argument=True, example=_EXAMPLE)],
        METRICS.time,
    )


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
