"""Checks and shows an answer's sections in a task of their own, so the model's stream never waits."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

Sections = Mapping[str, Any]


class SectionRelay:
    """Sections that arrive while earlier ones are being checked are shown together, next."""

    def __init__(self, show: Callable[[Sections], Awaitable[None]]) -> None:
        self._show = show
        self._waiting: Sections | None = None
        self._showing: asyncio.Task[None] | None = None

    async def __aenter__(self) -> None:
        return None

    async def __aexit__(self, *_: object) -> None:
        """A reply that broke off keeps the sections that it finished."""
        await self.shown()

    def offer(self, sections: Sections) -> None:
        self._waiting = sections
        if self._showing is None:
            self._showing = asyncio.create_task(self._catch_up())

    async def shown(self) -> None:
        showing, self._showing = self._showing, None
        if showing:
            await showing

    async def _catch_up(self) -> None:
        while sections := self._waiting:
            self._waiting = None
            await self._show(sections)
        self._showing = None
