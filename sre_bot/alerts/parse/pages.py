"""Finds an alert's runbook and dashboard among its links."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html import unescape
from typing import Any

from sre_bot.sources.slack_text import message_parts

_NAMES = {"runbook": re.compile("run ?book|play ?book", re.I), "dashboard": re.compile("dashboard", re.I)}
_LINK = re.compile(r"([^<>\n]{0,20})<(https?://[^<>|]+)(?:\|([^<>]*))?>")


def pages_among(links: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Picks the `runbook` and `dashboard` of an `Alert` from pairs of label and URL."""
    web = [(name, url) for name, url in links if url.startswith(("http://", "https://"))]
    named = [*web, *((url.partition("?")[0], url) for _, url in web)]
    found = {
        page: next((url for name, url in named if words.search(name)), None) for page, words in _NAMES.items()
    }
    return {page: url for page, url in found.items() if url}


def named_links(message: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Pairs of label and URL. A link with no label takes the words before it."""
    for part in message_parts(message):
        for before, url, label in _LINK.findall(part):
            yield label if label and label != url else before, unescape(url)
    for holder in (message, *(message.get("attachments") or ())):
        elements = (each for block in holder.get("blocks") or () for each in block.get("elements") or ())
        for button in (*(holder.get("actions") or ()), *elements):
            if isinstance(button, Mapping) and button.get("url"):
                yield str(button.get("text")), str(button["url"])
