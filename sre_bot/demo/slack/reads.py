"""The Web API methods that read channels, messages and people."""

import base64
from decimal import Decimal

from sre_bot.demo.slack.workspace import (
    BOT_ID,
    BOT_USER,
    TEAM,
    WEB_URL,
    Channel,
    Json,
    SlackRefusal,
    StandInWorkspace,
)

_LIST_TYPES = {"public": "public_channel", "private": "private_channel", "im": "im", "mpim": "mpim"}


class Reads:
    def __init__(self, workspace: StandInWorkspace) -> None:
        self.workspace = workspace
        self.page_cap = 999
        """Slack may return fewer items than were asked for."""

    def identity(self, _: Json) -> Json:
        names = {"team": "Acme", "user": "sre-bot", "url": WEB_URL}
        return {**names, "team_id": TEAM, "user_id": BOT_USER, "bot_id": BOT_ID}

    def channels(self, args: Json, joined_only: bool = False) -> Json:
        types = args.get("types", "public_channel").split(",")
        found = [
            channel.wire()
            for channel in self.workspace.channels.values()
            if _LIST_TYPES[channel.kind] in types
            and (channel.joined or (channel.kind == "public" and not joined_only))
            and not (channel.archived and _flag(args, "exclude_archived"))
        ]
        return self._page("channels", found, args)

    def channel(self, args: Json) -> Json:
        return {"channel": self._visible(args).wire()}

    def history(self, args: Json) -> Json:
        return self._page("messages", _select(self._joined(args).top_level()[::-1], args), args)

    def replies(self, args: Json) -> Json:
        channel = self._joined(args)
        parent = channel.message(args.get("ts", ""), missing="thread_not_found")
        page = self._page("messages", _select(channel.replies(parent["ts"]), args), args)
        # Slack repeats the thread's parent message at the top of every page.
        return {**page, "messages": [_as_read(parent, args), *page["messages"]]}

    def permalink(self, args: Json) -> Json:
        channel = self._visible(args)
        message = channel.message(args.get("message_ts", ""))
        link = f"{WEB_URL}archives/{channel.id}/p{message['ts'].replace('.', '')}"
        if message.get("thread_ts", message["ts"]) != message["ts"]:
            link += f"?thread_ts={message['thread_ts']}&cid={channel.id}"
        return {"channel": channel.id, "permalink": link}

    def user(self, args: Json) -> Json:
        if args.get("user") not in self.workspace.users:
            raise SlackRefusal("user_not_found")
        return {"user": self.workspace.users[args["user"]].wire()}

    def users(self, args: Json) -> Json:
        members = [user.wire() for user in self.workspace.users.values() if user.team == TEAM]
        return self._page("members", members, args)

    def _visible(self, args: Json) -> Channel:
        channel = self.workspace.channels.get(args.get("channel", ""))
        if channel is None or (channel.kind != "public" and not channel.joined):
            raise SlackRefusal("channel_not_found")
        return channel

    def _joined(self, args: Json) -> Channel:
        if not (channel := self._visible(args)).joined:
            raise SlackRefusal("not_in_channel")
        return channel

    def _page(self, name: str, items: list[Json], args: Json) -> Json:
        if (limit := int(args.get("limit", 100))) > 1000:
            raise SlackRefusal("invalid_limit")
        try:
            start = int(base64.b64decode(args["cursor"])) if args.get("cursor") else 0
        except ValueError:
            raise SlackRefusal("invalid_cursor") from None
        end = start + min(limit, self.page_cap)
        cursor = base64.b64encode(b"%d" % end).decode() if end < len(items) else ""
        return {
            name: items[start:end],
            "has_more": bool(cursor),
            "response_metadata": {"next_cursor": cursor},
        }


def _select(messages: list[Json], args: Json) -> list[Json]:
    oldest, latest = Decimal(args.get("oldest", 0)), Decimal(args.get("latest", "inf"))
    ends = (oldest, latest) if _flag(args, "inclusive") else ()
    return [
        _as_read(message, args)
        for message in messages
        if oldest < (ts := Decimal(message["ts"])) < latest or ts in ends
    ]


def _as_read(message: Json, args: Json) -> Json:
    if "metadata" in message and not _flag(args, "include_all_metadata"):
        return {**message, "metadata": {"event_type": message["metadata"]["event_type"]}}
    return message


def _flag(args: Json, name: str) -> bool:
    return args.get(name) in (True, "1", "true")
