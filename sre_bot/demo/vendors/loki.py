"""A multi-tenant Loki over a world's logs. It knows selectors, line and label filters, and counts."""

import json
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import promql_parser
from aiohttp import web
from aiohttp.typedefs import Handler

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.prometheus import parameters, success
from sre_bot.demo.vendors.promql import Labels, matches
from sre_bot.demo.world import LogLine, World

_SECOND = 10**9
_MAX_ENTRIES = 5000
_MAX_HOURS = 721
_MAX_POINTS = 11_000
_STREAM_LABELS = ("env", "service_name")

_STRING = r'"(?:[^"\\]|\\.)*"|`[^`]*`'
_MATCHER = rf"\s*(\w+)\s*(=~|!~|!=|=)\s*({_STRING})\s*"
_STAGE = rf"\s*(?:(\|=|\|~|!=|!~)\s*({_STRING})|\|({_MATCHER}(?:or{_MATCHER})*))"
_LOG_QUERY = re.compile(rf"\s*\{{(?P<selector>{_MATCHER}(?:,{_MATCHER})*)\}}(?P<stages>(?:{_STAGE})*)\s*")
_METRIC_QUERY = re.compile(
    r"\s*(?P<sum>sum\s*(?:by\s*\((?P<by>[\w\s,]*)\))?\s*\()?\s*(?P<function>count_over_time|rate)\s*"
    r"\((?P<logs>.*)\[(?P<range>\w+)\]\s*\)\s*(?(sum)\))\s*"
)


@dataclass(slots=True)
class _Entry:
    time: int
    labels: Labels
    line: str


def _entry(line: LogLine) -> _Entry:
    microseconds = (line.time - datetime.fromtimestamp(0, UTC)) // timedelta(microseconds=1)
    labels = {"service_name": line.service, "env": line.environment, "detected_level": line.level}
    return _Entry(microseconds * 1000, labels, line.message)


def _unquote(text: str) -> str:
    return text[1:-1] if text[0] == "`" else str(json.loads(text))


def _matchers(text: str) -> list[tuple[str, str, str]]:
    return [(name, sign, _unquote(value)) for name, sign, value in re.findall(_MATCHER, text)]


def _nanoseconds(text: str) -> int:
    return int(text) * (_SECOND if len(text) <= 10 else 1)


def _select(query: str, entries: list[_Entry]) -> list[_Entry]:
    if not (parsed := _LOG_QUERY.fullmatch(query)):
        raise ValueError("parse error: syntax error, or LogQL that the demo does not support")
    selector = _matchers(parsed["selector"])
    if all(matches("", sign, value) for _, sign, value in selector):
        raise ValueError("queries require at least one matcher that does not have an empty-compatible value")
    for name, sign, value in selector:
        indexed = name in _STREAM_LABELS
        entries = [one for one in entries if matches(one.labels[name] if indexed else "", sign, value)]
    for sign, text, label_filter, *_ in re.findall(_STAGE, parsed["stages"]):
        entries = list(_keep(entries, label_filter) if label_filter else _grep(entries, sign, _unquote(text)))
    return entries


def _keep(entries: list[_Entry], label_filter: str) -> Iterator[_Entry]:
    either = _matchers(label_filter)
    for entry in entries:
        if any(matches(entry.labels.get(name, ""), sign, value) for name, sign, value in either):
            yield entry


def _grep(entries: list[_Entry], sign: str, text: str) -> Iterator[_Entry]:
    pattern = re.compile(text if "~" in sign else re.escape(text))
    return (entry for entry in entries if bool(pattern.search(entry.line)) != sign.startswith("!"))


class _Loki:
    def __init__(self, world: World, tenant: str | None) -> None:
        self.tenant = tenant
        self.entries = [_entry(line) for line in world.logs]
        self.times = [entry.time for entry in self.entries]

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if self.tenant and self.tenant not in request.headers.get("X-Scope-OrgID", "").split("|"):
            raise web.HTTPUnauthorized(text="no org id")
        try:
            return await handler(request)
        except (ValueError, KeyError, re.error) as error:
            raise web.HTTPBadRequest(text=str(error)) from None

    def _between(self, start: int, end: int) -> list[_Entry]:
        return self.entries[bisect_left(self.times, start) : bisect_left(self.times, end)]

    async def labels(self, request: web.Request) -> web.Response:
        await parameters(request, "start", "end")
        if (name := request.match_info.get("name")) is None:
            return success(_STREAM_LABELS)
        return success(sorted({entry.labels[name] for entry in self.entries if name in _STREAM_LABELS}))

    async def query_range(self, request: web.Request) -> web.Response:
        given = await parameters(request, "query", "start", "end", "limit", "direction", "step")
        start, end = _nanoseconds(given["start"]), _nanoseconds(given["end"])
        if not 0 <= end - start <= _MAX_HOURS * 3600 * _SECOND:
            raise ValueError(f"end is before start, or the query time range exceeds {_MAX_HOURS}h")
        if metric := _METRIC_QUERY.fullmatch(given["query"]):
            result = self._counts(metric, start, end, int(float(given["step"]) * _SECOND))
            return success({"resultType": "matrix", "result": result})
        if (limit := int(given.get("limit", 100))) > _MAX_ENTRIES:
            raise ValueError(
                f"max entries limit per query exceeded, limit > max_entries_limit ({limit} > 5000)"
            )
        entries = _select(given["query"], self._between(start, end))
        streams = defaultdict(list)
        for entry in (entries if given.get("direction") == "forward" else entries[::-1])[:limit]:
            streams[tuple(entry.labels.items())].append([str(entry.time), entry.line])
        result = [{"stream": dict(labels), "values": values} for labels, values in sorted(streams.items())]
        return success({"resultType": "streams", "result": result})

    def _counts(self, query: re.Match[str], start: int, end: int, step: int) -> list[dict[str, Any]]:
        if (end - start) / step > _MAX_POINTS:
            raise ValueError("exceeded maximum resolution of 11,000 points per time series")
        seconds = int(promql_parser.parse_duration(query["range"]).total_seconds())
        width, by = seconds * _SECOND, re.findall(r"\w+", query["by"] or "")
        groups = defaultdict(list)
        for entry in _select(query["logs"], self._between(start - width, end + 1)):
            labels = tuple(pair for pair in entry.labels.items() if pair[0] in by or not query["sum"])
            groups[labels].append(entry.time)
        divisor = seconds if query["function"] == "rate" else 1

        def points(times: list[int]) -> Iterator[list[Any]]:
            for time in range(start, end + 1, step):
                if count := bisect_right(times, time) - bisect_right(times, time - width):
                    yield [time / _SECOND, str(count / divisor)]

        return [{"metric": dict(labels), "values": list(points(times))} for labels, times in groups.items()]


def application(world: World, tenant: str | None) -> web.Application:
    loki = _Loki(world, tenant)
    app = web.Application(middlewares=[loki.guard])
    app.router.add_get("/loki/api/v1/labels", loki.labels)
    app.router.add_get("/loki/api/v1/label/{name}/values", loki.labels)
    app.router.add_get("/loki/api/v1/query_range", loki.query_range)
    return app


def build(world: World) -> StandIn:
    app = application(world, world.organization)
    return StandIn(app, lambda url: {"LOKI_URL": url, "LOKI_ORG_ID": world.organization})
