"""Finds channels through three Slack methods, falling back to the next when one fails."""

from collections.abc import AsyncIterator
from contextlib import suppress

from sre_bot.slack.client.api import Refused, SlackApi, SlackError
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.sources.slack_text import CHANNEL_TYPES, Json, is_channel_id, is_named


async def find_channel(api: SlackApi, name: str) -> Json | None:
    """Finds a channel by name or id, whether the bot has joined it or not."""
    if name.isupper():
        try:
            return dict((await api.read("conversations.info", channel=name))["channel"])
        except SlackError as error:
            if isinstance(error, Refused) and error.error == "channel_not_found" and is_channel_id(name):
                return None
    # The bot's own channels are a page or two, where a workspace's can be minutes of paging.
    with suppress(SlackError):
        if found := await _among(_own(api, CHANNEL_TYPES, Priority.PERSON), name):
            return found
    return await _among(_listed(api, CHANNEL_TYPES, Priority.PERSON), name)


async def joined(api: SlackApi, types: str, priority: Priority) -> list[Json]:
    with suppress(SlackError):
        return [each async for each in _own(api, types, priority)]
    return [
        each async for each in _listed(api, types, priority) if each.get("is_member") or each.get("is_im")
    ]


async def _among(channels: AsyncIterator[Json], name: str) -> Json | None:
    async for each in channels:
        if is_named(each, name):
            return each
    return None


def _own(api: SlackApi, types: str, priority: Priority) -> AsyncIterator[Json]:
    return api.items("users.conversations", "channels", priority, types=types, exclude_archived=True)


def _listed(api: SlackApi, types: str, priority: Priority) -> AsyncIterator[Json]:
    return api.items("conversations.list", "channels", priority, types=types, exclude_archived=True)
