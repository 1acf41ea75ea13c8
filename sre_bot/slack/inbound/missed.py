"""Finds the DMs and mentions that were sent while the bot was away. Slack resends them for minutes only."""

import asyncio
import logging
from datetime import timedelta

from aiolimiter import AsyncLimiter

from sre_bot.domain.base import Clock
from sre_bot.slack.client.api import Refused, SlackApi
from sre_bot.slack.client.channels import joined
from sre_bot.slack.client.connection import SocketConnection
from sre_bot.slack.client.directory import Identity
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.slack.inbound.messages import MessageListener
from sre_bot.sources.slack_text import CHANNEL_TYPES, Json
from sre_bot.store.store import Store

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 30.0

_HEARD_UNTIL = "slack:heard"
_OLDEST = timedelta(days=1)
"""Questions older than this, or in threads older than this, are not looked for."""
# A socket is dead for a while before that is noticed.
_OVERLAP_SECONDS = 120
# Slack allows 50 history reads a minute, and investigations need some of them.
_READS_PER_MINUTE = 20


class MissedQuestions:
    """A sweep costs a call for each conversation, so it runs only after a start or a disconnection."""

    def __init__(
        self, api: SlackApi, listener: MessageListener, identity: Identity, store: Store, clock: Clock
    ) -> None:
        self._api = api
        self._listener = listener
        self._identity = identity
        self._store = store
        self._clock = clock
        self._pace = AsyncLimiter(_READS_PER_MINUTE, 60)

    async def repeat(self, connection: SocketConnection) -> None:
        swept = None
        while True:
            try:
                if await connection.is_up():
                    gaps, now = connection.gaps, self._clock().timestamp()
                    heard = await self._store.mark(_HEARD_UNTIL)
                    if heard and gaps != swept:
                        await self._sweep(float(heard))
                    # The mark never moves back, so messages from before the first start are not read.
                    await self._store.save_mark(
                        _HEARD_UNTIL, str(max(now - _OVERLAP_SECONDS, float(heard or now)))
                    )
                    swept = gaps
            except Exception as error:
                logger.warning("cannot look for missed questions yet: %r", error)
            await asyncio.sleep(INTERVAL_SECONDS)

    async def _sweep(self, since: float) -> None:
        for types in (CHANNEL_TYPES, "im", "mpim"):
            for channel in await self._joined(types):
                try:
                    await self._read(channel, since)
                except Refused as refusal:
                    logger.warning("cannot look for missed questions in %s: %s", channel["id"], refusal.error)

    async def _joined(self, types: str) -> list[Json]:
        try:
            return await joined(self._api, types, Priority.BACKGROUND)
        except Refused as refusal:
            logger.warning("cannot look for missed questions in any %s: %s", types, refusal.error)
            return []

    async def _read(self, channel: Json, since: float) -> None:
        await self._pace.acquire()
        oldest = (self._clock() - _OLDEST).timestamp()
        for parent in await self._api.history(channel["id"], oldest, Priority.BACKGROUND):
            thread = [parent]
            if self._identity.others_replied_to(parent) and float(parent.get("latest_reply", "inf")) > since:
                thread = await self._api.thread(channel["id"], parent["ts"], Priority.BACKGROUND)
            for message in thread:
                if float(message["ts"]) > since:
                    await self._take(channel, message)

    async def _take(self, channel: Json, message: Json) -> None:
        event = {**message, "channel": channel["id"]}
        if channel.get("is_im"):
            await self._listener.take({**event, "type": "message", "channel_type": "im"})
        elif self._listener.is_mentioned_in(message):
            await self._listener.take({**event, "type": "app_mention"})
