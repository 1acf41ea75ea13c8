"""The people, channels and messages of the stand-in, and the events that changes to them cause."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from sre_bot.domain.base import Clock

Json = dict[str, Any]

TEAM = "T0ACME0001"
OTHER_TEAM = "T0PARTNER1"
BOT_USER = "U0SREBOT01"
BOT_ID = "B0SREBOT01"
APP_ID = "A0SREBOT01"
WEB_URL = "https://acme.slack.com/"

ChannelKind = Literal["public", "private", "im", "mpim"]
UserKind = Literal["member", "guest", "stranger", "bot"]

_CHANNEL_TYPES = {"public": "channel", "private": "group", "im": "im", "mpim": "mpim"}


class SlackRefusal(Exception):
    """Slack's `ok: false`."""

    def __init__(self, error: str, **details: Any) -> None:
        super().__init__(error)
        self.body = {"ok": False, "error": error, **details}


@dataclass
class User:
    id: str
    name: str
    kind: UserKind = "member"

    @property
    def team(self) -> str:
        return OTHER_TEAM if self.kind == "stranger" else TEAM

    def wire(self) -> Json:
        return {
            "id": self.id,
            "team_id": self.team,
            "name": self.name,
            "real_name": self.name.title(),
            "deleted": False,
            "tz": "UTC",
            "is_bot": self.kind == "bot",
            "is_restricted": self.kind == "guest",
            "is_ultra_restricted": False,
            "is_stranger": self.kind == "stranger",
            "profile": {"display_name": self.name, "real_name": self.name.title(), "title": ""},
        }


@dataclass
class Channel:
    id: str
    name: str
    kind: ChannelKind = "public"
    joined: bool = True
    shared: bool = False
    archived: bool = False
    topic: str = ""
    messages: dict[str, Json] = field(default_factory=dict)

    def wire(self) -> Json:
        if self.kind == "im":
            return {"id": self.id, "is_im": True, "is_archived": False, "is_ext_shared": self.shared}
        return {
            "id": self.id,
            "name": self.name,
            "is_channel": True,
            "is_im": False,
            "is_mpim": self.kind == "mpim",
            "is_private": self.kind != "public",
            "is_member": self.joined,
            "is_archived": self.archived,
            "is_ext_shared": self.shared,
            "is_pending_ext_shared": False,
            "num_members": 12,
            "topic": {"value": self.topic},
            "purpose": {"value": ""},
        }

    def message(self, ts: str, missing: str = "message_not_found") -> Json:
        if ts not in self.messages:
            raise SlackRefusal(missing)
        return self.messages[ts]

    def top_level(self) -> list[Json]:
        """Oldest first."""
        return [m for ts, m in sorted(self.messages.items()) if m.get("thread_ts", ts) == ts]

    def replies(self, thread_ts: str) -> list[Json]:
        return [m for ts, m in sorted(self.messages.items()) if m.get("thread_ts") == thread_ts != ts]


class StandInWorkspace:
    def __init__(self, clock: Clock, emit: Callable[[Json, Channel], None]) -> None:
        self.clock = clock
        self.users = {BOT_USER: User(BOT_USER, "sre-bot", "bot")}
        self.channels: dict[str, Channel] = {}
        self.changed = asyncio.Event()
        """Each change sets this event and replaces it, so read the attribute again before each wait."""
        self._emit = emit
        self._stamps: set[int] = set()

    def user(self, name: str, kind: UserKind = "member") -> User:
        """The user with this name or id, who is added if new."""
        known = next((user for user in self.users.values() if name in (user.id, user.name)), None)
        user = known or User(f"U{len(self.users):09d}", name, kind)
        return self.users.setdefault(user.id, user)

    def channel(self, name: str, kind: ChannelKind = "public", **traits: Any) -> Channel:
        """The channel with this name or id, which is added if new."""
        name = name.removeprefix("#")
        known = next((each for each in self.channels.values() if name in (each.id, each.name)), None)
        prefix = "D" if kind == "im" else "C"
        channel = known or Channel(f"{prefix}{len(self.channels) + 1:09d}", name, kind, **traits)
        return self.channels.setdefault(channel.id, channel)

    def add(self, channel: Channel, content: Json, time: datetime | None = None, quiet: bool = False) -> Json:
        message = {"type": "message", "text": "", **_present(content), "ts": self._stamp(time)}
        if parent := channel.messages.get(message.get("thread_ts", "")):
            repliers = [*parent.get("reply_users", ()), message.get("user") or message.get("bot_id")]
            parent.update(
                reply_users=list(dict.fromkeys(repliers))[:5],
                thread_ts=parent["ts"],
                reply_count=parent.get("reply_count", 0) + 1,
                latest_reply=message["ts"],
            )
        channel.messages[message["ts"]] = message
        if not quiet:
            self._announce(channel, message)
            self._announce_mention(channel, message)
        return message

    def edit(self, channel: Channel, ts: str, content: Json) -> Json:
        message = channel.message(ts)
        previous, now = dict(message), self._stamp()
        message.update(_present(content), edited={"user": message.get("user", ""), "ts": now})
        change = {"subtype": "message_changed", "hidden": True, "ts": now, "previous_message": previous}
        self._announce(channel, {"type": "message", "message": dict(message), **change})
        self._announce_mention(channel, message)
        return message

    def delete(self, channel: Channel, ts: str) -> None:
        previous = channel.message(ts)
        del channel.messages[ts]
        change = {"subtype": "message_deleted", "deleted_ts": ts, "previous_message": previous}
        self._announce(channel, {"type": "message", "hidden": True, "ts": self._stamp(), **change})

    def notify(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    def _announce(self, channel: Channel, event: Json) -> None:
        self.notify()
        if channel.joined:
            where = {"channel": channel.id, "channel_type": _CHANNEL_TYPES[channel.kind]}
            self._emit({**event, **where, "event_ts": event["ts"]}, channel)

    def _announce_mention(self, channel: Channel, message: Json) -> None:
        if channel.joined and channel.kind != "im" and f"<@{BOT_USER}>" in message["text"]:
            event = {**message, "type": "app_mention", "channel": channel.id, "event_ts": message["ts"]}
            self._emit(event, channel)

    def _stamp(self, time: datetime | None = None) -> str:
        microseconds = round((time or self.clock()).timestamp() * 1e6)
        while microseconds in self._stamps:
            microseconds += 1
        self._stamps.add(microseconds)
        return "{}.{:06d}".format(*divmod(microseconds, 10**6))


def _present(content: Json) -> Json:
    return {key: value for key, value in content.items() if value is not None}
