"""The stand-in as its users see it: post, mention, press buttons and read threads."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar
from uuid import uuid4

from sre_bot.demo.slack.limits import shown_text
from sre_bot.demo.slack.sockets import Sockets
from sre_bot.demo.slack.web_api import APP_TOKEN, BOT_TOKEN, WebApi
from sre_bot.demo.slack.workspace import BOT_ID, BOT_USER, TEAM, Json, StandInWorkspace
from sre_bot.demo.stand_in import StandIn, serve
from sre_bot.demo.vendors import post_of
from sre_bot.demo.world import Monitor, World
from sre_bot.domain.base import Clock, utc_now
from sre_bot.slack.outbound.tags import tag_of

T = TypeVar("T")

ALERTS = "alerts"
PERSON = "dana"


@dataclass(frozen=True)
class Posted:
    channel: str
    ts: str
    thread_ts: str


class SlackStandIn:
    """Channels and people are named as in Slack or by id, and are created when first named."""

    def __init__(self, world: World | None = None, clock: Clock = utc_now) -> None:
        self.sockets = Sockets()
        self.workspace = StandInWorkspace(clock, self.sockets.emit)
        self.api = WebApi(self.workspace, self.sockets)
        self.stand_in = StandIn(
            self.api.application(), lambda url: {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_API_URL": f"{url}/api/"}
        )
        self.workspace.channel(ALERTS)
        for note in world.notes if world else ():
            if note.kind == "chat":
                content = {"user": self.workspace.user(note.author).id, "team": TEAM, "text": note.text}
                self.workspace.add(self.workspace.channel(note.channel), content, note.time, quiet=True)

    @property
    def variables(self) -> dict[str, str]:
        """The settings that point the bot here."""
        return {**self.stand_in.variables, "SLACK_APP_TOKEN": APP_TOKEN}

    def webhook_url(self) -> str:
        return f"{self.stand_in.url}/services/{self.workspace.channel(ALERTS).id}"

    def post(
        self, content: Json, channel: str = ALERTS, thread: Posted | None = None, at: datetime | None = None
    ) -> Posted:
        """Posts any message, such as an event recorded from an alerting app."""
        where = self.workspace.channel(thread.channel if thread else channel)
        content = {k: v for k, v in content.items() if k not in ("channel", "channel_type", "event_ts")}
        message = self.workspace.add(where, {**content, "thread_ts": thread and thread.thread_ts}, at)
        return Posted(where.id, message["ts"], thread.thread_ts if thread else message["ts"])

    def alert(
        self, text: str, channel: str = ALERTS, thread: Posted | None = None, at: datetime | None = None
    ) -> Posted:
        """Posts plain text as an alerting app."""
        return self.post(
            {"subtype": "bot_message", "bot_id": "B0MONITOR1", "text": text}, channel, thread, at
        )

    def fire(self, world: World, monitor: Monitor) -> Posted:
        """Posts a monitor's alert as its sender would have, at the time it fired."""
        return self.post(post_of(world, monitor), at=monitor.fired_at)

    def say(
        self, text: str, channel: str = ALERTS, thread: Posted | None = None, user: str = PERSON
    ) -> Posted:
        author = self.workspace.user(user)
        content = {"user": author.id, "team": author.team, "user_team": author.team, "text": text}
        return self.post(content, channel, thread)

    def mention(
        self, text: str, channel: str = ALERTS, thread: Posted | None = None, user: str = PERSON
    ) -> Posted:
        return self.say(f"<@{BOT_USER}> {text}", channel, thread, user)

    def dm(self, text: str, thread: Posted | None = None, user: str = PERSON) -> Posted:
        return self.say(text, self.workspace.channel(f"dm-{user}", "im").id, thread, user)

    def edit(self, posted: Posted, content: Json) -> None:
        self.workspace.edit(self.workspace.channel(posted.channel), posted.ts, content)

    async def press(self, posted: Posted, label: str, user: str = PERSON) -> None:
        """Presses the newest button with this label in the thread."""
        found = [(m, b) for m in self.replies(posted) for b in buttons(m) if b["text"]["text"] == label]
        if not found:
            raise LookupError(f"the thread has no {label} button")
        message, button = found[-1]
        self.api.writes.triggers[trigger := uuid4().hex] = time.monotonic()
        payload = {"channel": {"id": posted.channel}, "message": message, "trigger_id": trigger}
        await self._interact("block_actions", user, {**payload, "actions": [button]})

    async def submit(self, values: Json, user: str = PERSON) -> None:
        """Submits the newest modal, given the state of its inputs by action id."""
        view = self.api.writes.modals[-1]
        state = {
            block["block_id"]: {(name := block["element"]["action_id"]): values.get(name, {})}
            for block in view["blocks"]
            if block["type"] == "input"
        }
        await self._interact("view_submission", user, {"view": {**view, "state": {"values": state}}})

    def replies(self, posted: Posted) -> list[Json]:
        """The bot's messages in the thread, oldest first."""
        thread = self.workspace.channel(posted.channel).replies(posted.thread_ts)
        return [message for message in thread if message.get("bot_id") == BOT_ID]

    def text(self, posted: Posted) -> str:
        """All that the bot's messages in the thread show."""
        return "\n\n".join(map(shown, self.replies(posted)))

    async def answered(self, posted: Posted, timeout: float = 30) -> str:
        """Waits until the bot has finished all that it began after this message, and returns `text`."""

        def finished() -> bool:
            return is_complete([message for message in self.replies(posted) if message["ts"] > posted.ts])

        await self.until(finished, timeout)
        return self.text(posted)

    async def until(self, condition: Callable[[], T], timeout: float = 30) -> T:
        """Waits for the condition to give something true."""
        async with asyncio.timeout(timeout):
            while not (result := condition()):
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.workspace.changed.wait(), 0.05)
        return result

    async def _interact(self, kind: str, user: str, payload: Json) -> None:
        person = self.workspace.user(user)
        who = {"user": {"id": person.id, "team_id": person.team}, "team": {"id": TEAM}}
        if await self.sockets.send("interactive", {"type": kind, **who, **payload}) is None:
            raise TimeoutError(f"the app did not acknowledge the {kind} in time")


def is_complete(messages: list[Json]) -> bool:
    """Whether the bot has posted, and every run that posted has ended with all of its messages sent."""
    tags = [tag_of(message) for message in messages if "files" not in message]
    counts = Counter(tag.key for tag in tags if tag)
    return bool(tags) and all(tag and tag.parts == counts[tag.key] for tag in tags)


def buttons(message: Json) -> list[Json]:
    return [b for block in message.get("blocks", []) if block["type"] == "actions" for b in block["elements"]]


def shown(message: Json) -> str:
    """A message's text as displayed: its blocks, or else its `text`."""
    return "\n\n".join(shown_text(message.get("blocks"))) or message["text"]


@asynccontextmanager
async def serve_slack(world: World | None = None, clock: Clock = utc_now) -> AsyncIterator[SlackStandIn]:
    slack = SlackStandIn(world, clock)
    async with serve(slack.stand_in):
        yield slack
