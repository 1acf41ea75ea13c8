"""Shares scans that are in flight, and keeps finished ones briefly."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import pyarrow as pa
from cachetools import TLRUCache

from sre_bot.domain.base import utc_now
from sre_bot.domain.evidence import Outcome
from sre_bot.sources.table import Unseen

_MAX_BYTES = 32 * 2**20
_ENTRY_BYTES = 4096
_PRESENT_SECONDS = 5
_JUST_ENDED_SECONDS = 30
_PAST_SECONDS = 60
_SETTLES_IN = timedelta(minutes=10)
"""Vendors take a while to index, so a range that ended more recently than this can still change."""


@dataclass(eq=False)
class Fetched:
    """One scan's pages and status so far."""

    started: datetime
    end: datetime | None
    """The end of the scan's time range."""
    pages: list[pa.Table] = field(default_factory=list)
    cuts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unseen: list[Unseen] = field(default_factory=list)
    seen: list[str] = field(default_factory=list)
    failure: tuple[Outcome, str] | None = None
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    readers: int = 0
    stopped: bool = False
    """We stopped reading before the last page."""
    has_omissions: bool = False
    """The vendor left something out."""
    counted: bool = False

    @property
    def settled(self) -> bool:
        return self.end is not None and self.end < self.started - _SETTLES_IN

    @property
    def rows(self) -> int:
        return sum(map(len, self.pages))


def _size_in_bytes(fetched: Fetched) -> int:
    return _ENTRY_BYTES + sum(page.get_total_buffer_size() for page in fetched.pages)


def _expiry(key: Hashable, fetched: Fetched, now: float) -> float:
    if fetched.end is None or fetched.end > fetched.started:
        return now + _PRESENT_SECONDS
    return now + (_PAST_SECONDS if fetched.settled else _JUST_ENDED_SECONDS)


class ScanCache:
    """Only an identical request hits an entry, so a truncated scan never answers a wider one."""

    def __init__(self) -> None:
        self._finished: TLRUCache[Hashable, Fetched] = TLRUCache(
            _MAX_BYTES, _expiry, getsizeof=_size_in_bytes
        )
        self._running: dict[Hashable, Fetched] = {}
        self._tasks: dict[Fetched, asyncio.Task[None]] = {}

    @contextmanager
    def join(
        self,
        key: Hashable,
        fill: Callable[[Fetched], Awaitable[None]],
        end: datetime | None,
        not_before: datetime | None,
    ) -> Iterator[Fetched]:
        """Starts or shares a scan. It is cancelled if its last reader leaves the block before it ends."""
        fetched = self._running.get(key) or self._finished.get(key)
        if not fetched or (not_before and not fetched.settled and fetched.started < not_before):
            fetched = self._running[key] = Fetched(utc_now(), end)
            task = self._tasks[fetched] = asyncio.create_task(self._fill(key, fetched, fill))
            task.add_done_callback(lambda _: self._tasks.pop(fetched))
        fetched.readers += 1
        try:
            yield fetched
        finally:
            fetched.readers -= 1
            if not fetched.readers and not fetched.finished.is_set():
                self._forget(key, fetched)
                self._tasks[fetched].cancel()

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _fill(
        self, key: Hashable, fetched: Fetched, fill: Callable[[Fetched], Awaitable[None]]
    ) -> None:
        try:
            await fill(fetched)
        except asyncio.CancelledError:
            fetched.failure = Outcome.FAILED, "the read was cancelled"
            raise
        finally:
            fetched.finished.set()
            self._forget(key, fetched)
        if not fetched.failure and _size_in_bytes(fetched) <= _MAX_BYTES // 2:
            self._finished[key] = fetched

    def _forget(self, key: Hashable, fetched: Fetched) -> None:
        if self._running.get(key) is fetched:
            del self._running[key]
