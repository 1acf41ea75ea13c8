"""Reads a store's lines in order, without gaps or repeats, when it has no cursor but time."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Generic, TypeVar

from sre_bot.sources.scans import bounds
from sre_bot.sources.table import Order, Scan
from sre_bot.sources.times import EPOCH, iso, nanoseconds

Line = TypeVar("Line")


@dataclass(frozen=True)
class Slice:
    start: int
    end: int
    """In the store's time unit since the epoch. The end is exclusive."""
    limit: int
    forward: bool


@dataclass(frozen=True)
class LineBatch(Generic[Line]):
    lines: list[Line]
    cut: str | None
    last: bool = False


class SmallerPages(Exception):
    """The store refused a page's size, and `largest` now gives one that it allows."""


async def by_time(
    scan: Scan,
    read: Callable[[Slice], Awaitable[LineBatch[Line]]],
    ticks: Callable[[Line], int],
    tick_nanoseconds: int,
    largest: Callable[[], int],
) -> AsyncIterator[LineBatch[Line]]:
    """A full page may end partway through one tick, so that tick's lines are left for the next page."""
    first, last = bounds(scan)
    forward = scan.order == Order("time", descending=False)
    start, end = nanoseconds(first) // tick_nanoseconds, (nanoseconds(last) + 999) // tick_nanoseconds + 1
    wanted = scan.page_hint + 1 if scan.page_hint else largest()
    while start < end:
        limit = min(wanted, largest())
        try:
            found = await read(Slice(start, end, limit, forward))
        except SmallerPages:
            continue
        lines, cut = sorted(found.lines, key=ticks, reverse=not forward)[:limit], found.cut
        if len(lines) < limit:
            yield LineBatch(lines, cut, last=True)
            return
        edge = ticks(lines[-1])
        stuck = ticks(lines[0]) == edge and limit == largest()
        if stuck:
            time = EPOCH + timedelta(microseconds=edge * tick_nanoseconds // 1000)
            cut = f"only {limit:,} of the lines at {iso(time)} were read; narrow the query"
        start, end = (edge + stuck, end) if forward else (start, edge + 1 - stuck)
        if kept := [line for line in lines if stuck or ticks(line) != edge]:
            yield LineBatch(kept, cut, start >= end)
        wanted = largest()
