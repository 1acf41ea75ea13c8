"""Splits Markdown into pieces that each fit one Slack message and read well alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

# Slack allows 12,000 characters and 50 blocks; the rest is left for progress lines and buttons.
MAX_BYTES = 9_500
MAX_BLOCKS = 36
MAX_TABLE_ROWS = 100

_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
_GAP = "\n\n"


@dataclass(frozen=True)
class _Block:
    text: str
    is_heading: bool = False


def split_markdown(markdown: str, limit: int = MAX_BYTES) -> list[str]:
    """A table or code fence that is too long for one message is closed, and opened again in the next."""
    pages: list[list[_Block]] = []
    room = 0
    for block in _blocks(markdown, limit):
        needed = _size(block.text) + len(_GAP)
        if not pages or needed > room or len(pages[-1]) >= MAX_BLOCKS:
            heading = _take_heading(pages[-1], limit - needed) if pages else []
            pages.append(heading)
            room = limit + len(_GAP) - sum(_size(each.text) + len(_GAP) for each in heading)
        pages[-1].append(block)
        room -= needed
    return [_GAP.join(block.text for block in page) for page in pages]


def markdown_blocks(markdown: str) -> list[str]:
    """Splits Markdown into its headings, paragraphs, lists, tables and code fences."""
    return [block.text for block in _blocks(markdown, MAX_BYTES)]


def _take_heading(page: list[_Block], room: int) -> list[_Block]:
    """A heading at the foot of a page moves to the next, with the text that it announces."""
    return [page.pop()] if len(page) > 1 and page[-1].is_heading and _size(page[-1].text) <= room else []


@lru_cache(128)
def _blocks(markdown: str, limit: int) -> tuple[_Block, ...]:
    """Cached, because a run's messages are laid out again at each edit, mostly from the same text."""
    return tuple(_parse_blocks(markdown, limit))


def _parse_blocks(markdown: str, limit: int) -> Iterator[_Block]:
    lines = re.split(r"\r\n?|\n", markdown)
    tokens = _PARSER.parse(markdown)
    starts = [(index, token) for index, token in enumerate(tokens) if token.level == 0 and token.map]
    # Each block runs to the start of the next, so that no line falls between two.
    edges = [0, *(_first_line(token) for _, token in starts[1:]), len(lines)]
    for (index, token), first, end in zip(starts, edges, edges[1:], strict=False):
        text = "\n".join(lines[first:end]).strip("\n")
        if token.type == "table_open":
            rows = text.split("\n")
            parts = _framed(rows[2:], "\n".join(rows[:2]) + "\n", "", limit, MAX_TABLE_ROWS - 1)
        elif _size(text) <= limit:
            parts = [text]
        elif token.type == "fence":
            head, tail = f"{token.markup}{token.info[:30]}\n", f"\n{token.markup}"
            parts = _framed(token.content.removesuffix("\n").split("\n"), head, tail, limit)
        else:
            items = [first, *_item_lines(tokens, index)[1:], end]
            pieces = ["\n".join(lines[a:b]) for a, b in pairwise(items)]
            parts = _framed(pieces, "", "", limit)
        yield from (_Block(part, token.type == "heading_open") for part in parts if part.strip())


def _first_line(token: Token) -> int:
    return token.map[0] if token.map else 0


def _item_lines(tokens: list[Token], start: int) -> list[int]:
    """Where each item of a list begins; nothing for any other block."""
    found = []
    for index in range(start + 1, len(tokens)):
        if tokens[index].level == 0:
            break
        if tokens[index].type == "list_item_open" and tokens[index].level == 1:
            found.append(_first_line(tokens[index]))
    return found


def _framed(pieces: list[str], head: str, tail: str, limit: int, most: int | None = None) -> list[str]:
    """Packs the pieces into groups that fit the limit, each wrapped in `head` and `tail`, such as a fence."""
    if _size(head + tail) > limit // 2:
        pieces, head, tail = [head.rstrip("\n"), *pieces, tail.lstrip("\n")], "", ""
    room = limit - _size(head + tail)
    groups: list[list[str]] = [[]]
    used = 0
    for piece in (part for whole in pieces for part in _cut(whole, room)):
        if groups[-1] and (used + _size(piece) > room or len(groups[-1]) == most):
            groups.append([])
            used = 0
        groups[-1].append(piece)
        used += _size(piece) + 1
    return [(head + "\n".join(group) + tail).strip("\n") for group in groups]


def _cut(text: str, limit: int) -> Iterator[str]:
    """Splits one piece that is longer than a message, at a line break or else at a space."""
    position = 0
    while len(fitting := _prefix(text[position : position + limit], limit)) < len(text) - position:
        end = next((at for mark in "\n " if (at := fitting.rfind(mark)) > len(fitting) // 2), len(fitting))
        yield fitting[:end]
        position += end + (end < len(fitting))
    yield text[position:]


def _prefix(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")


def _size(text: str) -> int:
    return len(text.encode())
