"""Posts and edits single messages, and finds one that may have been posted before a crash."""

import asyncio
import logging
from collections.abc import Callable
from weakref import WeakValueDictionary

from sre_bot.domain.base import Clock
from sre_bot.domain.run import Post
from sre_bot.slack.client.api import Refused, SlackApi
from sre_bot.slack.client.directory import Identity
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.slack.outbound.tags import tag_of
from sre_bot.slack.render.blocks import Message
from sre_bot.sources.slack_text import Json
from sre_bot.store.store import Store

logger = logging.getLogger(__name__)

Render = Callable[[], Message]

_BAD_BLOCKS = ("invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long")
_TRIED = "tried "
_CLOCK_SKEW = 300


class Messenger:
    def __init__(self, api: SlackApi, identity: Identity, store: Store, clock: Clock) -> None:
        self.api = api
        self.identity = identity
        self._store = store
        self._clock = clock
        self._posting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def post(self, channel: str, thread_ts: str | None, render: Render, priority: Priority) -> Post:
        where = {"thread_ts": thread_ts} if thread_ts else {}
        options = {**where, "unfurl_links": False, "unfurl_media": False}
        posted = await self._send("chat.postMessage", channel, options, render, priority)
        return Post(channel=channel, ts=posted["ts"])

    async def update(self, post: Post, render: Render, priority: Priority) -> None:
        try:
            await self._send("chat.update", post.channel, {"ts": post.ts}, render, priority)
        except Refused as refusal:
            if refusal.error != "streaming_state_conflict":
                raise
            await self.stop_stream(post, [])
            await self._send("chat.update", post.channel, {"ts": post.ts}, render, priority)

    async def delete(self, post: Post, priority: Priority) -> None:
        try:
            await self.api.write("chat.delete", priority, post.channel, lambda: {"ts": post.ts})
        except Refused as refusal:
            logger.warning("the surplus post %s was not deleted: %s", post.ts, refusal.error)

    async def stop_stream(self, post: Post, chunks: list[Json]) -> None:
        """Ignores a refusal: the stream has ended already, or the edit that follows stops it."""
        arguments = {"ts": post.ts, "chunks": chunks} if chunks else {"ts": post.ts}
        try:
            await self.api.write("chat.stopStream", Priority.PERSON, post.channel, lambda: arguments)
        except Refused as refusal:
            logger.debug("stream %s was not stopped: %s", post.ts, refusal.error)

    async def own_replies(self, channel: str, thread_ts: str, priority: Priority) -> list[Json]:
        return list(filter(self.identity.wrote, await self.api.thread(channel, thread_ts, priority)))

    async def post_once(
        self, channel: str, thread_ts: str | None, message: Message, priority: Priority
    ) -> str:
        """Posts the message unless one with its tag was posted before. Returns its ts."""
        key = message.tag.key
        async with self._posting.setdefault(key, asyncio.Lock()):
            mark = await self._store.mark(f"slack:post:{key}")
            if mark and not mark.startswith(_TRIED):
                return mark
            ts = None
            if mark:
                ts = await self._find(channel, thread_ts, key, float(mark.removeprefix(_TRIED)), priority)
            else:
                await self._store.save_mark(f"slack:post:{key}", f"{_TRIED}{self._clock().timestamp()}")
            ts = ts or (await self.post(channel, thread_ts, lambda: message, priority)).ts
            await self._store.save_mark(f"slack:post:{key}", ts)
            return ts

    async def _find(
        self, channel: str, thread_ts: str | None, key: str, since: float, priority: Priority
    ) -> str | None:
        try:
            if thread_ts:
                messages = await self.api.thread(channel, thread_ts, priority)
            else:
                messages = await self.api.history(channel, since - _CLOCK_SKEW, priority)
        except Refused:
            return None
        own = filter(self.identity.wrote, messages)
        return next((each["ts"] for each in own if (tag := tag_of(each)) and tag.key == key), None)

    async def _send(
        self, method: str, channel: str, options: Json, render: Render, priority: Priority
    ) -> Json:
        try:
            return await self.api.write(method, priority, channel, lambda: options | render().arguments())
        except Refused as refusal:
            if refusal.error not in _BAD_BLOCKS:
                raise
            logger.warning("Slack refused a message (%s); sending it as plain text", refusal.error)
        return await self.api.write(
            method, priority, channel, lambda: options | render().unformatted().arguments()
        )
