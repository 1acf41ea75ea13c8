"""Searches the indices that hold logs."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any

from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.failures import reason
from sre_bot.sources.log_paging import LineBatch, Slice, SmallerPages, by_time
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Denied, Rejected, Scan, SourceError
from sre_bot.sources.times import from_epoch
from sre_bot.sources.vendors.opensearch.layout import Layout, Query, fields_to_ask_for, none_of

_LARGEST_PAGE = 2000
"""A document with its Kubernetes metadata is some 2 kB."""
_LOWER_LIMIT = re.compile(r"must be less than or equal to: \[([1-9]\d*)\]")
_EVERY_INDEX = {"ignore_unavailable": True, "allow_no_indices": True}


@dataclass(frozen=True)
class Hit:
    milliseconds: int
    index: str
    document: dict[str, Any]

    @property
    def time(self) -> datetime:
        return from_epoch(self.milliseconds, "ms")


class LogIndices:
    def __init__(self, api: Api, prefix: str) -> None:
        self._api, self._prefix = api, prefix
        self._index = (api.settings.get(f"{prefix}_INDEX") or "").replace(" ", "")
        self._service_field = api.settings.get(f"{prefix}_SERVICE_FIELD")
        self._largest = _LARGEST_PAGE
        self.environment = api.settings.get(f"{prefix}_ENVIRONMENT")

    async def layout(self, cached: bool = True) -> Layout:
        fields = ",".join(fields_to_ask_for(self._service_field))
        request = self._request(
            "GET /{index}/_field_caps", {"fields": fields, "include_unmapped": True}, cached
        )
        layout = Layout.of(await self._send(request, "fields"), self._service_field, bool(self._index))
        if not layout.time_fields and cached:
            return await self.layout(cached=False)
        if not layout.time_fields:
            where = f"in {self._index}" if self._index else "that looks like logs"
            raise SourceError(
                f"{self._api.label} has no index {where} with a time and a message field; "
                f"{'check' if self._index else 'set'} {self._prefix}_INDEX"
            )
        if self._service_field and self._service_field not in layout.services:
            raise SourceError(
                f"no index has the field {self._service_field}; check {self._prefix}_SERVICE_FIELD"
            )
        return layout

    def hits(self, layout: Layout, filters: Sequence[Query], scan: Scan) -> AsyncIterator[LineBatch[Hit]]:
        async def read(part: Slice) -> LineBatch[Hit]:
            order = "asc" if part.forward else "desc"

            def body(time: str) -> Query:
                first = {time: {"order": order, "unmapped_type": "date", "numeric_type": "date"}}
                # Within a millisecond, the order of indexing is the order of a trace's lines.
                return {"size": part.limit, "sort": [first, {"_doc": order}], "track_total_hits": False}

            try:
                answers, cut = await self.search(layout, filters, part.start, part.end, body)
            except Rejected as error:
                self._mind_limit(str(error), part.limit)
                raise
            self._mind_limit(cut or "", part.limit)
            found = (hit for answer in answers for hit in answer["hits"]["hits"])
            return LineBatch(
                [Hit(hit["sort"][0], hit["_index"], hit.get("_source", {})) for hit in found], cut
            )

        return by_time(scan, read, attrgetter("milliseconds"), 10**6, lambda: self._largest)

    async def search(
        self, layout: Layout, filters: Sequence[Query], start: int, end: int, body: Callable[[str], Query]
    ) -> tuple[list[Any], str | None]:
        """Runs one search for each time field in use.

        Returns the responses, and a note of anything missing.
        """

        def request(time: str) -> Request:
            others = layout.not_timed_by(time)
            during = {"range": {time: {"gte": start, "lt": end, "format": "epoch_millis"}}}
            elsewhere = [none_of([{"terms": {"_index": others}}])] if others else []
            query = {"query": {"bool": {"filter": [during, *elsewhere, *filters]}}, "timeout": "20s"}
            return self._request("POST /{index}/_search", {}, body=query | body(time))

        times = sorted(set(layout.time_fields.values()))
        answers = await asyncio.gather(*(self._send(request(time), "hits") for time in times))
        lacks = (_lack(answer, layout, time) for answer, time in zip(answers, times, strict=True))
        return answers, next(filter(None, lacks), None)

    def _mind_limit(self, complaint: str, asked: int) -> None:
        if (allowed := _LOWER_LIMIT.search(complaint)) and int(allowed[1]) < asked:
            self._largest = int(allowed[1])
            raise SmallerPages

    def _request(
        self, operation: str, params: dict[str, Any], cached: bool = False, body: Query | None = None
    ) -> Request:
        return Request(operation, {"index": self._index or "*"}, params | _EVERY_INDEX, body, cached=cached)

    async def _send(self, request: Request, expected: str) -> Any:
        try:
            answer = (await self._api.http.send(request)).json
        except Denied as error:
            hint = "" if self._index else f", or set {self._prefix}_INDEX to the indices that it may"
            raise Denied(f"{error}{hint}" if "HTTP 403" in str(error) else str(error)) from None
        if not isinstance(answer, dict) or expected not in answer:
            raise SourceError(f"{self._api.label} did not answer the query ({reason(answer)}); check its URL")
        return answer


def _lack(answer: Any, layout: Layout, time: str) -> str | None:
    if answer.get("timed_out"):
        return "the search timed out; ask for less time"
    shards = answer.get("_shards", {})
    failures = shards.get("failures") or []
    if ours := [each for each in failures if each.get("index") not in layout.not_timed_by(time)]:
        return f"part of {ours[0].get('index')} could not be searched: {reason(ours[0].get('reason'))}"
    missing = shards.get("total", 0) - shards.get("successful", 0)
    return f"{missing} of {shards['total']} shards did not answer" if missing > 0 and not failures else None
