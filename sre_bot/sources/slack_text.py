"""The words of a Slack message, wherever the sender put them: text, attachments, fields or blocks."""

import html
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from sre_bot.domain.asking import SharedFile

Json = dict[str, Any]

CHANNEL_TYPES = "public_channel,private_channel"

_ANGLED = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_ENTITY = re.compile("&(?:amp|lt|gt);")
_PLACEHOLDERS = (
    "[no preview available]",
    "This content can't be displayed.",
    "This content can’t be displayed.",
)
"""What Slack writes in place of a text that the sender left out."""
_MAX_DEPTH = 12


def message_text(message: Mapping[str, Any]) -> str:
    return "\n".join(dict.fromkeys(filter(None, (plain(part).strip() for part in message_parts(message)))))


def message_time(ts: str) -> datetime:
    return datetime.fromtimestamp(float(ts), UTC)


def app_name(message: Mapping[str, Any]) -> str | None:
    """None for a person's message."""
    name = (message.get("bot_profile") or {}).get("name") or message.get("username")
    return str(name or "an app") if message.get("bot_id") else None


def others_replied(parent: Mapping[str, Any], own: set[Any]) -> bool:
    """Whether the thread may hold a reply from anyone but the users and bots in `own`."""
    repliers = parent.get("reply_users")
    return bool(set(repliers) - own if repliers else parent.get("reply_count"))


def is_channel_id(name: str) -> bool:
    """Channel names are in lower case."""
    return re.fullmatch(r"[CGD](?=.*\d)[A-Z0-9]{6,}", name) is not None


def is_named(channel: Mapping[str, Any], name: str) -> bool:
    """By its id, or by its name with or without the #."""
    return bool(name == channel["id"] or name.removeprefix("#").lower() == channel.get("name"))


def message_links(message: Mapping[str, Any]) -> list[str]:
    targets = (match[1].strip() for part in message_parts(message) for match in _ANGLED.finditer(part))
    return list(dict.fromkeys(_unescape(url) for url in targets if url.startswith(("http://", "https://"))))


def shared_links(message: Mapping[str, Any]) -> list[str]:
    """What its author linked to or forwarded, without the links inside previews."""
    forwarded = (each.get("from_url") for each in _objects(message.get("attachments")))
    return list(dict.fromkeys([*message_links({"text": message.get("text")}), *filter(None, forwarded)]))


def shared_files(message: Mapping[str, Any]) -> tuple[SharedFile, ...]:
    return tuple(
        SharedFile(
            id=file["id"],
            name=file.get("name") or file.get("title") or "a file",
            media_type=file.get("mimetype") or "",
            size=file.get("size") or 0,
        )
        for file in _objects(message.get("files"))
        if file.get("id")
    )


def message_parts(message: Mapping[str, Any]) -> Iterator[str]:
    """Each piece of the message in reading order, still in Slack's markup."""
    text = str(message.get("text") or "")
    yield "" if text in _PLACEHOLDERS else text
    yield from _blocks(message.get("blocks"))
    for attachment in _objects(message.get("attachments")):
        parts = list(_attachment(attachment))
        fallback = str(attachment.get("fallback") or "")
        yield from parts if any(parts) or fallback in _PLACEHOLDERS else [fallback]


def plain(markup: str) -> str:
    return _unescape(_ANGLED.sub(_label, markup))


def _label(match: re.Match[str]) -> str:
    target, label = match[1], (match[2] or "").strip()
    if target.startswith("!date"):
        return label
    if target.startswith(("@", "#", "!")):
        return ("#" if target[0] == "#" else "@") + (label or target[1:]).lstrip("@")
    return label or target


def _unescape(text: str) -> str:
    # Slack escapes only these three; html.unescape alone would also turn `&copy=1` in a URL into a sign.
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text)


def _objects(value: Any) -> list[Mapping[str, Any]]:
    return [item for item in value if isinstance(item, Mapping)] if isinstance(value, list) else []


def _attachment(attachment: Mapping[str, Any]) -> Iterator[str]:
    title, url = str(attachment.get("title") or ""), attachment.get("title_link")
    yield str(attachment.get("pretext") or "")
    yield _linked(url, plain(title)) if title and url else title
    yield str(attachment.get("text") or "")
    for field in _objects(attachment.get("fields")):
        yield ": ".join(str(field[part]) for part in ("title", "value") if field.get(part))
    yield from _blocks(attachment.get("blocks"))
    yield str(attachment.get("author_name") or "")
    yield str(attachment.get("footer") or "")


def _blocks(blocks: Any, depth: int = 0) -> Iterator[str]:
    for block in _objects(blocks) if depth < _MAX_DEPTH else ():
        kind, text = block.get("type"), block.get("text")
        if kind == "actions":
            continue
        if kind in ("rich_text_section", "rich_text_preformatted", "rich_text_quote"):
            yield "".join(map(_inline, _objects(block.get("elements"))))
        elif kind == "table":
            for row in block.get("rows") or ():
                yield " | ".join(_blocks(row, depth + 1))
        else:
            yield from _blocks([text], depth + 1) if isinstance(text, Mapping) else [str(text)] * bool(text)
            yield from _blocks(block.get("fields"), depth + 1)
            yield from _blocks(block.get("elements"), depth + 1)


def _inline(element: Mapping[str, Any]) -> str:
    match element.get("type"):
        case "emoji":
            return f":{element.get('name')}:"
        case "link":
            return _linked(element.get("url"), str(element.get("text") or ""))
        case "user":
            return f"<@{element.get('user_id')}>"
        case "channel":
            return f"<#{element.get('channel_id')}>"
        case "broadcast":
            return f"<!{element.get('range')}>"
        case _:
            return html.escape(str(element.get("text") or ""), quote=False)


def _linked(url: Any, label: str) -> str:
    return f"<{str(url).replace('|', '%7C')}|{html.escape(label, quote=False)}>"
