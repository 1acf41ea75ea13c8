"""Fills `{name}` and `${SETTING}` in a manifest's text. What has no value is left out."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import cache
from typing import Any
from urllib.parse import quote

from sre_bot.domain.base import as_list
from sre_bot.sources.times import iso

Lookup = Callable[[str], Any]

_MARGIN = timedelta(minutes=5)
_FOR_EACH, _ITEM = "for_each", "item"
_PLACEHOLDER = re.compile(r"\$?\{([A-Za-z_][\w.]*)((?:\|\w+)*)\}")
_DOUBLED = re.compile(r"\{\{ *([\w.|]+) *\}\}")
_PIECE = re.compile(rf"\[\[(.*?)\]\]|{_PLACEHOLDER.pattern}", re.DOTALL)


def quoted(value: Any) -> str:
    """A string in the usual search syntax, which the value cannot break out of."""
    return '"' + _text(value).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _each(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: [convert(item) for item in value] if isinstance(value, list) else convert(value)


def _joined(separator: str) -> Callable[[Any], str]:
    return lambda value: separator.join(map(_text, as_list(value)))


FILTERS: dict[str, Callable[[Any], Any]] = {
    "quoted": _each(quoted),
    "words": lambda value: _text(value).split(),
    "terms": lambda value: re.findall(r"\w+", _text(value)) or [_text(value)],
    "url": _each(lambda value: quote(_text(value), safe="")),
    "text": _each(lambda value: _text(value)),
    "seconds": lambda time: int(time.timestamp()),
    "ms": lambda time: int(time.timestamp() * 1000),
    "earlier": lambda time: time - _MARGIN,
    "later": lambda time: time + _MARGIN,
    "or": _joined(" OR "),
    "and": _joined(" AND "),
    "spaces": _joined(" "),
    "commas": _joined(","),
}


def placeholders(template: Any) -> Iterator[tuple[str, list[str]]]:
    """Each name that a template of any shape uses, with its filters."""
    if isinstance(template, str):
        if doubled := _DOUBLED.search(template):
            raise ValueError(f"write {doubled[0]} with single braces, as {{{doubled[1]}}}")
        for name, filters in _PLACEHOLDER.findall(template):
            yield name, filters.split("|")[1:]
    elif isinstance(template, dict | list):
        own = _ITEM if _repeats(template) else None
        for item in template.values() if isinstance(template, dict) else template:
            yield from (found for found in placeholders(item) if found[0] != own)


def fill(template: Any, lookup: Lookup) -> Any:
    """None when nothing is left. A string that is one placeholder keeps its value's type."""
    if isinstance(template, dict):
        filled = {key: fill(item, lookup) for key, item in template.items()}
        return {key: item for key, item in filled.items() if item is not None} or None
    if isinstance(template, list):
        items = (item for entry in template for item in _items(entry, lookup))
        return [item for item in items if item is not None] or None
    if not isinstance(template, str):
        return template
    if match := _PLACEHOLDER.fullmatch(template):
        return _each(_plain)(_value(match[1], match[2], lookup))
    return fill_text(template, lookup)


def fill_text(template: str, lookup: Lookup) -> str | None:
    """None when a value is missing, unless it stands in `[[ ]]`: then only that part is left out."""
    text = _compiled(template)(lookup)
    return text and text.strip()


@cache
def _compiled(template: str) -> Callable[[Lookup], str | None]:
    """Parsed once, because a column's template is filled for every row."""
    first, *rest = _PIECE.split(template)
    pieces = [
        (None if optional is None else _compiled(optional), name, filters, after)
        for optional, name, filters, after in zip(*(rest[n::4] for n in range(4)), strict=True)
    ]

    def filled(lookup: Lookup) -> str | None:
        text = str(first)
        for optional, name, filters, after in pieces:
            value = (optional(lookup) or "") if optional else _value(name, filters, lookup)
            if value is None:
                return None
            text += _text(value) + after
        return text

    return filled


def _repeats(template: Any) -> bool:
    return isinstance(template, dict) and _FOR_EACH in template


def _items(entry: Any, lookup: Lookup) -> Iterator[Any]:
    """What one entry of a list becomes."""
    if _repeats(entry):
        rest = {key: part for key, part in entry.items() if key != _FOR_EACH}
        values = fill(entry[_FOR_EACH], lookup)
        for value in [] if values is None else as_list(values):
            yield from _items(rest, _with_item(lookup, value))
    elif _is_whole(entry, lookup):
        yield fill(entry, lookup)


def _with_item(lookup: Lookup, value: Any) -> Lookup:
    return lambda name: value if name == _ITEM else lookup(name)


def _is_whole(item: Any, lookup: Lookup) -> bool:
    """Whether all of a list item's fields are set. If not, `{field: state, value: "{state}"}` is dropped."""
    fields = item.values() if isinstance(item, dict) else ()
    return all(fill(field, lookup) is not None for field in fields)


def _value(name: str, filters: str, lookup: Lookup) -> Any:
    value = lookup(name)
    for step in filters.split("|")[1:]:
        value = None if value is None else FILTERS[step](value)
    return value


def _plain(value: Any) -> Any:
    return iso(value) if isinstance(value, datetime) else value


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ",".join(map(_text, value))
    return str(value).lower() if isinstance(value, bool) else str(_plain(value))
