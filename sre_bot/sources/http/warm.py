"""Keeps what seldom changes at hand, such as a list of repositories, so that a brief need not wait for it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from contextvars import Context
from functools import partial
from typing import Any, TypeVar

from cachetools import TTLCache

Value = TypeVar("Value")

_FRESH_SECONDS = 300
_USABLE_SECONDS = 6 * 3600
_MOST_ENTRIES = 2000


class Warm:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._kept: TTLCache[Hashable, tuple[float, Any]] = TTLCache(_MOST_ENTRIES, _USABLE_SECONDS, clock)
        self._loading: dict[Hashable, asyncio.Task[Any]] = {}

    async def get(self, key: Hashable, load: Callable[[], Awaitable[Value]]) -> Value:
        """An old value is given at once and renewed behind the caller's back, outside its budget of calls.

        A load goes on when its caller gives up, so that a slow listing is there for the next one.
        """
        value: Value
        if kept := self._kept.get(key):
            loaded, value = kept
            if self._clock() - loaded > _FRESH_SECONDS:
                self._start(key, load, Context())
        else:
            value = await self.load(key, load)
        return value

    async def load(self, key: Hashable, load: Callable[[], Awaitable[Value]]) -> Value:
        """Loads the value afresh, joining a load that is already under way."""
        value: Value = await asyncio.shield(self._start(key, load, None))
        return value

    def has(self, key: Hashable) -> bool:
        return key in self._kept

    async def close(self) -> None:
        tasks = list(self._loading.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _start(
        self, key: Hashable, load: Callable[[], Awaitable[Any]], context: Context | None
    ) -> asyncio.Task[Any]:
        async def keep() -> Any:
            value = await load()
            self._kept[key] = self._clock(), value
            return value

        if key not in self._loading:
            self._loading[key] = asyncio.create_task(keep(), context=context)
            self._loading[key].add_done_callback(partial(self._finished, key))
        return self._loading[key]

    def _finished(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        del self._loading[key]
        # A failed renewal has nobody to tell: the old value stays, and the next caller tries again.
        if not task.cancelled():
            task.exception()
