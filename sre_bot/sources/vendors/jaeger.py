"""Jaeger, through the JSON API of its query service. A search gives whole traces."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.failures import reason
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.scans import one_page
from sre_bot.sources.signals import DEPENDENCIES, SERVICES
from sre_bot.sources.table import Page, Row, Scan, Source, SourceError
from sre_bot.sources.times import EPOCH, milliseconds, nanoseconds
from sre_bot.sources.traces.backend import LoadedTraces, SampleSize, TraceHit, TraceHits, TraceSearch
from sre_bot.sources.traces.dependencies import LOOKBACK, sampled_calls, window_end
from sre_bot.sources.traces.parallel import found_by_all
from sre_bot.sources.traces.rows import TRACE_ID, described
from sre_bot.sources.traces.signal import spans_signal

_ITSELF = ("jaeger", "jaeger-query", "jaeger-all-in-one")
_MOST_ENTRIES = 3
_MOST_SURVEYED = 24
_TRACES_SURVEYED = 5
_NOT_FOUND = "trace not found"


def build(api: Api) -> Source:
    jaeger = _Jaeger(api)
    signals = [
        spans_signal(jaeger, api.context.services),
        DEPENDENCIES.provider(one_page(jaeger.dependencies)),
        SERVICES.provider(one_page(jaeger.services)),
    ]
    return api.source(signals=signals)


class _Jaeger:
    size = SampleSize(periods=6, usual=30, unusual=12)

    def __init__(self, api: Api) -> None:
        self._api = api
        self._site = api.settings["JAEGER_PUBLIC_URL"].rstrip("/")
        self._environment = api.settings.get("JAEGER_ENVIRONMENT")

    async def find(self, search: TraceSearch) -> TraceHits:
        """Jaeger searches one service at a time."""
        if len(search.services) == 1:
            return await self._find(search)
        names = search.services or await self._entry_services(search.end)
        limit = ceil(search.limit / max(len(names), 1))
        found = await found_by_all(
            self._find, [replace(search, services=(one,), limit=limit) for one in names]
        )
        return TraceHits(
            [hit for one in found for hit in one.hits],
            not search.services or any(one.more for one in found),
            next(filter(None, (one.cut for one in found)), None),
        )

    async def load(self, trace_ids: Sequence[str], scan: Scan, cached: bool = False) -> LoadedTraces:
        asked = {int(one, 16): one for one in trace_ids if TRACE_ID.fullmatch(one)}
        if not asked:
            return LoadedTraces()
        traces, cut = await self._read(Request("GET /api/traces", params={"traceID": list(asked.values())}))
        return LoadedTraces({asked[int(trace["traceID"], 16)]: self._rows(trace) for trace in traces}, cut)

    async def services(self, scan: Scan) -> Page:
        return Page([{"service": name} for name in await self._names()])

    async def dependencies(self, scan: Scan) -> Page:
        """With Elasticsearch or Cassandra the graph is empty unless a separate job works it out."""
        if calls := await self._graph(scan.now):
            common = {"environment": self._environment, "url": f"{self._site}/dependencies"}
            return Page([{"caller": caller, "callee": callee, **common} for caller, callee in calls])
        names = (await self._names())[:_MOST_SURVEYED]
        return await sampled_calls(self, scan, [(name,) for name in names], _TRACES_SURVEYED)

    async def _find(self, search: TraceSearch) -> TraceHits:
        (service,) = search.services
        params = {
            "service": service,
            "start": nanoseconds(search.start) // 1000,
            "end": nanoseconds(search.end) // 1000,
            "limit": search.limit,
            "tags": json.dumps({"error": "true"}) if search.failing else None,
            "minDuration": f"{ceil(search.slower_than_ms * 1000)}us" if search.slower_than_ms else None,
        }
        traces, cut = await self._read(Request("GET /api/traces", params=params, cached=search.cached))
        hits = [
            TraceHit(
                trace["traceID"],
                max((span["duration_ms"] for span in spans if span["service"] == service), default=0),
                spans,
            )
            for trace in traces
            if (spans := self._rows(trace))
        ]
        return TraceHits(hits, len(traces) >= search.limit, cut)

    async def _entry_services(self, time: datetime) -> Sequence[str]:
        """The busiest services that nothing calls. Their traces pass through the others."""
        calls = await self._graph(time)
        called = {callee for _, callee in calls}
        entries = list(dict.fromkeys(caller for caller, _ in calls if caller not in called))
        return (entries or await self._names())[:_MOST_ENTRIES]

    async def _graph(self, time: datetime) -> list[tuple[str, str]]:
        params = {"endTs": milliseconds(window_end(time)), "lookback": LOOKBACK // timedelta(milliseconds=1)}
        links, _ = await self._read(Request("GET /api/dependencies", params=params, cached=True))
        busiest = sorted(links, key=lambda link: -link.get("callCount", 0))
        return [(link["parent"], link["child"]) for link in busiest if link["parent"] != link["child"]]

    async def _names(self) -> list[str]:
        names, _ = await self._read(Request("GET /api/services", cached=True))
        return sorted(name for name in names if name not in _ITSELF)

    async def _read(self, request: Request) -> tuple[list[Any], str | None]:
        body = (await self._api.http.send(request)).json
        if not isinstance(body, dict) or "data" not in body:
            raise SourceError("Jaeger did not answer as its query service does; check JAEGER_URL")
        problems = [error.get("msg") for error in body.get("errors") or () if error.get("msg") != _NOT_FOUND]
        return body["data"] or [], f"partial answer: {reason(problems)}" if problems else None

    def _rows(self, trace: Any) -> list[Row]:
        resources = {name: _tags(process.get("tags")) for name, process in trace["processes"].items()}
        rows = []
        for span in trace["spans"] or ():
            tags = {**resources[span["processID"]], **_failure(span.get("logs")), **_tags(span.get("tags"))}
            failed = tags.pop("error", None) in (True, "true") or tags.get("otel.status_code") == "ERROR"
            # A link to another trace, as from a batch consumer, is not a parent.
            parents = [one for one in span.get("references") or () if one["traceID"] == span["traceID"]]
            parents.sort(key=lambda one: one["refType"] != "CHILD_OF")
            rows.append(
                {
                    "time": EPOCH + timedelta(microseconds=span["startTime"]),
                    "service": trace["processes"][span["processID"]]["serviceName"],
                    "trace_id": trace["traceID"],
                    "span_id": span["spanID"],
                    "parent_id": parents[0]["spanID"] if parents else None,
                    "operation": span["operationName"],
                    "duration_ms": span["duration"] / 1000,
                    "url": f"{self._site}/trace/{trace['traceID']}",
                    **described(tags, tags.get("span.kind"), failed, self._environment),
                }
            )
        return rows


def _tags(tags: Iterable[Any] | None) -> dict[str, Any]:
    return {tag["key"]: tag.get("value") for tag in tags or ()}


def _failure(logs: Iterable[Any] | None) -> dict[str, Any]:
    """The last exception among a span's events."""
    found: dict[str, Any] = {}
    for fields in (_tags(log.get("fields")) for log in logs or ()):
        if fields.get("event") == "error":
            found["error.message"] = fields.get("message") or fields.get("error.object")
        found |= {name: value for name, value in fields.items() if name.startswith("exception.")}
    return found
