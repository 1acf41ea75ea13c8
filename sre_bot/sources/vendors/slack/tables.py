"""slack.channels, messages, thread_replies and users."""

from collections.abc import AsyncIterator
from datetime import datetime, timedelta

from sre_bot.sources.slack_text import CHANNEL_TYPES, Json
from sre_bot.sources.table import Column, Key, Page, Row, Scan, Table, TimeKey
from sre_bot.sources.vendors.slack.workspace import Workspace, is_visible, user_name

_MESSAGE = (
    Column("channel", description="Its name, without #."),
    Column("time", "timestamp"),
    Column("user", description="The person's or app's name."),
    Column("text", description="With the text of attachments and blocks."),
    Column("user_id"),
    Column("is_app", "bool"),
    Column("ts", description="The message's id."),
    Column("thread_ts", description="The ts of the thread's first message."),
    Column("reply_count", "int"),
    Column("url"),
)
_CHANNEL = (
    *map(Column, ("id", "name", "topic", "purpose")),
    Column("members", "int"),
    Column("is_private", "bool"),
    Column("readable", "bool", "The bot has joined it."),
    Column("url"),
)
_USER = (
    *map(Column, ("id", "name", "real_name", "title", "timezone")),
    *(Column(name, "bool") for name in ("is_bot", "is_guest", "deleted")),
    Column("url"),
)


class Tables:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def all(self) -> list[Table]:
        thread = [Key("channel", required=True, example="alerts"), Key("thread_ts", required=True)]
        return [
            Table("channels", "Channels that are not archived.", _CHANNEL, self._channels),
            Table(
                "messages",
                "Messages in readable channels, without their thread replies.",
                _MESSAGE,
                self._messages,
                [Key("channel")],
                TimeKey("time", timedelta(days=7)),
            ),
            Table("thread_replies", "One thread, with its first message.", _MESSAGE, self._replies, thread),
            Table("users", "The workspace's members.", _USER, self._users),
        ]

    async def _channels(self, scan: Scan) -> AsyncIterator[Page]:
        web_url = await self._workspace.web_url()
        pages = self._workspace.pages(
            "conversations.list", "channels", types=CHANNEL_TYPES, exclude_archived=True
        )
        async for channels, last in pages:
            visible = (channel for channel in channels if is_visible(channel, scan.caller.scope))
            yield Page([_channel_row(channel, web_url) for channel in visible], last=last)

    async def _messages(self, scan: Scan) -> AsyncIterator[Page]:
        if name := scan.one("channel"):
            channels = [await self._workspace.channel(name, scan.caller.scope)]
        else:
            channels = await self._workspace.readable(scan.caller.scope)
            yield Page([], note=readable_note(channels))
        window = {"oldest": _ts(scan.start), "latest": _ts(scan.end), "inclusive": True}
        for channel in channels:
            pages = self._workspace.pages(
                "conversations.history", "messages", channel=channel["id"], **window
            )
            async for messages, last in pages:
                yield Page(await self._rows(scan, channel, messages), last=last and channel is channels[-1])

    async def _replies(self, scan: Scan) -> AsyncIterator[Page]:
        channel = await self._workspace.channel(scan.one("channel"), scan.caller.scope)
        thread = {"channel": channel["id"], "ts": scan.one("thread_ts")}
        seen: set[str] = set()
        async for messages, last in self._workspace.pages("conversations.replies", "messages", **thread):
            # Slack repeats the first message on every page.
            new = [message for message in messages if message["ts"] not in seen]
            seen.update(message["ts"] for message in new)
            yield Page(await self._rows(scan, channel, new), last=last)

    async def _users(self, scan: Scan) -> AsyncIterator[Page]:
        web_url = await self._workspace.web_url()
        async for users, last in self._workspace.pages("users.list", "members"):
            yield Page([_user_row(user, web_url) for user in users], last=last)

    async def _rows(self, scan: Scan, channel: Json, messages: list[Json]) -> list[Row]:
        rows = await self._workspace.rows(channel, messages, named=scan.wants("user"))
        # SQL applies the filter again, so a channel asked for as '#alerts' or by id keeps that spelling.
        return [row | {"channel": scan.one("channel") or row["channel"]} for row in rows]


def readable_note(channels: list[Json]) -> str:
    names = ", ".join(f"#{channel['name']}" for channel in channels[:20]) + ", …" * (len(channels) > 20)
    return f"Slack was read only where the bot has joined: {names or 'no channel'}."


def _ts(time: datetime | None) -> str | None:
    return f"{max(time.timestamp(), 0):.6f}" if time else None


def _channel_row(channel: Json, web_url: str) -> Row:
    return {
        "id": channel["id"],
        "name": channel["name"],
        "topic": channel.get("topic", {}).get("value"),
        "purpose": channel.get("purpose", {}).get("value"),
        "members": channel.get("num_members"),
        "is_private": channel.get("is_private"),
        "readable": bool(channel.get("is_member")),
        "url": f"{web_url}archives/{channel['id']}",
    }


def _user_row(user: Json, web_url: str) -> Row:
    return {
        "id": user["id"],
        "name": user_name(user),
        "real_name": user.get("real_name"),
        "title": user.get("profile", {}).get("title"),
        "timezone": user.get("tz"),
        "is_bot": user.get("is_bot"),
        "is_guest": bool(user.get("is_restricted") or user.get("is_ultra_restricted")),
        "deleted": user.get("deleted"),
        "url": f"{web_url}team/{user['id']}",
    }
