"""A multi-tenant Loki over a world's logs. It knows selectors, line and label filters, and counts."""

import json
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any

import promql_parser
from aiohttp import web
from aiohttp.typedefs import Handler

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.prometheus import parameters, success
from sre_bot.demo.vendors.promql import Labels, matches
from sre_bot.demo.world import LogLine, World
from sre_bot.summaries.log_events.fields import flattened

_SECOND = 10**9
_MAX_ENTRIES = 5000
_MAX_HOURS = 721
_MAX_POINTS = 11_000

_STRING = r'"(?:[^"\\]|\\.)*"|`[^`]*`'
_MATCHER = rf"\s*(\w+)\s*(=~|!~|!=|=)\s*({_STRING})\s*"
_STAGE = rf"\s*(?:(\|=|\|~|!=|!~)\s*({_STRING})|\|({_MATCHER}(?:or{_MATCHER})*))"
_LOG_QUERY = re.compile(rf"\s*\{{(?P<selector>{_MATCHER}(?:,{_MATCHER})*)\}}(?P<stages>(?:{_STAGE})*)\s*")
_METRIC_QUERY = re.compile(
    r"\s*(?P<sum>sum\s*(?:by\s*\((?P<by>[\w\s,]*)\))?\s*\()?\s*(?P<function>count_over_time|rate)\s*"
    r"\((?P<logs>.*)\[(?P<range>\w+)\]\s*\)\s*(?(sum)\))\s*"
)


@dataclass(slots=True)
class LokiLine:
    time: int
    """Nanoseconds."""
    stream: Labels
    line: str
    metadata: Labels = field(default_factory=dict)
    """Structured metadata, which a filter can match and a selector cannot."""

    @property
    def labels(self) -> Labels:
        return {**self.stream, **self.metadata}


def _entry(line: LogLine) -> LokiLine:
    """A log line with the labels and metadata that Loki gives one sent over OTLP."""
    microseconds = (line.time - datetime.fromtimestamp(0, UTC)) // timedelta(microseconds=1)
    attributes = {re.sub(r"\W", "_", name): value for name, value in flattened(line.attributes).items()}
    stated = {} if line.level == "unknown" else {"severity_text": line.level.upper()}
    stream = {"service_name": line.service, "env": line.environment}
    metadata = {**attributes, **stated, "detected_level": line.level}
    return LokiLine(microseconds * 1000, stream, line.message, metadata)


def _unquote(text: str) -> str:
    return text[1:-1] if text[0] == "`" else str(json.loads(text))


def _matchers(text: str) -> list[tuple[str, str, str]]:
    return [(name, sign, _unquote(value)) for name, sign, value in re.findall(_MATCHER, text)]


def _nanoseconds(text: str) -> int:
    return int(text) * (_SECOND if len(text) <= 10 else 1)


def _select(query: str, entries: list[LokiLine]) -> list[LokiLine]:
    if not (parsed := _LOG_QUERY.fullmatch(query)):
        raise ValueError("parse error: syntax error, or LogQL that the demo does not support")
    selector = _matchers(parsed["selector"])
    if all(matches("", sign, value) for _, sign, value in selector):
        raise ValueError("queries require at least one matcher that does not have an empty-compatible value")
    for name, sign, value in selector:
        entries = [one for one in entries if matches(one.stream.get(name, ""), sign, value)]
    for sign, text, label_filter, *_ in re.findall(_STAGE, parsed["stages"]):
        entries = list(_keep(entries, label_filter) if label_filter else _grep(entries, sign, _unquote(text)))
    return entries


def _keep(entries: list[LokiLine], label_filter: str) -> Iterator[LokiLine]:
    either = _matchers(label_filter)
    passes = cache(matches)
    for entry in entries:
        labels = entry.labels
        if any(passes(labels.get(name, ""), sign, value) for name, sign, value in either):
            yield entry


def _grep(entries: list[LokiLine], sign: str, text: str) -> Iterator[LokiLine]:
    pattern = re.compile(text if "~" in sign else re.escape(text))
    return (entry for entry in entries if bool(pattern.search(entry.line)) != sign.startswith("!"))


class _Loki:
    def __init__(self, lines: Iterable[LokiLine], tenant: str | None, most_entries: int) -> None:
        self.tenant, self.most_entries = tenant, most_entries
        self.entries = sorted(lines, key=lambda entry: entry.time)
        self.times = [entry.time for entry in self.entries]

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if self.tenant and self.tenant not in request.headers.get("X-Scope-OrgID", "").split("|"):
            raise web.HTTPUnauthorized(text="no org id")
        try:
            return await handler(request)
        except (ValueError, KeyError, re.error) as error:
            raise web.HTTPBadRequest(text=str(error)) from None

    def _between(self, start: int, end: int) -> list[LokiLine]:
        return self.entries[bisect_left(self.times, start) : bisect_left(self.times, end)]

    async def labels(self, request: web.Request) -> web.Response:
        await parameters(request, "start", "end")
        if (name := request.match_info.get("name")) is None:
            return success(sorted({name for entry in self.entries for name in entry.stream}))
        return success(sorted({entry.stream[name] for entry in self.entries if name in entry.stream}))

    async def query_range(self, request: web.Request) -> web.Response:
        given = await parameters(request, "query", "start", "end", "limit", "direction", "step")
        start, end = _nanoseconds(given["start"]), _nanoseconds(given["end"])
        if not 0 <= end - start <= _MAX_HOURS * 3600 * _SECOND:
            raise ValueError(f"end is before start, or the query time range exceeds {_MAX_HOURS}h")
        if metric := _METRIC_QUERY.fullmatch(given["query"]):
            result = self._counts(metric, start, end, int(float(given["step"]) * _SECOND))
            return success({"resultType": "matrix", "result": result})
        if (limit := int(given.get("limit", 100))) > self.most_entries:
            exceeded = f"limit > max_entries_limit_per_query ({limit} > {self.most_entries})"
            raise ValueError(f"max entries limit per query exceeded, {exceeded}")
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
    return serving(map(_entry, world.logs), tenant)


def serving(
    lines: Iterable[LokiLine], tenant: str | None = None, most_entries: int = _MAX_ENTRIES
) -> web.Application:
    loki = _Loki(lines, tenant, most_entries)
    app = web.Application(middlewares=[loki.guard])
    app.router.add_get("/loki/api/v1/labels", loki.labels)
    app.router.add_get("/loki/api/v1/label/{name}/values", loki.labels)
    app.router.add_get("/loki/api/v1/query_range", loki.query_range)
    return app


def build(world: World) -> StandIn:
    app = application(world, world.organization)
    return StandIn(app, lambda url: {"LOKI_URL": url, "LOKI_ORG_ID": world.organization})
