"""Extracts the part of each log entry that identifies its pattern, fast enough to run on every line."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc
from pydantic_core import from_json

from sre_bot.summaries.log_events.fields import flattened
from sre_bot.summaries.log_events.keys import KEYS, Meaning
from sre_bot.summaries.log_events.message_templates import TEMPLATE_KEYS, filled
from sre_bot.summaries.log_events.preamble import COLOURS

_HALF = 300
"""Characters kept from each end of an entry of many lines. Java's root cause is last and Python's first."""
_TELLING: tuple[Meaning, ...] = ("message", "error_type", "error", "stack", "status", "path")
_ORDER = {key: at for at, key in enumerate(dict.fromkeys(key for each in _TELLING for key in KEYS[each]))}
_ROOTS = {*_ORDER, *(key.partition(".")[0] for key in _ORDER)}
_STATUS, _PATH, _MESSAGE = set(KEYS["status"]), set(KEYS["path"]), set(KEYS["message"])
_FRAMES = (
    r'(?:\n\s+(?:at |from |\.\.\. )[^\n]*|\n  File "[^\n]*(?:\n    [^\n]*)*|\n[^\n]*\n\t[^\n]*\.go:[^\n]*)+'
)


def gists(entries: pa.Array) -> pa.Array:
    """The entries without colours, stack frames, or JSON fields that vary, such as times and ids."""
    entries = _changed(entries, pc.match_substring(entries, '{"'), _of_json)
    entries = _changed(entries, pc.match_substring(entries, "\x1b"), _without_colours)
    return _changed(entries, pc.match_substring(entries, "\n"), _without_frames)


def _changed(entries: pa.Array, chosen: pa.Array, change: Callable[[pa.Array], pa.Array]) -> pa.Array:
    if not pc.any(chosen).as_py():
        return entries
    return pc.replace_with_mask(entries, chosen, change(entries.filter(chosen)))


def _of_json(entries: pa.Array) -> pa.Array:
    return pa.array(map(_json_gist, entries.to_pylist()), entries.type)


def _json_gist(entry: str) -> str:
    first, newline, rest = entry.partition("\n")
    at = first.find('{"')
    try:
        document = from_json(first[at:]) if at >= 0 and first[-1] == "}" else {}
    except ValueError:
        return entry
    fields = flattened({key: document[key] for key in _ROOTS.intersection(document)})
    keys = sorted(_ORDER.keys() & fields.keys(), key=_ORDER.__getitem__)
    if not document or not (at or keys):
        return entry
    if keys and keys[0] in TEMPLATE_KEYS:
        fields[keys[0]] = filled(fields[keys[0]], flattened(document))
    has_words = at or not _MESSAGE.isdisjoint(keys)
    parts = (
        f"status={fields[key]}" if key in _STATUS else fields[key]
        for key in keys
        if not (has_words and key in _PATH)
    )
    return f"{first[:at]}{' '.join(parts)}{newline}{rest}"


def _without_colours(entries: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(entries, COLOURS, "")


def _without_frames(entries: pa.Array) -> pa.Array:
    headers = pc.replace_substring_regex(entries, _FRAMES, "").to_pylist()
    ends = (text if len(text) <= 2 * _HALF else f"{text[: _HALF - 1]} {text[-_HALF:]}" for text in headers)
    return pa.array(ends, entries.type)
