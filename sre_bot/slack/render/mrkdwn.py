"""Slack's own markup. Unlike Markdown it can show a time in each reader's zone."""

import html
import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from sre_bot.slack.render.blocks import inert
from sre_bot.sources.slack_text import Json, plain
from sre_bot.text.figures import clock
from sre_bot.text.safe import ADDRESS, code, fence, web_address

_CODE_SPAN = re.compile(r"`([^`]+)`")
_CLOCK = (
    r"(?<![\w:.-])(?:(?P<day>\d{1,2} (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)) )?"
    r"(?P<hour>[01]\d|2[0-3]):(?P<minute>[0-5]\d)(?![\w:])(?: UTC)?"
)
_NEAR = timedelta(hours=12)


def section(text: str) -> Json:
    return {"type": "section", "text": _element(text)}


def context(text: str) -> Json:
    return {"type": "context", "elements": [_element(text)]}


def visible_length(markup: str) -> int:
    return len(plain(markup).replace("\u200b", ""))


def mention(user: str) -> str:
    return f"<@{user}>"


def local_time(time: datetime, now: datetime) -> str:
    shape = "{time}" if abs(now - time) < _NEAR else "{date_short_pretty} {time}"
    return f"<!date^{int(time.timestamp())}^{shape}|{clock(time, now)} UTC>"


def anchor(label: str, url: str | None) -> str:
    """Only a web address becomes a link, and not under a label that looks like another address."""
    address = url and not ADDRESS.search(label) and web_address(url)
    return f"<{html.escape(address, quote=False)}|{_escape(label)}>" if address else _escape(label)


def code_block(text: str) -> str:
    return "```" + html.escape(fence(text).strip("`\n"), quote=False) + "```"


def inline(text: str, links: Mapping[str, str], now: datetime) -> str:
    """Escapes untrusted text. Words in `links` become links, and UTC times show in the reader's zone."""
    parts = _CODE_SPAN.split(" ".join(text.split()))
    return "".join(
        _code(part, links) if index % 2 else _prose(part, links, now) for index, part in enumerate(parts)
    )


def _code(text: str, links: Mapping[str, str]) -> str:
    return anchor(text, links[text]) if text in links else html.escape(code(text), quote=False)


def _prose(text: str, links: Mapping[str, str], now: datetime) -> str:
    known = sorted((word for word in links if word and word in text), key=len, reverse=True)
    words = "|".join(map(re.escape, known)) or "(?!)"
    pieces, position = [], 0
    for match in re.finditer(rf"(?<![\w/-])(?:{words})(?![\w/-])|{_CLOCK}", text):
        pieces.append(_escape(text[position : match.start()]))
        if match["hour"] is None:
            pieces.append(anchor(match[0], links[match[0]]))
        else:
            time = _time_of(match, now)
            pieces.append(local_time(time, now) if time else match[0])
        position = match.end()
    return "".join([*pieces, _escape(text[position:])])


def _time_of(match: re.Match[str], now: datetime) -> datetime | None:
    """The moment nearest to `now` that matches a time written by `clock`, such as `14:05`."""
    today = now.astimezone(UTC).replace(hour=int(match["hour"]), minute=int(match["minute"]), second=0)
    days = (today - timedelta(days=back) for back in range(-1, 360 if match["day"] else 2))
    fitting = (day for day in days if match["day"] in (None, f"{day.day} {day:%b}"))
    return min(fitting, key=lambda time: abs(now - time), default=None)


def _escape(text: str) -> str:
    """This markup has no escape for an asterisk or a backtick, so look-alikes stand in."""
    return html.escape(inert(text), quote=False).replace("*", "\u2217").replace("`", "\u02cb")


def _element(text: str) -> Json:
    return {"type": "mrkdwn", "text": text, "verbatim": True}
