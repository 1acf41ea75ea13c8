"""Logs: searched, counted by Datadog, and as the `logs` signal."""

import math
from collections import Counter as Tally
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any

from sre_bot.sources.http.failures import reason
from sre_bot.sources.json_paths import pick
from sre_bot.sources.log_rows import with_fields
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.scans import bounds, matches
from sre_bot.sources.signals import LOGS
from sre_bot.sources.table import COUNT, Count, Counter, Key, Page, Rejected, Row, Scan, SourceError, Table
from sre_bot.sources.times import milliseconds, timestamp
from sre_bot.sources.vendors.datadog.search import BATCH, answer, search_query, searchable
from sre_bot.summaries.log_events.fields import flattened
from sre_bot.summaries.log_events.levels import level_named
from sre_bot.summaries.log_events.reading import trace_id_in
from sre_bot.text.time_units import SECONDS_IN

_FACETS = {"service": "service", "environment": "env", "status": "status", "host": "host"}
_STATUSES = (
    *("debug", "trace", "info", "notice", "ok", "warn", "warning", "error"),
    *("critical", "alert", "emergency", "fatal"),
)
_SHORTEST_RETENTION = timedelta(days=3)
_USUAL_DAYS = 15
_MISSING = "__missing__"
_MOST_GROUPS = 10_000
_MOST_VALUES = 1000
_UNITS = {unit: int(SECONDS_IN[unit]) for unit in "dhms"}


class DatadogLogs:
    def __init__(self, api: Api) -> None:
        self._api = api
        counter = Counter(frozenset(_FACETS), self.count)
        self._search = searchable(api.table("logs"), **_FACETS)
        self.table = replace(self._search, fetch=self._fetch, counter=counter)

    def signal(self) -> Table:
        keys = [
            Key("service", batch=BATCH),
            Key("environment", batch=BATCH, nulls=True),
            Key("level", batch=5),
        ]
        counter = Counter(frozenset(key.column for key in keys), self._count_by_level)
        return LOGS.provider(self._with_levels, keys, self.table.orders, counter)

    async def count(self, count: Count) -> Page | None:
        limits = _group_limits(count)
        if limits is None or (count.bucket and count.bucket % timedelta(seconds=1)):
            return None
        try:
            response = await self._api.http.post(
                "/api/v2/logs/analytics/aggregate", self._body(count, limits)
            )
        except Rejected:
            return None
        buckets = pick("data.buckets", response.json) or []
        if problem := answer(response).get("errors"):
            raise SourceError(f"Datadog reported: {reason(problem)}")
        meta = response.json.get("meta") or {}
        if meta.get("status") == "timeout" or meta.get("warnings") or _may_lack_groups(buckets, limits):
            return None
        if count.bucket and not all(_is_whole_series(bucket["computes"], count.bucket) for bucket in buckets):
            return None
        return Page(
            _summed(_counted_rows(buckets, count), count), await self._past_retention(count.scan), last=True
        )

    async def _fetch(self, scan: Scan) -> AsyncIterator[Page]:
        async for page in self._search.fetch(scan):
            yield replace(page, cut=page.cut or await self._past_retention(scan)) if page.last else page

    async def _past_retention(self, scan: Scan) -> str | None:
        age = self._api.http.vendor_time - bounds(scan)[0]
        if age <= _SHORTEST_RETENTION or self._api.settings["DD_LOGS_STORAGE_TIER"] != "indexes":
            return None
        days = await self._api.http.warm.get("retention", self._retention)
        if age <= timedelta(days or _USUAL_DAYS):
            return None
        kept = (
            f"keeps logs for {days} days in one index"
            if days
            else f"usually keeps logs for {_USUAL_DAYS} days"
        )
        return f"Datadog {kept}, and the range starts before that"

    async def _retention(self) -> int | None:
        """The shortest retention of any index, in days. None if the key may not read it."""
        try:
            indexes = answer(await self._api.http.get("/api/v1/logs/config/indexes"))
        except SourceError:
            return None
        return min(pick("indexes[].num_retention_days", indexes) or (), default=None)

    def _body(self, count: Count, limits: dict[str, int]) -> dict[str, Any]:
        start, end = bounds(count.scan)
        compute = [{"aggregation": "count", "type": "total"}]
        if count.bucket:
            compute.append(
                {"aggregation": "count", "type": "timeseries", "interval": _interval(count.bucket)}
            )
        return {
            "filter": {
                "query": search_query(count.scan, _FACETS),
                "from": str(milliseconds(start + timedelta(microseconds=999))),
                "to": str(milliseconds(end)),
                "storage_tier": self._api.settings["DD_LOGS_STORAGE_TIER"],
            },
            "compute": compute,
            "group_by": [
                {"facet": _FACETS[column], "limit": limit, "missing": _MISSING}
                for column, limit in limits.items()
            ],
        }

    async def _with_levels(self, scan: Scan) -> AsyncIterator[Page]:
        async for page in self.table.fetch(_by_status(scan)):
            yield replace(
                page, rows=[_leveled(row) | _with_trace(row) | _with_attributes(row) for row in page.rows]
            )

    async def _count_by_level(self, count: Count) -> Page | None:
        groups = tuple("status" if column == "level" else column for column in count.group_by)
        page = await self.count(Count(_by_status(count.scan), groups, count.bucket))
        return page and replace(page, rows=_summed(map(_leveled, page.rows), count))


def _by_status(scan: Scan) -> Scan:
    equals = dict(scan.equals)
    if levels := equals.pop("level", None):
        equals["status"] = tuple(status for status in _STATUSES if level_named(status) in levels) or levels
    columns = (scan.columns or {column.name for column in LOGS.columns}) | {"status"}
    columns |= {"attributes"} if "message" in columns else set()
    columns |= {"message"} if "trace_id" in columns else set()
    return replace(scan, equals=equals, columns=frozenset(columns))


def _leveled(row: Row) -> Row:
    status = row.pop("status", None)
    return row | {"level": level_named(status) or status}


def _with_trace(row: Row) -> Row:
    """Finds the trace id in the message, which Datadog does only where a pipeline parses it."""
    return {"trace_id": row.get("trace_id") or trace_id_in({}, row.get("message") or "")}


def _with_attributes(row: Row) -> Row:
    if not isinstance(attributes := row.pop("attributes", None), dict):
        return {}
    return {"message": with_fields(row.get("message") or "", flattened(attributes))}


def _group_limits(count: Count) -> dict[str, int] | None:
    """Each facet's limit.

    Filtered columns are grouped too, so that Datadog's case-blind matches can be dropped.
    """
    equals = count.scan.equals
    limits = {column: len(equals[column]) + 2 for column in _FACETS if column in equals}
    free = [column for column in count.group_by if column not in limits]
    room = _MOST_GROUPS // math.prod(limits.values())
    if not room:
        return None
    return limits | {column: min(_MOST_VALUES, int(room ** (1 / len(free)))) for column in free}


def _may_lack_groups(buckets: list[Any], limits: dict[str, int]) -> bool:
    return any(
        len({bucket["by"].get(_FACETS[column]) for bucket in buckets}) >= limit
        for column, limit in limits.items()
    )


def _is_whole_series(computes: dict[str, Any], bucket: timedelta) -> bool:
    """Datadog may choose another interval, or drop points."""
    points = computes.get("c1") or []
    times = (timestamp(point["time"]) for point in points)
    aligned = all(time and time.timestamp() % bucket.total_seconds() == 0 for time in times)
    return aligned and sum(point["value"] or 0 for point in points) == computes["c0"]


def _counted_rows(buckets: list[Any], count: Count) -> Iterator[Row]:
    for bucket in buckets:
        values = {column: bucket["by"].get(facet) for column, facet in _FACETS.items()}
        row = {column: None if value == _MISSING else value for column, value in values.items()}
        if not matches(row, count.scan, *_FACETS):
            continue
        if not count.bucket:
            yield row | {COUNT: bucket["computes"]["c0"]}
        for point in bucket["computes"].get("c1") or ():
            yield row | {"time": timestamp(point["time"]), COUNT: point["value"]}


def _summed(rows: Iterator[Row], count: Count) -> list[Row]:
    columns = (*count.group_by, *(("time",) if count.bucket else ()))
    totals: Tally[tuple[Any, ...]] = Tally()
    for row in rows:
        totals[tuple(row[column] for column in columns)] += int(row[COUNT] or 0)
    return [
        dict(zip(columns, group, strict=True)) | {COUNT: total} for group, total in totals.items() if total
    ]


def _interval(bucket: timedelta) -> str:
    seconds = int(bucket.total_seconds())
    return next(f"{seconds // length}{unit}" for unit, length in _UNITS.items() if seconds % length == 0)
