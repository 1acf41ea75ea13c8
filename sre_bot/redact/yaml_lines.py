"""Secrets that only YAML's indentation shows, in a whole file or in a hunk of its diff."""

import re
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass, field

from sre_bot.redact.looks import Suspicion, look_of
from sre_bot.redact.names import describes, holds_secret, threshold_for
from sre_bot.redact.spans import MARKER, Rule, Span

_INDENTED = re.compile(r"\n[+-]? ")
_IS_DIFF = re.compile(r"^(?:@@ |\+|-  |-\w)", re.MULTILINE)
_DOCUMENT = re.compile(r"(?ms).*?(?:^[ +-]?---\r?$|\Z)")
_LINE = re.compile(r"(?P<indent> *)(?P<item>- +)?(?:[\"']?(?P<key>[\w./-]{1,253})[\"']?:(?: +|$))?")
_KIND = re.compile(r"kind: [\"']?(Secret|ConfigMap)\b|type: [\"']?(Opaque|kubernetes\.io/)")
_HUNK_HEADING = re.compile(r"@@ [-+\d, ]+@@ ")
_BASE64 = re.compile(r"(?:[A-Za-z\d+/]{4})+(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?")
_BLOCK = re.compile(r"[|>][+-]?\d?")
_ANYTHING = Suspicion.HARMLESS


@dataclass
class _Mapping:
    """A YAML mapping that is still open: the keys at one indentation under one parent."""

    column: int
    inherited: Suspicion | None = None
    is_data: bool = False
    label: Suspicion | None = None
    values: list[tuple[str, Span]] = field(default_factory=list)
    opened: str = ""
    """Its latest key, to which deeper lines belong."""
    opened_block: bool = False


class _Document:
    def __init__(self, text: str, is_diff: bool) -> None:
        kinds = {match[1] or "Secret" for match in _KIND.finditer(text)}
        self._is_secret, self._may_be_secret = "Secret" in kinds, "ConfigMap" not in kinds
        self._is_diff = is_diff
        self._open: list[_Mapping] = []
        self._removed_item = False

    def read(self, line: str, offset: int) -> Iterator[Span]:
        heading = _HUNK_HEADING.match(line)
        skip = heading.end() if heading else int(self._is_diff and line.startswith(("+", "-", " ")))
        if heading:
            self._open.clear()
        parts = _LINE.match(line, skip)
        if not parts or not line[skip:].strip() or line[parts.end("indent")] == "#":
            return
        column = max(parts.end("indent"), parts.end("item")) - skip
        # A diff shows a changed first line of an item twice.
        is_new_item = bool(parts["item"]) and not (self._removed_item and line.startswith("+"))
        self._removed_item = bool(skip and parts["item"]) and line.startswith("-")
        while self._open and self._open[-1].column >= column + (not is_new_item):
            self._open.pop()
        parent = self._open[-1] if self._open else None
        if parent and parent.column < column and parent.opened_block:
            threshold = self._threshold(parent, parent.opened)
            if threshold is not None and threshold <= Suspicion.MIXED:
                yield offset + parts.end("indent"), offset + len(line)
            return
        if not parent or parent.column < column:
            self._open.append(self._child(parent, column))
        yield from self._entry(self._open[-1], parts["key"] or "", line[parts.end() :], offset + parts.end())

    def _child(self, parent: _Mapping | None, column: int) -> _Mapping:
        if not parent:
            return _Mapping(column)
        if parent.opened == "stringData" or (parent.opened == "data" and self._is_secret):
            return _Mapping(column, _ANYTHING)
        threshold = self._threshold(parent, parent.opened)
        # `secret:` and `auth:` also head blocks of ordinary settings, so plain words under them are kept.
        return _Mapping(column, threshold and max(threshold, Suspicion.MIXED), parent.opened == "data")

    def _threshold(self, mapping: _Mapping, key: str) -> Suspicion | None:
        if mapping.inherited is _ANYTHING:
            return _ANYTHING
        own = mapping.label if key == "value" else threshold_for(key)
        return own or (None if describes(key) else mapping.inherited)

    def _entry(self, mapping: _Mapping, key: str, rest: str, offset: int) -> Iterator[Span]:
        written = rest.partition(" #")[0].rstrip()
        mapping.opened, mapping.opened_block = key if not written else "", bool(_BLOCK.fullmatch(written))
        if mapping.opened_block:
            mapping.opened = key
        if mapping.opened or not written:
            return
        value = written.strip("\"'")
        start = offset + written.find(value)
        span = start, start + len(value)
        if key in ("name", "key"):
            mapping.label = mapping.label or threshold_for(value)
        elif key == "value":
            mapping.values.append((value, span))
        if mapping.label:
            yield from (where for each, where in mapping.values if holds_secret(mapping.label, each))
            mapping.values.clear()
        if mapping.inherited is _ANYTHING:
            is_secret = bool(value) and not value.startswith(("{{", "${", MARKER))
        else:
            is_inherited = not describes(key) and holds_secret(mapping.inherited, value)
            is_secret = is_inherited or (bool(key) and self._is_encoded(mapping, value))
        if is_secret:
            yield span

    def _is_encoded(self, mapping: _Mapping, value: str) -> bool:
        """A hunk may show neither `kind: Secret` nor `data:`, but a Secret's values are all in base64."""
        is_in_data = mapping.is_data or (self._is_diff and len(self._open) == 1 and mapping.column > 0)
        if not (is_in_data and self._may_be_secret and _BASE64.fullmatch(value)):
            return False
        decoded = b64decode(value)
        if decoded.isascii() and decoded.decode().replace("\n", "").isprintable():
            return len(value) >= 8
        is_hex = value in (value.lower(), value.upper())
        return not is_hex and look_of(value) is Suspicion.RANDOM and (mapping.is_data or value.endswith("="))


def _find(text: str) -> Iterator[Span]:
    if ":" not in text or not (text.startswith(("+ ", "- ")) or _INDENTED.search(text)):
        return
    is_diff = bool(_IS_DIFF.search(text))
    for part in _DOCUMENT.finditer(text):
        document, offset = _Document(part[0], is_diff), part.start()
        for line in part[0].split("\n"):
            yield from document.read(line.removesuffix("\r"), offset)
            offset += len(line) + 1


YAML = Rule(
    rf"(?:^[+-] |{_INDENTED.pattern}) *(?:- +)?[\w\"'./-]+:|:(?: [|>].?.?)?\r?\n[+-]? ", _find, quick=True
)
