"""Orders the calls that share one of Slack's rate limits."""

import asyncio
import heapq
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum

_CALLS_AT_ONCE = 16
_SERIAL_SECONDS = 60.0


class Priority(IntEnum):
    PERSON = 0
    ALERT = 1
    BACKGROUND = 2
    PROGRESS = 3
    """Never waits: it is sent only if there is room."""


class RateLimitQueue:
    """Runs calls in parallel until Slack rate-limits one, then for a minute one at a time, by priority."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._active = 0
        self._pauses = 0
        self._serial_until = 0.0

    @property
    def has_room(self) -> bool:
        return not self._waiting and self._is_open

    @asynccontextmanager
    async def turn(self, priority: Priority, number: int) -> AsyncIterator[None]:
        """Waits for a call's turn. Within a priority, the lowest `number` goes first."""
        called = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority, number, called))
        self._advance()
        try:
            await called
            yield
        finally:
            if not called.cancelled():
                self._active -= 1
                self._advance()

    def pause(self, seconds: float) -> None:
        self._pauses += 1
        self._serial_until = time.monotonic() + seconds + _SERIAL_SECONDS
        asyncio.get_running_loop().call_later(seconds, self._resume)

    @property
    def _is_open(self) -> bool:
        width = 1 if time.monotonic() < self._serial_until else _CALLS_AT_ONCE
        return not self._pauses and self._active < width

    def _resume(self) -> None:
        self._pauses -= 1
        self._advance()

    def _advance(self) -> None:
        while self._waiting and self._is_open:
            *_, called = heapq.heappop(self._waiting)
            if not called.cancelled():
                self._active += 1
                called.set_result(None)
