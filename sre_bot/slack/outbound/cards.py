"""Redraws the status cards that the store says are out of date, whichever replica changed them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sre_bot.store.cards import Cards, StaleCard

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0


class CardRefresher:
    def __init__(self, cards: Cards, redraw: Callable[[str], Awaitable[bool]]) -> None:
        """`redraw` takes the id of the card's run, and says whether this replica could draw it."""
        self._cards = cards
        self._redraw = redraw
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def keep_fresh(self) -> None:
        while True:
            self._woken.clear()
            try:
                if await self._cards.any_due():
                    await asyncio.gather(*map(self._draw, await self._cards.take_stale()))
            except Exception as error:
                logger.warning("cannot bring the status cards up to date yet: %r", error)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._woken.wait()

    async def _draw(self, card: StaleCard) -> None:
        await self._cards.give_back(card, await self._redraw(card.run_id))
