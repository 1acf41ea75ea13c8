"""Checks that an API really takes as many values of a key at once as its manifest says.

An API that does not may answer for only some of them, which looks just like a smaller result.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable
from dataclasses import replace
from typing import Any

from sre_bot.sources.scans import collect, merged
from sre_bot.sources.table import Fetch, Order, Page, Row, Scan

_PAGES_TO_TELL = 3


class BatchGuard:
    def __init__(self, fetch: Fetch, key: str) -> None:
        self._fetch, self.key = fetch, key
        self.proven = 1
        """The most values that one answer has had rows for. A batch no larger is trusted."""
        self.drops_values = False

    async def fetch(self, scan: Scan) -> AsyncIterator[Page]:
        values = scan.equals.get(self.key, ())
        pages = self._fetch(scan)
        held: list[Page] = []
        found: set[str] = set()
        if len(values) > self.proven:
            async for page in pages:
                held.append(page)
                found |= self._found(values, page)
                self.proven = max(self.proven, len(found))
                if len(values) <= self.proven or len(held) == _PAGES_TO_TELL:
                    break
        if len(values) > self.proven:
            missing, size = tuple(value for value in values if _folded(value) not in found), self.proven
            rest = await asyncio.gather(
                *(self._only(scan, missing[at : at + size]) for at in range(0, len(missing), size))
            )
            if any(page.rows or page.cut for page in rest):
                if held and held[-1].last:
                    self.drops_values |= any(page.rows for page in rest)
                elif found:
                    held.append(await collect(pages))
                yield _in_order(merged([*(self._with(page, found) for page in held), *rest]), scan.order)
                return
        for page in held:
            yield page
        async for page in pages:
            yield page

    async def _only(self, scan: Scan, values: tuple[Any, ...]) -> Page:
        page = await collect(self._fetch(replace(scan, equals={**scan.equals, self.key: values})))
        return self._with(page, set(map(_folded, values)))

    def _with(self, page: Page, values: set[str]) -> Page:
        rows: list[Row] = [row for row in page.rows if _folded(row.get(self.key)) in values]
        return replace(page, rows=rows)

    def _found(self, values: Iterable[Any], page: Page) -> set[str]:
        return {_folded(row.get(self.key)) for row in page.rows} & set(map(_folded, values))


def _in_order(page: Page, order: Order | None) -> Page:
    if not order:
        return page
    rows = [row for row in page.rows if row[order.column] is not None]
    rows.sort(key=lambda row: row[order.column], reverse=order.descending)
    return replace(page, rows=rows + [row for row in page.rows if row[order.column] is None])


def _folded(value: Any) -> str:
    return str(value).lower()
