"""Lets a storm's briefs onto the event loop no faster than they get done, and people's runs before them."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

_GLANCE_SECONDS = 0.015
_BUSY_SHARE = 0.7
_LONGEST_WAIT = 1.0
_ALWAYS_ROOM_FOR = 4
"""Fewer briefs would leave the loop idle whenever each waits for a vendor or the database."""


class Pacer:
    """Work that is let in all at once ends no sooner, and everything else queues behind it:
    acknowledgements, first replies and people's questions. Work that waits on a vendor holds nobody up.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._briefs = 0
        self._people = 0

    @contextmanager
    def person_waiting(self) -> Iterator[None]:
        self._people += 1
        try:
            yield
        finally:
            self._people -= 1

    @asynccontextmanager
    async def room_for_brief(self) -> AsyncIterator[None]:
        async with self._turn:
            deadline = time.monotonic() + _LONGEST_WAIT
            while self._is_full() and time.monotonic() < deadline and await _is_busy():
                pass
            self._briefs += 1
        try:
            yield
        finally:
            self._briefs -= 1

    def _is_full(self) -> bool:
        return self._briefs >= (1 if self._people else _ALWAYS_ROOM_FOR)


async def _is_busy() -> bool:
    """On a shared or throttled CPU a busy process uses little of it, but its timers fire late."""
    began, used = time.monotonic(), time.process_time()
    await asyncio.sleep(_GLANCE_SECONDS)
    is_late = time.monotonic() - began > 2 * _GLANCE_SECONDS
    return is_late or time.process_time() - used >= _BUSY_SHARE * _GLANCE_SECONDS
