"""A rule finds the spans of a text that are secret, and `hidden` replaces them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

MARKER = "[redacted]"

Span = tuple[int, int]
Find = Callable[[str], Iterable[Span]]


@dataclass(frozen=True)
class Rule:
    cue: str
    """A pattern that the text, in lower case, holds whenever `find` would find something.

    Arrow looks for it to pass clean rows without calling Python, so it must be valid in RE2.
    """
    find: Find
    quick: bool = False
    """Python skips the cue, because `find` is just as fast on a clean text."""


def matching(pattern: str, accept: Callable[[re.Match[str]], bool] | None = None) -> Find:
    """Finds the last group that took part in each match, or the whole match if there is none."""
    compiled = re.compile(pattern, re.ASCII)

    def find(text: str) -> Iterator[Span]:
        for match in compiled.finditer(text):
            if not accept or accept(match):
                yield match.span(match.lastindex or 0)

    return find


def hidden(text: str, spans: Iterable[Span]) -> str:
    """Replaces the spans with markers. The number of lines is kept, so that line numbers still hold."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    parts, position = [], 0
    for start, end in merged:
        parts += [text[position:start], MARKER, f"\n{MARKER}" * text.count("\n", start, end)]
        position = end
    return "".join(parts) + text[position:]


def lowered(text: str) -> str:
    """Lower case with the same length, so that offsets still hold. `str.lower` can change the length."""
    return text.lower() if text.isascii() else text.encode("ascii", "replace").decode().lower()
