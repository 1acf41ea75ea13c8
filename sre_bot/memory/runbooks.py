"""Caches the team's Markdown runbooks, and rereads only those that have changed."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress

from sre_bot.config.runbooks import RunbookPlace
from sre_bot.config.settings import Settings
from sre_bot.domain.base import UserError
from sre_bot.memory.passages import Passage
from sre_bot.memory.places import PageSource, RunbookFolder, RunbookPage, RunbookRepository
from sre_bot.sql.layer import DataLayer
from sre_bot.text.figures import counted, listed

Urgent = Callable[[str], bool]
"""Whether somebody is waiting for the page at this path."""

_PAGES_AT_ONCE = 10
_RETRY_SECONDS = 60
_PATIENCE_SECONDS = 1

log = logging.getLogger(__name__)


class Runbooks:
    def __init__(self, settings: Settings, data: DataLayer) -> None:
        def source(place: RunbookPlace) -> PageSource:
            if place.repository:
                return RunbookRepository(place.repository, place.path, data)
            return RunbookFolder(settings.resolve(place.path), data.redactor)

        self._shelves = [_Shelf(place, source(place)) for place in settings.config.runbooks]

    async def passages(self, is_urgent: Urgent) -> list[Passage]:
        """The passages read so far, after a short wait for pages that are still being read."""
        self.refresh()
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await asyncio.gather(*(shelf.wait_for(is_urgent) for shelf in self._shelves))
        return [passage for shelf in self._shelves for passage in shelf.passages]

    @property
    def gaps(self) -> list[str]:
        return [f"runbooks in {shelf.place}: {gap}" for shelf in self._shelves if (gap := shelf.gap)]

    def refresh(self) -> None:
        """Starts reading the places that are due."""
        for shelf in self._shelves:
            shelf.refresh()

    async def close(self) -> None:
        await asyncio.gather(*(shelf.close() for shelf in self._shelves))


class _Shelf:
    """The cached pages of one runbook folder or repository."""

    def __init__(self, place: RunbookPlace, source: PageSource) -> None:
        self.place = place
        self._source = source
        self._pages: dict[str, RunbookPage] = {}
        self._versions: dict[str, object] = {}
        self._unread: list[str] | None = None
        """New and changed pages. None until the place has been listed."""
        self._failure = "not read yet"
        self._urgent: list[Urgent] = []
        self._progress = asyncio.Event()
        self._reading: asyncio.Task[None] | None = None
        self._began = self._due = -math.inf

    @property
    def passages(self) -> list[Passage]:
        return [passage for _, page in sorted(self._pages.items()) for passage in page.passages]

    @property
    def gap(self) -> str:
        problems = [f"{path} {page.problem}" for path, page in sorted(self._pages.items()) if page.problem]
        unseen = sum(path not in self._pages for path in self._unread or ())
        return self._failure or (f"{counted(unseen, 'page')} not read yet" if unseen else listed(problems, 3))

    def refresh(self) -> None:
        if self._due <= time.monotonic():
            self._began, self._due, self._unread = time.monotonic(), math.inf, None
            self._reading = asyncio.create_task(self._read())

    async def wait_for(self, is_urgent: Urgent) -> None:
        """Waits for every page if the read has only just begun, and otherwise for the urgent ones."""
        self._urgent.append(is_urgent)
        try:
            while self._due == math.inf and (
                time.monotonic() < self._began + _PATIENCE_SECONDS
                or self._unread is None
                or any(map(is_urgent, self._unread))
            ):
                self._progress.clear()
                await self._progress.wait()
        finally:
            self._urgent.remove(is_urgent)

    async def close(self) -> None:
        if self._reading:
            self._reading.cancel()
            await asyncio.gather(self._reading, return_exceptions=True)

    async def _read(self) -> None:
        fresh_seconds = _RETRY_SECONDS
        try:
            await self._read_changed()
            fresh_seconds = self._source.fresh_seconds
        except (OSError, UserError) as error:
            log.warning("runbooks could not be read", extra={"place": str(self.place), "error": str(error)})
            self._failure = str(error)
        finally:
            self._due = time.monotonic() + fresh_seconds
            self._progress.set()

    async def _read_changed(self) -> None:
        versions = await self._source.versions()
        self._pages = {path: page for path, page in self._pages.items() if path in versions}
        self._versions = {path: self._versions[path] for path in self._pages}
        self._unread = sorted(path for path in versions if versions[path] != self._versions.get(path))
        self._failure = ""
        while self._unread:
            self._progress.set()
            self._unread.sort(key=lambda path: not any(is_urgent(path) for is_urgent in self._urgent))
            paths = self._unread[:_PAGES_AT_ONCE]
            self._pages |= await self._source.read(paths)
            self._versions |= {path: versions[path] for path in paths}
            del self._unread[:_PAGES_AT_ONCE]
