"""Reads one scan's pages until they end, satisfy the LIMIT or reach a cap."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.config.limits import SqlLimits
from sre_bot.domain.evidence import Outcome
from sre_bot.domain.services import ServiceMap
from sre_bot.redact import Redactor
from sre_bot.sources.table import Page, Row, SourceError
from sre_bot.sql.errors import QueryError
from sre_bot.sql.execute.cache import Fetched
from sre_bot.sql.execute.rows import assemble, counted_rows, prepare
from sre_bot.sql.execute.scans import ScanRequest
from sre_bot.sql.plan.model import Limit

log = logging.getLogger(__name__)

_ROWS_ON_THE_LOOP = 2000
"""A page of up to this many rows is prepared on the event loop: a thread would contend for the GIL."""

RunLimit = Callable[[Limit, dict[str, pa.Table]], Awaitable[pa.Table | None]]
"""Runs a limit's probe over some rows, or gives None if it cannot yet."""


@dataclass(frozen=True)
class PageReader:
    redactor: Redactor
    services: ServiceMap
    limits: SqlLimits
    run: RunLimit

    async def read(self, request: ScanRequest, into: Fetched) -> None:
        """Fills `into` as it goes, so that a deadline finds the rows read so far."""
        try:
            counter = request.provider.table.counter
            if request.count and counter and (page := await counter.fetch(request.count)) is not None:
                into.counted = True
                await self._keep(request, page, counted_rows(request, page.rows), into)
            else:
                await self._read_pages(request, into)
        except SourceError as error:
            into.failure = error.outcome, str(error)
        except Exception as error:
            reason = self.redactor.text(f"{type(error).__name__}: {error}")
            log.warning(
                "%s failed in %s: %s", request.read.relation.name, request.provider.source.name, reason
            )
            into.failure = Outcome.FAILED, reason

    async def _read_pages(self, request: ScanRequest, into: Fetched) -> None:
        top = _TopRows(request, self.run) if request.limit else None
        pages = request.provider.table.fetch(request.scan)
        api_rows, room = 0, self.limits.memory_mb * 2**20 // 4
        try:
            async for page in pages:
                table = await self._keep(request, page, page.rows, into)
                api_rows += 0 if isinstance(page.rows, pa.Table) else len(page.rows)
                size = table.nbytes
                if size > room:
                    into.pages[-1] = table.slice(0, len(table) * room // size)
                elif page.last or (top and await top.has_enough(into.pages)):
                    into.stopped = not page.last
                    return
                elif api_rows <= self.limits.rows and not _out_of_pages(request, len(into.pages)):
                    room -= size
                    await asyncio.sleep(0)
                    continue
                into.stopped = True
                into.cuts.append(f"stopped after {into.rows:,} rows; {narrowing_advice(request)}")
                return
        finally:
            if isinstance(pages, AsyncGenerator):
                await pages.aclose()

    async def _keep(
        self, request: ScanRequest, page: Page, rows: Sequence[Row] | pa.Table, into: Fetched
    ) -> pa.Table:
        if len(rows) <= _ROWS_ON_THE_LOOP:
            prepared = prepare(request, rows, self.redactor, self.services)
        else:
            prepared = await asyncio.to_thread(prepare, request, rows, self.redactor, self.services)
        into.pages.append(prepared.table)
        into.cuts += [f"{name} holds secret numbers, which are given as null" for name in prepared.withheld]
        into.has_omissions |= bool(page.cut)
        into.cuts += [page.cut] if page.cut else []
        into.notes += [page.note] if page.note else []
        into.unseen += page.unseen
        into.seen += page.seen
        return prepared.table


def _out_of_pages(request: ScanRequest, pages: int) -> bool:
    most = request.scan.caller.max_pages
    return most is not None and request.scan.order is not None and pages >= most


def narrowing_advice(request: ScanRequest) -> str:
    table = request.provider.table
    ways = [f"shorten the range of {table.time.column}"] if table.time else []
    if unset := [key.column for key in table.keys if key.column not in request.scan.equals]:
        ways.append(f"filter on {', '.join(unset[:5])} with = or IN")
    if table.counter:
        ways.append(f"use count(*) by {', '.join(sorted(table.counter.groups))}")
    return ", or ".join(ways) or "ask for less"


class _TopRows:
    """Knows when the pages so far hold every row that a LIMIT could return."""

    def __init__(self, request: ScanRequest, run: RunLimit) -> None:
        self._request, self._run = request, run
        self._checked = 0
        self._passing: list[pa.Array] = []
        self._trusted = True

    async def has_enough(self, pages: list[pa.Table]) -> bool:
        read, limit, order = self._request.read, self._request.limit, self._request.scan.order
        assert limit
        if not self._trusted or sum(map(len, pages)) < limit.rows:
            return False
        try:
            passed = await self._run(limit, {read.name: assemble(read, pages[self._checked :])})
        except QueryError:
            self._trusted, passed = False, None
        if passed is None:
            return False
        self._checked = len(pages)
        # Nulls sort last, wherever the vendor puts them.
        self._passing += (passed[0].drop_null() if order else passed[0]).chunks
        if sum(map(len, self._passing)) < limit.rows:
            return False
        if not order or not limit.rows:
            return True
        arrived = pa.concat_tables(pages)[order.column].drop_null()
        beyond = pc.less if order.descending else pc.greater
        self._trusted = not pc.any(beyond(arrived[:-1], arrived[1:])).as_py()
        ranked = pa.chunked_array(self._passing).sort("descending" if order.descending else "ascending")
        return self._trusted and (not limit.ties or beyond(arrived[-1], ranked[limit.rows - 1]).as_py())
