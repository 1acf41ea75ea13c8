"""An app's Slack message, reduced to the parts that alerts are read from."""

import colorsys
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sre_bot.domain.labels import read_labels
from sre_bot.sources.slack_text import message_links, message_parts, message_text, plain

Colour = Literal["red", "amber", "green"]

_NAMED_COLOURS: dict[str, Colour] = {"danger": "red", "warning": "amber", "good": "green"}
_EMOJI_COLOURS: dict[Colour, str] = {
    "red": r":(?:\w*red_\w+|rotating_light|fire|x|sos|boom|no_entry|exclamation):|[🔴🟥🚨🔥❌🆘⛔❗]",
    "amber": r":(?:warning|large_(?:orange|yellow)_\w+):|[⚠🟠🟡🔶]",
    "green": r":(?:\w*green_\w+|white_check_mark|heavy_check_mark):|[✅🟢🟩💚✔]",
}
_DECORATION = re.compile(r"(?<![\w:])(?::[a-z0-9_+-]+:)+|[*`\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]")
_LONGEST_LINE = 1000
_MENTIONS = re.compile(r"^(?:\s*@[\w^-]+)+[\s:,]*")


@dataclass(frozen=True)
class AlertPost:
    poster: str
    text: str
    lines: list[str]
    """The lines that have words in them, without emoji or emphasis. The first is the headline."""
    body: str
    """The text under the headline, with its repeated and blank lines."""
    author: str
    """The line above an attachment, where some senders name the subject."""
    fallback: str
    links: list[str]
    labels: dict[str, str]
    bar: Colour | None
    emoji: Colour | None

    @property
    def colour(self) -> Colour | None:
        return self.bar or self.emoji

    @property
    def headline(self) -> str:
        return self.lines[0] if self.lines else ""

    def link(self, pattern: str) -> str | None:
        return next((url for url in self.links if re.search(pattern, url)), None)


def post_from(message: Mapping[str, Any]) -> AlertPost:
    text = message_text(message)
    attachment: Mapping[str, Any] = next(iter(message.get("attachments") or ()), {})
    parts = "\n".join(filter(None, map(plain, message_parts(message)))).strip().split("\n")
    # With no title of its own, a post begins with its first member.
    is_titled = bool(attachment.get("title") or message.get("text") or message.get("blocks"))
    undecorated = (
        _MENTIONS.sub("", " ".join(_DECORATION.sub(" ", line[:_LONGEST_LINE]).split()))
        for line in text.splitlines()
    )
    return AlertPost(
        poster=str((message.get("bot_profile") or {}).get("name") or message.get("username") or ""),
        text=text,
        lines=[line.replace(" :", ":") for line in undecorated if re.search(r"\w", line)],
        body="\n".join(parts[is_titled:]),
        author=plain(str(attachment.get("author_name") or "")).strip(),
        fallback=plain(str(attachment.get("fallback") or "")),
        links=message_links(message),
        labels=read_labels(text),
        bar=_bar_colour(str(attachment.get("color") or "")),
        emoji=_emoji_colour("\n".join(text.splitlines()[:2]) + str(message.get("icon_emoji") or "")),
    )


def _bar_colour(colour: str) -> Colour | None:
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}", colour):
        return _NAMED_COLOURS.get(colour)
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(colour.lstrip("#")))
    degrees = hue * 360
    if saturation < 0.3 or 170 < degrees < 335:
        return None
    return "amber" if 20 < degrees <= 70 else "green" if 70 < degrees <= 170 else "red"


def _emoji_colour(text: str) -> Colour | None:
    """The most severe emoji colour on the first line that has one."""
    lines = text.splitlines()
    found = (colour for line in lines for colour, emoji in _EMOJI_COLOURS.items() if re.search(emoji, line))
    return next(found, None)
