"""Slack's part of sre.discussions. A bot cannot use Slack's search, so it reads recent history."""

import asyncio
import math
import re
from datetime import timedelta
from functools import partial

from sre_bot.sources.scans import merged, one_page, together
from sre_bot.sources.signals import DISCUSSIONS
from sre_bot.sources.slack_text import Json, message_text, others_replied
from sre_bot.sources.table import Key, Page, Row, Scan, Table
from sre_bot.sources.vendors.slack.tables import readable_note
from sre_bot.sources.vendors.slack.workspace import Workspace

_WINDOW = timedelta(days=30)
_MESSAGES = 500
# Slack allows 50 reads a minute. The brief runs for every alert, so it takes a smaller share.
_CHANNELS, _CHANNELS_IN_A_HURRY = 25, 5
_THREADS, _THREADS_IN_A_HURRY = 5, 2
_OPERATIONAL = re.compile(r"incident|outage|alert|on-?call|sre|ops|eng|deploy|platform|infra")


def discussions(workspace: Workspace) -> Table:
    return DISCUSSIONS.provider(one_page(partial(_search, workspace)), [Key("search", argument=True)])


async def _search(workspace: Workspace, scan: Scan) -> Page:
    words = re.findall(r"[^\W_]+", (scan.one("search") or "").casefold())
    readable = await workspace.readable(scan.caller.scope)
    readable.sort(key=lambda channel: _relevance(channel, words, scan.caller.scope), reverse=True)
    channels = readable[: _CHANNELS_IN_A_HURRY if scan.caller.max_pages else _CHANNELS]
    page = await together(_in_channel(workspace, channel, words, scan) for channel in channels)
    unread = (
        [Page([], cut=_left_out(f"{more} more channels"))] if (more := len(readable) - len(channels)) else []
    )
    note = f"{readable_note(channels)} It covers {_WINDOW.days} days, and replies only under a match."
    return merged([page, *unread, Page([], note=note)])


async def _in_channel(workspace: Workspace, channel: Json, words: list[str], scan: Scan) -> Page:
    identity, recent = await asyncio.gather(workspace.identity(), _recent(workspace, channel, scan))
    own = {identity["user_id"], identity.get("bot_id")}
    # Reading an alert's blocks is slow, and in a storm nearly every message is one.
    live = (one for one in recent["messages"] if _is_talk(one, identity) or others_replied(one, own))
    matches = [message for message in live if _matches(message, words)]
    threads = [message for message in matches if others_replied(message, own)]
    most = _THREADS_IN_A_HURRY if scan.caller.max_pages else _THREADS

    async def talk(messages: list[Json]) -> Page:
        said = [message for message in messages if _is_talk(message, identity)]
        return Page([*map(_as_discussion, await workspace.rows(channel, said, named=scan.wants("author")))])

    async def replies(parent: Json) -> Page:
        pages = workspace.pages("conversations.replies", "messages", channel=channel["id"], ts=parent["ts"])
        return await talk([each async for page, _ in pages for each in page if each["ts"] != parent["ts"]])

    gaps = {"older messages": recent.get("has_more"), "older matching threads": len(threads) > most}
    cuts = [Page([], cut=_left_out(f"{gap} in #{channel['name']}")) for gap, found in gaps.items() if found]
    return merged([await together([talk(matches), *map(replies, threads[:most])]), *cuts])


async def _recent(workspace: Workspace, channel: Json, scan: Scan) -> Json:
    # Whole minutes, so that the briefs of a storm share one call.
    latest = math.ceil(scan.now.timestamp() / 60) * 60
    window = {"oldest": latest - int(_WINDOW.total_seconds()), "latest": latest, "limit": _MESSAGES}
    return await workspace.call("conversations.history", cached=True, channel=channel["id"], **window)


def _left_out(what: str) -> str:
    return f"did not search {what} (query slack.messages)"


def _is_talk(message: Json, identity: Json) -> bool:
    """Whether a person wrote it, and not to the bot. Alerts and questions to the bot are not discussion."""
    return "bot_id" not in message and f"<@{identity['user_id']}" not in message.get("text", "")


def _relevance(channel: Json, words: list[str], scope: str) -> tuple[bool, int, bool]:
    name = channel["name"]
    return channel["id"] == scope, sum(word in name for word in words), bool(_OPERATIONAL.search(name))


def _matches(message: Json, words: list[str]) -> bool:
    text = message_text(message).casefold()
    return all(word in text for word in words)


def _as_discussion(row: Row) -> Row:
    shared = {name: row[name] for name in ("time", "text", "url")}
    return {**shared, "kind": "chat", "author": row["user"], "title": f"#{row['channel']}"}
