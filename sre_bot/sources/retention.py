"""Says when a range of time begins before the oldest line that a log store still has."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from sre_bot.sources.scans import bounds
from sre_bot.sources.table import Count, Counter, Fetch, Order, Page, Scan, SourceError, Table

_SHORTEST_RETENTION = timedelta(days=1)
_QUIET = timedelta(hours=1)
"""A gap this short is taken for silence rather than expiry."""


def minding_retention(table: Table, every_line: Fetch | None = None) -> Table:
    """Marks results that reach past retention. `every_line` reads the whole store, if the table cannot."""
    probe = every_line or table.fetch

    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        oldest, ascending = None, scan.order == Order("time", descending=False)
        async for page in table.fetch(scan):
            is_first = oldest is None
            oldest = min(filter(None, (oldest, *(row["time"] for row in page.rows))), default=None)
            reaches_start = page.last or (ascending and is_first)
            yield await _marked(page, probe, scan, oldest) if reaches_start else page

    async def count(counter: Counter, request: Count) -> Page | None:
        page = await counter.fetch(request)
        return page and await _marked(page, probe, request.scan, None)

    counter = table.counter and replace(table.counter, fetch=partial(count, table.counter))
    return replace(table, fetch=fetch, counter=counter)


async def _marked(page: Page, probe: Fetch, scan: Scan, oldest: datetime | None) -> Page:
    start, end = bounds(scan)
    soon = start + _QUIET
    if start > scan.now - _SHORTEST_RETENTION - _QUIET or (oldest and oldest <= soon):
        return page
    # A short range may be empty because nothing happened, so the search goes on for a day.
    until = max(end, start + _SHORTEST_RETENTION)
    try:
        first = await _first_line(probe, Scan({}, start, until, Order("time", False), 1, caller=scan.caller))
    except SourceError:
        return replace(page, note=page.note or "whether the store keeps lines that old could not be checked")
    if first and first <= soon:
        return page
    lack = f"no lines from {start:%Y-%m-%dT%H:%M}Z to {first or until:%Y-%m-%dT%H:%M}Z"
    cut = f"it has {lack}, for any service; that is likely past its retention"
    return replace(page, cut="; ".join(filter(None, (page.cut, cut))))


async def _first_line(probe: Fetch, scan: Scan) -> datetime | None:
    async for page in probe(scan):
        if page.rows:
            first: datetime = min(row["time"] for row in page.rows)
            return first
    return None
