"""What Slack refuses: oversized or malformed messages, and too many calls."""

import math
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sre_bot.demo.slack.workspace import Json, SlackRefusal

_MARKDOWN = MarkdownIt("commonmark").enable("table").disable("inline")
_SHOWN_KEYS = ("text", "title", "details", "output")
_BLOCK_TYPES = {"markdown", "section", "context", "actions", "header", "divider", "rich_text", "input"}

_PER_MINUTE = {
    **dict.fromkeys(("chat.startStream", "chat.stopStream", "conversations.list", "users.list"), 20),
    **dict.fromkeys(("chat.update", "chat.delete", "apps.connections.open"), 50),
    **dict.fromkeys(("conversations.history", "conversations.replies", "conversations.info"), 50),
    "users.conversations": 50,
    **dict.fromkeys(("chat.appendStream", "chat.postEphemeral", "users.info", "views.open"), 100),
    **dict.fromkeys(("files.getUploadURLExternal", "files.completeUploadExternal"), 100),
}


class RateLimits:
    def __init__(self) -> None:
        self.enabled = False
        self.speed = 1.0
        """How much faster than real time the limits' clock runs, so that tests need not take minutes."""
        self._calls: dict[str, deque[float]] = defaultdict(deque)

    def wait_for(self, method: str, channel: str) -> float:
        """Counts the call and returns 0 if the limit allows it; otherwise returns the seconds to wait."""
        if method == "chat.postMessage":
            key, allowed, period = channel, 1, 1
        else:
            key, allowed, period = method, _PER_MINUTE.get(method, 600), 60
        if not self.enabled:
            return 0
        now, calls = time.monotonic() * self.speed, self._calls[key]
        while calls and calls[0] <= now - period:
            calls.popleft()
        if len(calls) >= allowed:
            return math.ceil(calls[0] + period - now) / self.speed
        calls.append(now)
        return 0


def shown_text(value: Any) -> Iterator[str]:
    """Every piece of text that blocks or chunks display."""
    if isinstance(value, list):
        for item in value:
            yield from shown_text(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from [item] if key in _SHOWN_KEYS and isinstance(item, str) else shown_text(item)


def check_blocks(blocks: list[Json], modal: bool = False) -> None:
    markdown = [block["text"] for block in blocks if block.get("type") == "markdown"]
    tokens = [token for text in markdown for token in _MARKDOWN.parse(text)]
    expanded = sum(token.level == 0 and token.nesting >= 0 for token in tokens)
    ids = [block["block_id"] for block in blocks if "block_id" in block]
    _require(len(blocks) - len(markdown) + expanded <= (100 if modal else 50), "too many blocks")
    _require(not (modal and markdown), "markdown blocks are for messages only")
    _require(len(ids) == len(set(ids)), "block_id must be unique")
    _check_tables(tokens)
    for block in blocks:
        _check_block(block)
    if not modal and (sum(map(len, markdown)) > 12_000 or sum(map(len, shown_text(blocks))) > 13_200):
        raise SlackRefusal("msg_blocks_too_long")


def _check_block(block: Json) -> None:
    kind, elements = block.get("type"), block.get("elements", [])
    _require(kind in _BLOCK_TYPES, f"unsupported type: {kind}")
    if kind == "markdown":
        _require(bool(block["text"].strip()), "markdown must not be empty")
    elif kind == "section":
        fields = block.get("fields", [])
        _require(len(fields) <= 10 and all(len(field["text"]) <= 2000 for field in fields), "fields")
        _require(bool(fields) or 1 <= len(block["text"]["text"]) <= 3000, "section text")
    elif kind == "header":
        _require(1 <= len(block["text"]["text"]) <= 150, "header text")
    elif kind == "context":
        _require(1 <= len(elements) <= 10, "context elements")
        _require(all(1 <= len(element["text"]) <= 3000 for element in elements), "context text")
    elif kind == "actions":
        _require(1 <= len(elements) <= 25, "actions elements")
        _require(len({button["action_id"] for button in elements}) == len(elements), "action_id repeats")
        for button in elements:
            _require(len(button["text"]["text"]) <= 75 and len(button["action_id"]) <= 255, "button")
            _require(len(button.get("value", "")) <= 2000, "button value")


def _check_tables(tokens: list[Token]) -> None:
    rows = columns = characters = 0
    in_table = False
    for token in tokens:
        if token.type in ("table_open", "table_close"):
            in_table, rows, columns = token.type == "table_open", 0, 0
        rows += token.type == "tr_open"
        columns += token.type == "th_open"
        characters += len(token.content) if in_table else 0
        _require(rows <= 100 and columns <= 20 and characters <= 10_000, "table is too large")


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise SlackRefusal("invalid_blocks", response_metadata={"messages": [f"[ERROR] {problem}"]})
