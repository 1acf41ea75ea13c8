"""Looks up people and channels in Slack, caches them, and applies the access rules."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache, TTLCache

from sre_bot.config.access import Access
from sre_bot.domain.caller import PUBLIC
from sre_bot.slack.client.api import Refused, SlackApi, SlackError, SlackUnavailable
from sre_bot.slack.client.channels import find_channel
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.sources.slack_text import Json, others_replied

_PATIENCE_SECONDS = 15
REMEMBER_SECONDS = 60
_RECENT_SECONDS = 3 * 86400
_MOST_RECENT = 200

SHARED_REFUSAL = (
    "This channel is shared with another organisation, so I post no findings here. Ask me in an internal"
    " channel or a DM, or have an operator add this channel to `access.shared_channels`."
)
_UNKNOWN_CHANNEL_REFUSAL = (
    "Slack will not tell me who can read this channel, so I post no findings here. Ask me in a DM, or have"
    " an operator run `sre-bot status`."
)
_UNKNOWN_PERSON_REFUSAL = "Sorry, Slack will not tell me whether you are a full member of this workspace."
_OUTSIDER_REFUSAL = "Sorry, I can only help full members of this workspace. A member can ask me for you."
_ASK_REFUSAL = "Sorry, you are not among the people who may ask me. An operator can add you to `access.ask`."
_APPROVE_REFUSAL = "Sorry, only the people listed under `access.approve` may approve or reject a fix."


@dataclass(frozen=True)
class Identity:
    user: str
    bot: str
    name: str
    team: str
    enterprise: str | None

    def wrote(self, message: Json) -> bool:
        return message.get("bot_id") == self.bot or message.get("user") == self.user

    def others_replied_to(self, parent: Json) -> bool:
        return others_replied(parent, {self.user, self.bot})


@dataclass(frozen=True)
class ChannelInfo:
    id: str
    name: str = ""
    private: bool = True
    shared: bool = False
    described: bool = True
    topic: str = ""
    """The channel's topic and purpose, in Slack's markup."""

    @classmethod
    def of(cls, channel: Json) -> "ChannelInfo":
        private = any(channel.get(flag) for flag in ("is_private", "is_im", "is_mpim"))
        shared = any(channel.get(flag) for flag in ("is_ext_shared", "is_pending_ext_shared"))
        topic = "\n".join((channel.get(part) or {}).get("value", "") for part in ("topic", "purpose"))
        return cls(channel["id"], channel.get("name", ""), private, shared, topic=topic.strip())

    @property
    def scope(self) -> str:
        return self.id if self.private else PUBLIC

    def refusal(self, access: Access) -> str | None:
        """Why findings may not be posted here."""
        allowed = {name.removeprefix("#") for name in access.shared_channels}
        if not allowed.isdisjoint({self.id, self.name} - {""}):
            return None
        return SHARED_REFUSAL if self.shared else None if self.described else _UNKNOWN_CHANNEL_REFUSAL


class Directory:
    """Refuses a person or channel that Slack will not describe. An outage raises, so the caller retries."""

    def __init__(self, api: SlackApi, identity: Identity, access: Access) -> None:
        self.identity = identity
        self.access = access
        self._api = api
        self._known: TTLCache[str, Json] = TTLCache(10_000, REMEMBER_SECONDS)
        self._infos: LRUCache[str, ChannelInfo] = LRUCache(10_000)
        self._asking: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def channel_info(self, channel: str) -> ChannelInfo:
        # A DM has one other person in it, and that person is checked.
        if channel.startswith("D"):
            return ChannelInfo(channel)
        found = await self._look_up(channel, lambda: find_channel(self._api, channel))
        info = self._infos[channel] = (
            ChannelInfo.of(found) if found else ChannelInfo(channel, described=False)
        )
        return info

    def last_known(self, info: ChannelInfo) -> ChannelInfo:
        """The cached description of a channel. It may be stale, so posting checks the channel again."""
        return self._infos.get(info.id, info)

    async def name(self, user: str) -> str:
        try:
            person = await self._person(user)
        except SlackUnavailable:
            return user
        return person.get("profile", {}).get("display_name") or person.get("name") or user

    async def time_zone(self, user: str) -> str:
        return str((await self._person(user)).get("tz") or "UTC")

    async def first_in_thread(self, channel: str, thread_ts: str) -> Json:
        """A thread's parent message, or {} if Slack is slow: some apps may read only one thread a minute."""
        with suppress(SlackError, TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                found = await self._api.read("conversations.replies", channel=channel, ts=thread_ts, limit=1)
            return next((each for each in found["messages"] if each.get("ts") == thread_ts), {})
        return {}

    async def recent(self, channel: str, before: str) -> list[Json]:
        """The channel's top-level messages, newest first, or none if Slack does not give them soon."""
        key = f"{channel}:{before}"
        if key not in self._known:
            with suppress(SlackError, TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS / 3):
                    where = {"channel": channel, "latest": before, "limit": _MOST_RECENT}
                    self._known[key] = await self._api.read("conversations.history", Priority.PERSON, **where)
        found = self._known.setdefault(key, {}).get("messages", ())
        return [each for each in found if float(each["ts"]) > float(before) - _RECENT_SECONDS]

    async def is_outsider(self, user: str) -> bool:
        try:
            return not self._is_member(await self._person(user))
        except SlackUnavailable:
            return True

    async def refusal(self, user: str, info: ChannelInfo, approving: bool = False) -> str | None:
        """Why this person may not ask, or approve, here."""
        if not self._is_member(person := await self._person(user)):
            return _OUTSIDER_REFUSAL if person else _UNKNOWN_PERSON_REFUSAL
        if refusal := info.refusal(self.access):
            return refusal
        if approving and self.access.approve:
            return None if user in self.access.approve else _APPROVE_REFUSAL
        return _ASK_REFUSAL if self.access.ask and user not in self.access.ask else None

    def _is_member(self, person: Json) -> bool:
        outside = ("is_restricted", "is_ultra_restricted", "is_stranger", "is_bot", "deleted")
        enterprise = (person.get("enterprise_user") or {}).get("enterprise_id")
        ours = person.get("team_id") == self.identity.team or (
            enterprise is not None and enterprise == self.identity.enterprise
        )
        return ours and not any(person.get(flag) for flag in outside)

    async def _person(self, user: str) -> Json:
        async def ask() -> Json | None:
            return (await self._api.read("users.info", user=user)).get("user")

        return await self._look_up(user, ask)

    async def _look_up(self, key: str, ask: Callable[[], Awaitable[Json | None]]) -> Json:
        async with self._asking[key]:
            if known := self._known.get(key):
                return known
            try:
                known = self._known[key] = await ask() or {}
            except Refused:
                return {}
            return known
