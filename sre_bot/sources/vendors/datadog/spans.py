"""`sre.spans` from Datadog APM, whose span search allows an organisation only 300 calls an hour."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote

from sre_bot.sources.http.failures import reason
from sre_bot.sources.json_paths import pick
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Row, Scan, Table
from sre_bot.sources.times import iso, timestamp
from sre_bot.sources.traces.backend import LoadedTraces, SampleSize, TraceHit, TraceHits, TraceSearch
from sre_bot.sources.traces.rows import TRACE_ID, described
from sre_bot.sources.traces.signal import spans_signal
from sre_bot.sources.vendors.datadog.search import search_query

_RETENTION = timedelta(days=15)
_LARGEST_PAGE = 1000
_CALLS_TO_LOAD = 3
_SPANS_A_TRACE = 5
"""About how many spans of one service a search must list to find one more trace."""
_LOWER_HALF = 2**64 - 1
_FACETS = {"service": "service", "environment": "env", "trace_id": "trace_id"}


def apm_signal(api: Api) -> Table:
    return spans_signal(_Apm(api), api.context.services)


class _Apm:
    size = SampleSize(periods=3, usual=12, unusual=8, listed=60)
    """Six searches and at most three calls to load what they found."""

    def __init__(self, api: Api) -> None:
        self._api = api

    async def find(self, search: TraceSearch) -> TraceHits:
        equals: dict[str, tuple[Any, ...]] = {"service": search.services, "environment": search.environments}
        equals["query"] = ("status:error",) if search.failing else ()
        size = min(search.limit * _SPANS_A_TRACE, _LARGEST_PAGE)
        spans, cursor, cut = await self._search(equals, search.start, search.end, size)
        longest: dict[str, float] = defaultdict(float)
        for span in spans:
            longest[span["trace_id"]] = max(longest[span["trace_id"]], span["duration_ms"])
        hits = [TraceHit(*pair) for pair in longest.items()]
        return TraceHits(hits[: search.limit], bool(cursor) or len(hits) > search.limit, cut)

    async def load(self, trace_ids: Sequence[str], scan: Scan, cached: bool = False) -> LoadedTraces:
        ids = [one for one in trace_ids if TRACE_ID.fullmatch(one)]
        size = max(-(-len(ids) // _CALLS_TO_LOAD), 20)
        parts = [ids[at : at + size] for at in range(0, len(ids), size)]
        loaded = await asyncio.gather(
            *(self._load(part, scan, _CALLS_TO_LOAD // len(parts)) for part in parts)
        )
        spans = {trace_id: rows for part in loaded for trace_id, rows in part.spans.items()}
        return LoadedTraces(spans, next(filter(None, (part.cut for part in loaded)), None))

    async def _load(self, ids: Sequence[str], scan: Scan, pages: int) -> LoadedTraces:
        end = scan.end or scan.now
        asked = {_number(one): one for one in ids}
        spans: dict[str, list[Row]] = defaultdict(list)
        cursor = None
        for _ in range(pages):
            rows, cursor, cut = await self._search(
                {"trace_id": tuple(ids)}, scan.start or end - _RETENTION, end, _LARGEST_PAGE, cursor
            )
            for row in rows:
                if trace_id := asked.get(_number(row["trace_id"])):
                    spans[trace_id].append(row)
            if cut or not cursor:
                return LoadedTraces(spans, cut)
        return LoadedTraces(spans, "some traces are too large to read in full within the span search's quota")

    async def _search(
        self,
        equals: Mapping[str, tuple[Any, ...]],
        start: datetime,
        end: datetime,
        size: int,
        cursor: str | None = None,
    ) -> tuple[list[Row], str | None, str | None]:
        """The spans, newest first, the cursor if there may be more, and what was left out."""
        attributes = {
            "filter": {"query": search_query(Scan(equals), _FACETS), "from": iso(start), "to": iso(end)},
            "sort": "-timestamp",
            "page": {"limit": size, **({"cursor": cursor} if cursor else {})},
        }
        request = {"data": {"type": "search_request", "attributes": attributes}}
        body = (await self._api.http.post("/api/v2/spans/events/search", request)).json
        problem = pick(
            "errors || meta.warnings || (meta.status == 'timeout' && 'the search timed out')", body
        )
        rows = [self._row(item["attributes"]) for item in pick("data", body) or ()]
        return rows, pick("meta.page.after", body), f"partial answer: {reason(problem)}" if problem else None

    def _row(self, span: Mapping[str, Any]) -> Row:
        attributes = dict(_flattened(span.get("custom") or {}))
        attributes |= dict(_flattened({"error": span.get("error") or {}}))
        attributes |= {name: span[name] for name in ("host", "env") if span.get(name)}
        start, end = timestamp(span["start_timestamp"]), timestamp(span.get("end_timestamp"))
        lasted = (end - start) / timedelta(milliseconds=1) if start and end else 0.0
        nanoseconds = attributes.pop("duration", None)
        # Tracers set a client span's service to the library or database, and put the caller in
        # `base_service`.
        service = (
            attributes.pop("base_service", None) or attributes.get("_dd.base_service") or span.get("service")
        )
        if service != span.get("service") and "db.system" in attributes:
            attributes.setdefault("peer.service", span.get("service"))
        failed = span.get("status") == "error" or "error.type" in attributes or "error.message" in attributes
        return {
            "time": start,
            "service": service,
            "trace_id": span["trace_id"],
            "span_id": span["span_id"],
            "parent_id": None if span.get("parent_id") == "0" else span.get("parent_id"),
            "operation": span.get("resource_name"),
            "duration_ms": lasted if nanoseconds is None else nanoseconds / 1e6,
            "url": f"{self._api.settings['DD_APP_URL']}/apm/trace/{quote(span['trace_id'], safe='')}",
            **described(attributes, attributes.get("span.kind"), failed, None),
        }


def _number(trace_id: str) -> int:
    """Datadog writes an id as 32 hexadecimal digits, or its lower half in decimal."""
    return int(trace_id, 10 if trace_id.isdecimal() and len(trace_id) < 32 else 16) & _LOWER_HALF


def _flattened(nest: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in nest.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value
