"""Puts the chart of an incident or a watch in its thread, once, when nothing more pressing is going on."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from sre_bot.domain.brief import Brief
from sre_bot.domain.run import Place
from sre_bot.reports.chart import render_chart
from sre_bot.slack.client.api import SlackApi, SlackError
from sre_bot.slack.client.background import BackgroundTasks
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.slack.render.blocks import inert
from sre_bot.store.store import Store
from sre_bot.text.safe import shorten

logger = logging.getLogger(__name__)

_MAX_WAITING = 100
_STORM_THRESHOLD = 3
_LONGEST_WAIT_SECONDS = 120


class Charts:
    def __init__(self, api: SlackApi, store: Store, runs_going: Callable[[], int]) -> None:
        self._waiting = BackgroundTasks()
        self._keys: set[str] = set()
        self._api = api
        self._store = store
        self._runs_going = runs_going
        self._drawing = asyncio.Lock()
        # The loop's default threads are DBOS's, and are gone before we are closed.
        self._thread = ThreadPoolExecutor(1, "chart")

    def add(self, key: str, place: Place, brief: Brief) -> None:
        """Queues the brief's chart, unless one was already posted under `key`."""
        if brief.curves and key not in self._keys and len(self._keys) < _MAX_WAITING:
            self._keys.add(key)
            posting = self._waiting.start(self._post(f"slack:chart:{key}", place, brief))
            posting.add_done_callback(lambda _: self._keys.discard(key))

    async def close(self) -> None:
        await self._waiting.cancel()
        self._thread.shutdown(wait=False)

    def _would_slow_answers(self) -> bool:
        """Drawing holds the GIL, so in a storm the charts wait until the last answer is out."""
        going = self._runs_going()
        return going > 0 and max(going, len(self._keys)) > _STORM_THRESHOLD

    async def _post(self, mark: str, place: Place, brief: Brief) -> None:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + _LONGEST_WAIT_SECONDS
        async with self._drawing:
            while self._would_slow_answers() and loop.time() < deadline:  # noqa: ASYNC110
                await asyncio.sleep(1)
            if await self._store.mark(mark):
                return
            if (image := await loop.run_in_executor(self._thread, render_chart, brief)) is None:
                return
            # Mark it first: an upload has no metadata to find it by, and a lost chart beats a duplicate.
            await self._store.save_mark(mark, "posted")
        title = inert(shorten(brief.title, 100))
        try:
            await self._api.send(
                "files",
                Priority.BACKGROUND,
                lambda: self._api.client.files_upload_v2(
                    channel=place.channel,
                    thread_ts=place.thread_ts,
                    content=image,
                    filename="chart.png",
                    title=title,
                    alt_txt=f"Metrics and changes around the time of: {title}",
                ),
            )
        except SlackError as error:
            logger.warning("the chart was not posted: %s", error)
