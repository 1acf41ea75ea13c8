"""Log, span and event search, and log aggregates."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice
from operator import attrgetter
from typing import Any

from aiohttp import web

from sre_bot.config.durations import parse_duration
from sre_bot.demo.vendors.datadog import records
from sre_bot.demo.vendors.datadog.account import DatadogAccount
from sre_bot.demo.vendors.datadog.records import Records
from sre_bot.demo.vendors.strict_api import CheckedRequest, Refusal, StrictApi, bounded, keys, stamp
from sre_bot.demo.world import World
from sre_bot.sources.times import milliseconds

_SEARCH = keys("sort", filter=keys("query from to"), page=keys("cursor limit"), options=keys("timezone"))
_LOG_FILTER = keys("query from to indexes storage_tier")
_AGGREGATE = keys(
    filter=_LOG_FILTER, compute=keys("aggregation type interval"), group_by=keys("facet limit missing")
)
_MOST_GROUPS = 10_000


def add_routes(api: StrictApi, world: World, page_size: int | None, account: DatadogAccount) -> None:
    def search(found: Records, body: Any) -> Any:
        return _search(found, body, world.now, page_size)

    def kept_logs() -> Records:
        found, horizon = records.logs(world), world.now - timedelta(account.log_retention_days)
        return replace(found, items=found.items[bisect_left(found.items, horizon, key=attrgetter("time")) :])

    def logs(asked: CheckedRequest) -> Any:
        has_room, headers = account.log_searches.spend() if account.log_searches else (True, {})
        if not has_room:
            return web.json_response({"errors": ["Too many requests"]}, status=429, headers=headers)
        return web.json_response(search(kept_logs(), asked.body), headers=headers)

    def spans(asked: CheckedRequest) -> Any:
        if asked.body.get("data", {}).get("type") != "search_request":
            raise Refusal(400, "data.type must be search_request")
        return search(records.spans(world), asked.body["data"]["attributes"])

    index = {"name": "main", "filter": {"query": ""}, "num_retention_days": account.log_retention_days}
    api.add("GET /api/v1/logs/config/indexes", lambda asked: {"indexes": [index]})
    api.add(
        "POST /api/v2/logs/events/search",
        logs,
        body=_SEARCH | {"filter": _LOG_FILTER},
    )
    api.add(
        "POST /api/v2/events/search",
        lambda asked: search(records.events(world, account.events), asked.body),
        body=_SEARCH,
    )
    api.add("POST /api/v2/spans/events/search", spans, body=keys(data=keys("type", attributes=_SEARCH)))
    api.add(
        "POST /api/v2/logs/analytics/aggregate",
        lambda asked: _aggregate(kept_logs(), asked.body, world.now),
        body=_AGGREGATE,
    )


def _moment(text: Any, now: datetime) -> int:
    if not isinstance(text, str):
        raise Refusal(400, "from and to must be strings")
    if text.startswith("now"):
        return milliseconds(now - (parse_duration(text[4:]) if text[4:] else timedelta()))
    return int(text) if text.isdecimal() else milliseconds(datetime.fromisoformat(text))


def _positions(found: Records, scope: Any, now: datetime) -> range:
    start, end = _moment(scope.get("from", "now-15m"), now), _moment(scope.get("to", "now"), now)
    if start > end:
        raise Refusal(400, "'from' should be anterior to 'to'")

    def time(item: Any) -> int:
        return milliseconds(item.time)

    return range(bisect_left(found.items, start, key=time), bisect_right(found.items, end, key=time))


def _search(found: Records, body: Any, now: datetime, page_size: int | None) -> Any:
    scope, page = body.get("filter", {}), body.get("page", {})
    size = min(bounded(page.get("limit"), 10, 1000), page_size or 1000)
    positions = _positions(found, scope, now)[:: 1 if body.get("sort") == "timestamp" else -1]
    if "cursor" in page:
        positions = positions[positions.index(int(page["cursor"], 16)) + 1 :]
    matches = found.matcher(scope.get("query", "*"))
    hits = list(islice((position for position in positions if matches(found.items[position])), size))
    if not hits:
        return {"data": []}
    data = [
        {"id": f"AQAAAY{hit:010x}", "type": found.kind, "attributes": found.attributes(found.items[hit])}
        for hit in hits
    ]
    return {
        "data": data,
        "meta": {"status": "done", **({"page": {"after": f"{hits[-1]:x}"}} if len(hits) == size else {})},
    }


def _aggregate(found: Records, body: Any, now: datetime) -> Any:
    scope, groups = body.get("filter", {}), body.get("group_by", [])
    if math.prod(group.get("limit", 10) for group in groups) > _MOST_GROUPS:
        raise Refusal(400, f"the product of the group limits cannot exceed {_MOST_GROUPS}")
    if any(compute["aggregation"] != "count" for compute in body["compute"]):
        raise Refusal(400, "this stand-in only counts")
    positions = _positions(found, scope, now)
    facets = [(found.facet(group["facet"]), group.get("missing")) for group in groups]
    times: dict[tuple[Any, ...], list[datetime]] = defaultdict(list)
    for item in filter(found.matcher(scope.get("query", "*")), found.items[positions.start : positions.stop]):
        times[tuple([read(item) or missing for read, missing in facets])].append(item.time)
    buckets = [
        {
            "by": {group["facet"]: value for group, value in zip(groups, values, strict=True)},
            "computes": {
                f"c{n}": _compute(compute, times[values]) for n, compute in enumerate(body["compute"])
            },
        }
        for values in _kept(
            [values for values in times if None not in values], [group.get("limit", 10) for group in groups]
        )
    ]
    return {"data": {"buckets": buckets}, "meta": {"status": "done"}}


def _kept(groups: list[tuple[Any, ...]], limits: list[int]) -> Iterator[tuple[Any, ...]]:
    """Drops the groups past each facet's limit. Like Datadog, it gives no sign of having done so."""
    kept = [set(sorted({group[n] for group in groups}, key=str)[:limit]) for n, limit in enumerate(limits)]
    return (
        group for group in groups if all(value in values for value, values in zip(group, kept, strict=True))
    )


def _compute(compute: Any, times: list[datetime]) -> Any:
    if compute.get("type") != "timeseries":
        return len(times)
    step = parse_duration(compute.get("interval", "5m")).total_seconds()
    counts = Counter(time.timestamp() // step for time in times)
    return [
        {"time": stamp(datetime.fromtimestamp(bucket * step, UTC), "milliseconds"), "value": count}
        for bucket, count in sorted(counts.items())
    ]
