"""One run's messages in Slack. Each is posted exactly once, even across a crash."""

import json
import logging

from sre_bot.domain.events import RunState
from sre_bot.domain.run import Place, Post, Run
from sre_bot.slack.client.api import Refused
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.slack.outbound.messenger import Messenger, Render
from sre_bot.slack.outbound.stream import Stream
from sre_bot.slack.outbound.tags import tag_of
from sre_bot.slack.render.blocks import Message
from sre_bot.sources.slack_text import Json
from sre_bot.store.store import Store

logger = logging.getLogger(__name__)


class Posts:
    """A post is stored before it is sent, and its ts after. One with no ts is looked for in the thread."""

    def __init__(self, messenger: Messenger, store: Store, run: Run, place: Place) -> None:
        self._messenger = messenger
        self._store = store
        self._run = run
        self._place = place
        self._posts: dict[int, Post] = {}
        self._shown: dict[int, str | None] = {}
        """The digest of what each part shows."""
        self._loaded = False
        self._is_first_load = True

    def __contains__(self, part: int) -> bool:
        return part in self._posts

    def forget_what_is_shown(self) -> None:
        """After a call that may or may not have worked, makes the next `load` check the thread again."""
        self._loaded = False
        self._shown.clear()

    async def load(self, priority: Priority) -> None:
        if self._loaded:
            return
        stored = {int(slot): post for slot, post in (await self._store.posts(self._run.id)).items()}
        self._posts = {part: post for part, post in stored.items() if post.ts}
        if self._is_first_load:
            self._shown = {part: post.digest for part, post in self._posts.items()}
            self._is_first_load = False
        if unknown := stored.keys() - self._posts.keys():
            for message in await self._own_replies(priority):
                if (part := self._part_of(message)) in unknown:
                    await self._record(part, message["ts"])
        self._loaded = True

    async def start_stream(self, state: RunState) -> Stream | None:
        await self._record(0, "")
        stream = await Stream.start(self._messenger, self._run, self._place, state)
        if stream:
            await self._record(0, stream.post.ts)
        return stream

    async def put(self, part: int, render: Render, priority: Priority, may_post: bool = True) -> None:
        """Makes the part show the message, by editing it or else by posting it."""
        if self._shown.get(part) == render().digest:
            return
        sent: list[Message] = []

        def render_and_record() -> Message:
            sent.append(render())
            return sent[-1]

        if await self._needs_posting(part, render_and_record, priority) and may_post:
            await self._record(part, "")
            post = await self._messenger.post(
                self._place.channel, self._place.thread_ts, render_and_record, priority
            )
            await self._record(part, post.ts, sent[-1])
        elif sent and sent[-1].tag.parts:
            await self._record(part, self._posts[part].ts, sent[-1])
        if sent:
            self._shown[part] = sent[-1].digest

    async def keep_only(self, parts: int, priority: Priority) -> None:
        for part in [part for part in self._posts if part >= parts]:
            await self._messenger.delete(self._posts.pop(part), priority)
            self._shown.pop(part, None)
            await self._store.forget_post(self._run.id, str(part))

    async def _needs_posting(self, part: int, render: Render, priority: Priority) -> bool:
        """Edits the part if it can. One that Slack will not edit is posted again, once it is final."""
        if part not in self._posts:
            return True
        try:
            await self._messenger.update(self._posts[part], render, priority)
        except Refused as refusal:
            logger.warning("cannot edit a post of run %s: %s", self._run.id, refusal.error)
            return refusal.error == "message_not_found" or render().tag.parts > 0
        return False

    async def _record(self, part: int, ts: str, shown: Message | None = None) -> None:
        """A finished run is redrawn often, so its digests are stored to skip edits that change nothing."""
        digest = shown.digest if shown and shown.tag.parts else None
        post = Post(channel=self._place.channel, ts=ts, digest=digest)
        if ts:
            self._posts[part] = post
        await self._store.save_post(self._run.id, str(part), post)

    async def _own_replies(self, priority: Priority) -> list[Json]:
        try:
            return await self._messenger.own_replies(self._place.channel, self._place.thread_ts, priority)
        except Refused as refusal:
            # A second copy is better than no answer.
            logger.warning("cannot look for the posts of run %s: %s", self._run.id, refusal.error)
            return []

    def _part_of(self, message: Json) -> int | None:
        if tag := tag_of(message):
            return tag.part if tag.key == self._run.id else None
        # A stream takes no metadata until it ends, but its Stop button names the run.
        return 0 if f'"{self._run.id}"' in json.dumps(message.get("blocks")) else None
