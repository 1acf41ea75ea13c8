"""What Python tables have in common."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from sre_bot.sources.table import Fetch, Page, Row, Scan, SourceError

_SECOND = timedelta(seconds=1)


def one_page(read: Callable[[Scan], Awaitable[Page]]) -> Fetch:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        yield replace(await read(scan), last=True)

    return fetch


def merged(pages: Sequence[Page]) -> Page:
    return Page(
        [row for page in pages for row in page.rows],
        cut="; ".join(dict.fromkeys(page.cut for page in pages if page.cut)) or None,
        note="; ".join(dict.fromkeys(page.note for page in pages if page.note)) or None,
        last=True,
        unseen=[each for page in pages for each in page.unseen],
        seen=[name for page in pages for name in page.seen],
    )


async def collect(pages: AsyncIterator[Page]) -> Page:
    return merged([page async for page in pages])


async def together(parts: Iterable[Coroutine[Any, Any, Page]]) -> Page:
    """Runs the parts at once. One that fails makes the result incomplete; if all do, it is an error."""
    results = await asyncio.gather(*map(_attempt, parts))
    errors = [result for result in results if isinstance(result, SourceError)]
    if errors and len(errors) == len(results):
        raise errors[0]
    return merged([Page([], cut=str(each)) if isinstance(each, SourceError) else each for each in results])


async def extras(parts: Iterable[Coroutine[Any, Any, Page]]) -> Page:
    """Like `together`, but for optional reads: even if all fail, the result is only incomplete."""
    try:
        return await together(parts)
    except SourceError as error:
        return Page([], cut=str(error))


async def _attempt(part: Coroutine[Any, Any, Page]) -> Page | SourceError:
    try:
        return await part
    except SourceError as error:
        return error


def matches(row: Row, scan: Scan, *columns: str) -> bool:
    return all(row.get(column) in scan.equals[column] for column in columns if column in scan.equals)


def in_range(time: datetime, scan: Scan) -> bool:
    return (scan.start is None or scan.start <= time) and (scan.end is None or time <= scan.end)


def bounds(scan: Scan) -> tuple[datetime, datetime]:
    """The scan's start and end. Only for a table with a default window, whose scans have both."""
    assert scan.start and scan.end
    return scan.start, scan.end


def widened(scan: Scan) -> dict[str, Any]:
    """Whole seconds just outside the range, since vendors round and may leave a bound out."""
    return {
        "start": scan.start and scan.start.replace(microsecond=0) - _SECOND,
        "end": scan.end and scan.end.replace(microsecond=0) + _SECOND,
    }
