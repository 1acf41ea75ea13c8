"""The view of one run: it keeps the run's messages in step with its latest state."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tenacity import AsyncRetrying, retry_if_exception_type, wait_random_exponential

from sre_bot.domain.events import Briefed, Event, Finished, Glimpsed, RunState
from sre_bot.domain.run import Place, Run
from sre_bot.slack.client.api import ProgressSkipped, Refused, SlackUnavailable
from sre_bot.slack.client.background import BackgroundTasks
from sre_bot.slack.client.directory import Directory
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.slack.outbound.posts import Posts
from sre_bot.slack.outbound.stream import Stream
from sre_bot.slack.render.blocks import Message
from sre_bot.slack.render.layout import Extras, lay_out, single_message

logger = logging.getLogger(__name__)

PROGRESS_SECONDS = 0.7
_THREADS_AT_FULL_PACE = 4


@dataclass(frozen=True)
class Hooks:
    extras: Callable[[Run, Place, RunState], Awaitable[Extras]]
    drawn: Callable[[Run, Place, RunState], Awaitable[None]]
    """Called once a new brief, a draft or the run's end is on show."""


class ThreadWriter:
    """Always sends the first reply, first suspect, brief and answer. Progress between them may be skipped."""

    def __init__(
        self,
        run: Run,
        place: Place,
        posts: Posts,
        directory: Directory,
        background: BackgroundTasks,
        hooks: Hooks,
    ) -> None:
        self._run = run
        self._place = place
        self._posts = posts
        self._directory = directory
        self._background = background
        self._hooks = hooks
        self._priority = Priority.PERSON if place.user else Priority.ALERT
        self._state = self._before_end = RunState()
        self._stale = False
        self._urgent = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._may_stream = run.kind == "question" and place.user is not None
        self._stream: Stream | None = None
        self._last_reported = RunState()
        self._laid_out: tuple[RunState, Extras, list[Message]] | None = None
        self._is_live = False
        self._is_settling = False
        self._refusal: Refused | None = None
        """Set if Slack refused to show the latest state."""

    @property
    def is_going(self) -> bool:
        return not self._state.finished

    async def show(self, event: Event, state: RunState) -> None:
        urgent = not self._is_live or isinstance(event, Glimpsed | Briefed | Finished)
        self._before_end = self._before_end if state.finished else state
        self._state, self._is_live = state, True
        task = self._schedule(urgent)
        if isinstance(event, Finished):
            await task
            if self._refusal:
                raise self._refusal

    async def settle(self) -> None:
        """Returns once the latest state is on show, and nothing more will be sent."""
        self._is_settling = True
        if self._task and not self._task.done():
            self._urgent.set()
            await self._task

    def redraw(self, stored: RunState) -> asyncio.Task[None]:
        """Edits the messages that are there, after something has happened to the incident."""
        if not self._is_live:
            self._state = stored
        return self._schedule(urgent=True)

    def _schedule(self, urgent: bool) -> asyncio.Task[None]:
        self._stale = True
        if urgent:
            self._urgent.set()
        if self._task is None or self._task.done():
            self._task = self._background.start(self._keep_up())
        return self._task

    @property
    def _pause(self) -> float:
        """Seconds between progress edits. Longer in a storm, so that they do not delay the answers."""
        crowding = (
            1 if self._priority is Priority.PERSON else max(1, len(self._background) / _THREADS_AT_FULL_PACE)
        )
        return PROGRESS_SECONDS * crowding

    async def _keep_up(self) -> None:
        while self._stale:
            priority = self._priority if self._urgent.is_set() or self._is_settling else Priority.PROGRESS
            self._stale, self._refusal, pause = False, None, self._pause
            self._urgent.clear()
            try:
                await self._through_outages(priority)
            except (ProgressSkipped, SlackUnavailable):
                self._stale, pause = True, 4 * pause
            except Refused as refusal:
                self._refusal = refusal
                logger.error(
                    "Slack refused run %s in %s: %s", self._run.id, self._place.channel, refusal.error
                )
            if not self._state.finished and not self._is_settling:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._urgent.wait(), pause)

    async def _through_outages(self, priority: Priority) -> None:
        transient = () if priority is Priority.PROGRESS else SlackUnavailable
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(transient), wait=wait_random_exponential(0.5, 30)
        )
        async for attempt in retrying:
            with attempt:
                try:
                    await self._draw(priority)
                except SlackUnavailable as error:
                    logger.warning("cannot reach Slack (%s); run %s will try again", error, self._run.id)
                    self._posts.forget_what_is_shown()
                    # Switch to edits: a stream's chunk that is sent again could appear twice.
                    self._stream = None
                    raise

    async def _draw(self, priority: Priority) -> None:
        await self._posts.load(self._priority)
        info = await self._directory.channel_info(self._place.channel)
        if refusal := info.refusal(self._directory.access):
            if self._is_live:
                await self._posts.put(0, partial(single_message, self._run.id, refusal), self._priority)
                await self._posts.keep_only(1, self._priority)
            return
        state, reported = self._state, self._last_reported
        if not await self._streamed(priority):
            await self._put_all(await self._hooks.extras(self._run, self._place, self._state), priority)
        is_news = state.finished or state.brief is not reported.brief or state.answer is not reported.answer
        if self._is_live and is_news:
            await self._hooks.drawn(self._run, self._place, state)
            self._last_reported = state

    async def _streamed(self, priority: Priority) -> bool:
        if self._may_stream and 0 not in self._posts and not self._state.finished:
            self._may_stream = False
            self._stream = await self._posts.start_stream(self._state)
        if self._stream is None:
            return False
        if not self._state.finished and await self._stream.extend(self._state, priority):
            return True
        stream, self._stream = self._stream, None
        await stream.stop(self._state)
        return False

    async def _put_all(self, extras: Extras, priority: Priority) -> None:
        if not (messages := self._messages(extras)):
            await self._posts.keep_only(0, self._priority)
            return

        def first() -> Message:
            return (self._messages(extras) or messages)[0]

        # A new first message is posted before the others. An existing one is edited after them.
        if is_new := 0 not in self._posts:
            await self._posts.put(0, first, priority, self._is_live)
        messages = self._messages(extras) or messages
        for part in range(1, len(messages)):
            await self._posts.put(part, partial(messages.__getitem__, part), priority, self._is_live)
        await self._posts.keep_only(len(messages), self._priority)
        # A first message that was only just posted is updated in the next pass.
        if not is_new:
            await self._posts.put(0, first, priority, self._is_live)

    def _messages(self, extras: Extras) -> list[Message]:
        # If the run finished after `extras` was read, draw the state before that until the next pass.
        state = self._state if extras.is_final or not self._state.finished else self._before_end
        if self._laid_out is None or self._laid_out[0] is not state or self._laid_out[1] is not extras:
            self._laid_out = (state, extras, lay_out(self._run, state, extras))
        return self._laid_out[2]
