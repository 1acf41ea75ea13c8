"""Slack's part of sre.discussions. A bot cannot use Slack's search, so it reads recent history."""

import asyncio
import math
import re
from collections.abc import AsyncIterator
from datetime import timedelta
from functools import partial

from sre_bot.domain.base import utc_now
from sre_bot.sources.signals import DISCUSSIONS
from sre_bot.sources.slack_text import message_text
from sre_bot.sources.table import Key, Page, Row, Scan, Table
from sre_bot.sources.vendors.slack.tables import readable_note
from sre_bot.sources.vendors.slack.workspace import Json, Workspace

_WINDOW = timedelta(days=30)
_CHANNELS = 5
_MESSAGES = 500
_THREADS = 2
_OPERATIONAL = re.compile(r"incident|outage|alert|on-?call|sre|ops|eng|deploy|platform|infra")


def discussions(workspace: Workspace) -> Table:
    return DISCUSSIONS.provider(partial(_search, workspace), [Key("search", argument=True)])


async def _search(workspace: Workspace, scan: Scan) -> AsyncIterator[Page]:
    words = re.findall(r"[^\W_]+", (scan.one("search") or "").casefold())
    readable, identity = await asyncio.gather(workspace.readable(scan.caller.scope), workspace.identity())
    readable.sort(key=lambda channel: _promise(channel, words, scan.caller.scope), reverse=True)
    channels = readable[:_CHANNELS]
    histories = await asyncio.gather(*(_recent(workspace, channel, scan) for channel in channels))
    read = list(zip(channels, histories, strict=True))
    matches = [
        (channel, each) for channel, page in read for each in page["messages"] if _matches(each, words)
    ]
    threads = _discussed(matches, identity)
    replies = await asyncio.gather(*(_replies(workspace, *thread) for thread in threads[:_THREADS]))
    found = [*matches, *(reply for thread in replies for reply in thread)]
    rows: list[Row] = []
    for channel in channels:
        said = [message for where, message in found if where is channel and _is_talk(message, identity)]
        rows += map(_as_discussion, await workspace.rows(channel, said, named=scan.wants("author")))
    left_out = [
        *(f"older messages in #{channel['name']}" for channel, page in read if page.get("has_more")),
        *([f"{len(readable) - _CHANNELS} more channels"] if len(readable) > _CHANNELS else []),
        *([f"{len(threads) - _THREADS} more matching threads"] if len(threads) > _THREADS else []),
    ]
    yield Page(
        rows,
        cut=f"did not search {', '.join(left_out)}; query slack.messages for those" if left_out else None,
        note=f"{readable_note(channels)} It covers {_WINDOW.days} days, and replies only under a match.",
        last=True,
    )


async def _recent(workspace: Workspace, channel: Json, scan: Scan) -> Json:
    # Whole minutes, so that the briefs of a storm share one call.
    latest = math.ceil((scan.caller.now or utc_now()).timestamp() / 60) * 60
    window = {"oldest": latest - int(_WINDOW.total_seconds()), "latest": latest, "limit": _MESSAGES}
    return await workspace.call("conversations.history", cached=True, channel=channel["id"], **window)


def _discussed(matches: list[tuple[Json, Json]], identity: Json) -> list[tuple[Json, Json]]:
    """The matches that somebody other than the bot replied to, newest first."""
    own = {identity["user_id"], identity.get("bot_id")}
    threads = [match for match in matches if set(match[1].get("reply_users", ())) - own]
    return sorted(threads, key=lambda match: match[1]["ts"], reverse=True)


async def _replies(workspace: Workspace, channel: Json, parent: Json) -> list[tuple[Json, Json]]:
    pages = workspace.pages("conversations.replies", "messages", channel=channel["id"], ts=parent["ts"])
    return [(channel, each) async for page, _ in pages for each in page if each["ts"] != parent["ts"]]


def _is_talk(message: Json, identity: Json) -> bool:
    """An alert is not a discussion of itself, and nor is a question to the bot."""
    return "bot_id" not in message and f"<@{identity['user_id']}" not in message.get("text", "")


def _promise(channel: Json, words: list[str], scope: str) -> tuple[bool, int, bool]:
    name = channel["name"]
    return channel["id"] == scope, sum(word in name for word in words), bool(_OPERATIONAL.search(name))


def _matches(message: Json, words: list[str]) -> bool:
    text = message_text(message).casefold()
    return all(word in text for word in words)


def _as_discussion(row: Row) -> Row:
    shared = {name: row[name] for name in ("time", "text", "url")}
    return {**shared, "kind": "chat", "author": row["user"], "title": f"#{row['channel']}"}
