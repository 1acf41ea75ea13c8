"""Finds what was posted in the alert channels while the bot was down or its socket missed events."""

import asyncio
import logging
from collections.abc import Collection
from datetime import timedelta

from sre_bot.domain.base import Clock
from sre_bot.slack.client.api import SlackApi, SlackError
from sre_bot.slack.client.directory import Identity
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.slack.inbound.messages import MessageListener
from sre_bot.sources.slack_text import Json
from sre_bot.store.store import Store

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 60.0


class CatchUp:
    """Reads the whole window each time, as a recovery can be an edit of an older post or a reply to it."""

    def __init__(
        self,
        api: SlackApi,
        listener: MessageListener,
        identity: Identity,
        store: Store,
        window: timedelta,
        clock: Clock,
    ) -> None:
        self._api = api
        self._listener = listener
        self._identity = identity
        self._store = store
        self._window = window
        self._clock = clock
        self._first_start: dict[str, float] = {}
        self._taken: dict[str, set[str]] = {}

    async def watch(self, channels: Collection[str]) -> None:
        """Records when each channel was first watched. Posts from before then are never read."""
        for channel in channels:
            key = f"slack:watched:{channel}"
            if (since := await self._store.mark(key)) is None:
                await self._store.save_mark(key, since := str(self._clock().timestamp()))
            self._first_start[channel] = float(since)

    async def repeat(self) -> None:
        while True:
            for channel in self._first_start:
                try:
                    await self._read(channel)
                except SlackError as error:
                    logger.warning("cannot catch up on %s: %s", channel, error)
            await asyncio.sleep(INTERVAL_SECONDS)

    async def _read(self, channel: str) -> None:
        oldest = max(self._first_start[channel], (self._clock() - self._window).timestamp())
        messages = await self._api.history(channel, oldest, Priority.BACKGROUND)
        known = self._taken.get(channel, set())
        taken = self._taken[channel] = known & set(map(_version, messages))
        for message in messages:
            if _version(message) not in taken and await self._take_thread(channel, message):
                taken.add(_version(message))

    async def _take_thread(self, channel: str, parent: Json) -> bool:
        others_replied = self._identity.others_replied_to(parent)
        try:
            thread = (
                await self._api.thread(channel, parent["ts"], Priority.BACKGROUND)
                if others_replied
                else [parent]
            )
            for message in thread:
                await self._listener.take(_as_event(channel, message))
        except Exception:
            logger.exception("cannot take up the message %s in %s", parent["ts"], channel)
            return False
        return True


def _version(message: Json) -> str:
    return f"{message['ts']} {message.get('edited', {}).get('ts')} {message.get('latest_reply')}"


def _as_event(channel: str, message: Json) -> Json:
    if message.get("bot_id") and (edited := message.get("edited")):
        message = {"subtype": "message_changed", "ts": edited["ts"], "message": message}
    return {**message, "type": "message", "channel": channel}
