"""Reads from Slack, and decides what a caller may see of it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import Any

from cachetools import TTLCache

from sre_bot.domain.caller import PUBLIC
from sre_bot.sources.http.client import Http
from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.failures import NotFound
from sre_bot.sources.slack_text import CHANNEL_TYPES, Json, app_name, is_named, message_text, message_time
from sre_bot.sources.table import Denied, Row, SourceError

# Short, because a channel can be made private at any time.
_CHANNEL_SECONDS = 30
_NAME_LOOKUPS = 10
_DENIALS = (
    "invalid_auth",
    "not_authed",
    "token_revoked",
    "account_inactive",
    "missing_scope",
    "not_in_channel",
)
_NOTICES = ("channel_join", "channel_leave", "group_join", "group_leave", "tombstone")


class Workspace:
    def __init__(self, http: Http) -> None:
        self._http = http
        self._joined: TTLCache[str, list[Json]] = TTLCache(1, _CHANNEL_SECONDS)

    async def check(self) -> str:
        team = (await self.call("auth.test")).get("team", "Slack")
        return f"{team}: in {len(await self.readable(PUBLIC))} public channels"

    async def call(self, method: str, cached: bool = False, **params: Any) -> Json:
        body: Json = (await self._http.send(Request(f"GET /{method}", params=params, cached=cached))).json
        if body.get("ok"):
            return body
        error = str(body.get("error"))
        if error in _DENIALS:
            fix = f"add the scope {body['needed']}" if "needed" in body else "check SLACK_BOT_TOKEN"
            raise Denied(f"Slack denied {method} ({error}); {fix}")
        raise (NotFound if error.endswith("_not_found") else SourceError)(
            f"Slack answered {method} with {error}"
        )

    async def pages(self, method: str, name: str, **params: Any) -> AsyncIterator[tuple[list[Json], bool]]:
        """Each page's items, and whether it is the last."""
        cursor = None
        while True:
            page = await self.call(method, **{"limit": 999, **params, "cursor": cursor})
            cursor = (page.get("response_metadata") or {}).get("next_cursor")
            yield page[name], not cursor
            if not cursor:
                return

    async def identity(self) -> Json:
        return await self.call("auth.test", cached=True)

    async def web_url(self) -> str:
        return str((await self.identity()).get("url") or "https://slack.com").rstrip("/") + "/"

    async def readable(self, scope: str) -> list[Json]:
        if (joined := self._joined.get("all")) is None:
            try:
                joined = await self._channels("users.conversations")
            except SourceError:
                joined = [
                    each for each in await self._channels("conversations.list") if each.get("is_member")
                ]
            self._joined["all"] = joined
        return [channel for channel in joined if is_visible(channel, scope)]

    async def _channels(self, method: str) -> list[Json]:
        pages = self.pages(method, "channels", types=CHANNEL_TYPES, exclude_archived=True)
        return [channel async for page, _ in pages for channel in page]

    async def channel(self, name: str, scope: str) -> Json:
        """A private channel is refused like one that does not exist."""
        for channel in await self.readable(scope):
            if is_named(channel, name):
                return channel
        raise Denied(
            f"cannot read the Slack channel {name}: the bot has not joined it, it is private, or there is"
            " none; slack.channels lists those that are readable"
        )

    async def rows(self, channel: Json, messages: Iterable[Json], named: bool) -> list[Row]:
        """Leaves out the bot's own posts, which are never evidence."""
        identity = await self.identity()
        kept = [
            message
            for message in messages
            if message.get("subtype") not in _NOTICES
            and message.get("user") != identity["user_id"]
            and message.get("bot_id", "") != identity.get("bot_id")
        ]
        people = {message["user"] for message in kept if "user" in message and not app_name(message)}
        names = await self._names(people) if named and people else {}
        web_url = await self.web_url()
        return [_row(message, channel, names, web_url) for message in kept]

    async def _names(self, users: set[str]) -> dict[str, str]:
        """One call names a small workspace. In a large one, all but a few people keep their ids."""
        members = await self._optional("users.list", "members", limit=999) or ()
        others = sorted(users - {member["id"] for member in members})[:_NAME_LOOKUPS]
        found = await asyncio.gather(*(self._optional("users.info", "user", user=user) for user in others))
        return {user["id"]: user_name(user) for user in (*members, *found) if user and user["id"] in users}

    async def _optional(self, method: str, name: str, **params: Any) -> Any:
        """A lookup that may fail, since a message is useful without its author's name."""
        try:
            return (await self.call(method, cached=True, **params)).get(name)
        except SourceError:
            return None


def is_visible(channel: Json, scope: str) -> bool:
    if channel.get("is_im") or channel.get("is_mpim"):
        return False
    return channel.get("is_private") is False or channel["id"] == scope


def user_name(user: Json) -> str:
    return str(user.get("profile", {}).get("display_name") or user.get("name") or user["id"])


def _row(message: Json, channel: Json, names: dict[str, str], web_url: str) -> Row:
    ts, thread_ts, user = message["ts"], message.get("thread_ts", message["ts"]), message.get("user")
    url = f"{web_url}archives/{channel['id']}/p{ts.replace('.', '')}"
    return {
        "channel": channel["name"],
        "time": message_time(ts),
        "user": app_name(message) or names.get(user or "", user),
        "text": message_text(message),
        "user_id": user,
        "is_app": "bot_id" in message,
        "ts": ts,
        "thread_ts": thread_ts,
        "reply_count": message.get("reply_count", 0),
        "url": url if thread_ts == ts else f"{url}?thread_ts={thread_ts}&cid={channel['id']}",
    }
