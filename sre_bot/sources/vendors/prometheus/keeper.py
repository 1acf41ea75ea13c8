"""Keeps a server's catalog between queries."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING

from cachetools import LRUCache

from sre_bot.sources.table import SourceError
from sre_bot.sources.vendors.prometheus.client import Backend

if TYPE_CHECKING:
    from sre_bot.sources.vendors.prometheus.catalog import MetricCatalog

_SHORTEST_LIFE, _LONGEST_LIFE = 15, 600
_IDLE_FACTOR = 40
"""A catalog lasts this many times as long as it took to learn, so a large server is asked less often."""
_PATIENCE = 1.5
_SAME_TIME = timedelta(minutes=15)
_STILL_USEFUL = timedelta(hours=6)


@dataclass(frozen=True)
class _Learnt:
    catalog: "MetricCatalog"
    about: datetime
    life: timedelta


class CatalogKeeper:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._kept: LRUCache[int | None, _Learnt] = LRUCache(5)

    async def present(self, now: datetime) -> "MetricCatalog":
        """The current catalog.

        An incident may bring new series, so a stale one is used only if a refresh is slow.
        """
        kept = self._kept.get(None)
        if kept is None or not -_SAME_TIME < now - kept.about < _STILL_USEFUL:
            return await self._learn(None, now)
        if now - kept.about > kept.life:
            with suppress(TimeoutError, SourceError):
                return await asyncio.wait_for(self._learn(None, now), _PATIENCE)
        return kept.catalog

    async def past(self, then: datetime) -> "MetricCatalog":
        slot = int(then.timestamp() // _SAME_TIME.total_seconds())
        return kept.catalog if (kept := self._kept.get(slot)) else await self._learn(slot, then)

    async def _learn(self, slot: int | None, about: datetime) -> "MetricCatalog":
        """Learning continues if the query is cancelled, so that the next one finds it done."""
        return await self.backend.http.warm.load((self, slot), partial(self._keep, slot, about))

    async def _keep(self, slot: int | None, about: datetime) -> "MetricCatalog":
        from sre_bot.sources.vendors.prometheus.learning import learn

        began = time.monotonic()
        catalog = await learn(self.backend, about)
        seconds = min(max((time.monotonic() - began) * _IDLE_FACTOR, _SHORTEST_LIFE), _LONGEST_LIFE)
        self._kept[slot] = _Learnt(catalog, about, timedelta(seconds=seconds))
        return catalog
