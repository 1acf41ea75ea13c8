"""Infers the types of a file's columns. A column stays text if any value would change or is ambiguous."""

import json
from contextlib import suppress
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.sources.table import ColumnType

_TIMESTAMP = pa.timestamp("us", "UTC")
_TYPES: dict[pa.DataType, ColumnType] = {
    pa.string(): "text",
    pa.int64(): "int",
    pa.float64(): "float",
    pa.bool_(): "bool",
    _TIMESTAMP: "timestamp",
    pa.list_(pa.string()): "text[]",
}
_WHOLE = r"^(0|-?[1-9]\d*)$"
# Only numbers that survive a float: up to 15 digits, and no trailing zero as in 2.10.
_FRACTION = r"^-?(0|[1-9]\d{0,14})(\.0|\.\d*[1-9])?(e[-+]\d\d)?$"
_ISO_TIME = r"^\d{4}-\d\d-\d\d([T ]\d\d:\d\d|$)"
_FIGURE = (
    r"(?i)^[-+−(v]?\p{Sc}?\pZ?\.?\pN[-\pN\pZ.．,:/'’()]*(e[-+]?\d+|([a-zµ/]{1,3}[\d.]*){1,2}"
    r"|seconds|minutes|hours|days)?\pZ?[%)\p{Sc}]?$|^\d+[-./]\d+[-./]\d+\b"
    r"|^(\pL{3,9},? )?(\d\d?[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\pL*[ ,.-]+\d"
)
"""What a reader would expect to sort as a number or a time, such as `1200ms` or `2 Jan 2027`."""


def column_type(kind: pa.DataType) -> ColumnType:
    return _TYPES.get(kind, "json")


def from_text(column: Any) -> Any:
    """Converts a column of text, but to numbers only if each would print as it was written."""
    text = pc.if_else(pc.equal(column, ""), pa.scalar(None, pa.string()), column)
    if text.null_count == len(text):
        return text
    with suppress(pa.ArrowInvalid):
        if _all_match(text, _WHOLE):
            return text.cast(pa.int64())
        if _all_match(text, _FRACTION) and _survives_float(text):
            return text.cast(pa.float64())
        if _all_match(text, "(?i)^(true|false)$"):
            return pc.utf8_lower(text).cast(pa.bool_())
    times = _times(text)
    return text if times is None else times


def _survives_float(text: Any) -> bool:
    long = text.filter(pc.greater(pc.utf8_length(text), 15)).to_pylist()
    return all(Decimal(repr(float(value))) == Decimal(value) for value in long)


def from_json(values: list[Any]) -> Any:
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {str}:
        text = pa.array([value and value.encode(errors="replace").decode() for value in values], pa.string())
        times = _times(text) if kinds else None
        return text if times is None else times
    with suppress(OverflowError, pa.ArrowInvalid):
        if kinds in ({bool}, {int}, {float}, {int, float}):
            return pa.array(values)
    if kinds == {list} and all(isinstance(item, str) for value in values for item in value or ()):
        return pa.array(values, pa.list_(pa.string()))
    nested = bool(kinds & {list, dict})
    texts = [
        value if value is None or (isinstance(value, str) and not nested) else json.dumps(value)
        for value in values
    ]
    return pa.array(texts, pa.json_() if nested else pa.string())


def from_parquet(column: Any) -> Any:
    kind, types = column.type, pa.types
    if types.is_dictionary(kind):
        return from_parquet(column.cast(kind.value_type))
    if kind in _TYPES or types.is_nested(kind):
        return column
    if types.is_timestamp(kind) or types.is_date(kind):
        return column.cast(_TIMESTAMP, safe=False)
    if types.is_floating(kind):
        return column.cast(pa.float64())
    if types.is_integer(kind) or types.is_decimal(kind):
        return from_text(
            pc.replace_substring_regex(column.cast(pa.string()), r"\.0+$|(\.\d*[1-9])0+$", r"\1")
        )
    with suppress(pa.ArrowException):
        return column.cast(pa.string())
    return pa.array([None if value is None else str(value) for value in column.to_pylist()], pa.string())


def odd_value(column: Any) -> str | None:
    """A value that kept a column as text although most of it looks like numbers or times."""
    if column.type != pa.string():
        return None
    values = column.drop_null()
    if (pc.mean(pc.match_substring_regex(values, _FIGURE).cast(pa.int8())).as_py() or 0) < 0.5:
        return None
    odd = values.filter(pc.invert(pc.match_substring_regex(values, f"{_FRACTION}|{_ISO_TIME}")))
    value: str = (odd if len(odd) else values)[0].as_py()
    return value


def json_number(text: str) -> int | float:
    """A float would lose the last digits of an id that was written as 1234567890123456789.0."""
    whole, _, fraction = text.partition(".")
    return int(whole) if set(fraction) == {"0"} else float(text)


def _times(text: Any) -> Any:
    """ISO 8601, in UTC unless it names a zone. Other forms stay text: 01/02/2027 is two different days."""
    if not _all_match(text, _ISO_TIME):
        return None
    for pattern, replacement in (
        (r"^(.{10})$", r"\1T00:00"),
        (r" ?(UTC|GMT)$", "Z"),
        (r" ([-+][\d:]+)$", r"\1"),
        (r"(\.\d{6})\d+", r"\1"),
        (r"^(.{11}[\d:.]+)$", r"\1Z"),
    ):
        text = pc.replace_substring_regex(text, pattern, replacement)
    with suppress(pa.ArrowInvalid):
        return text.cast(_TIMESTAMP)
    return None


def _all_match(text: Any, pattern: str) -> bool:
    return bool(pc.all(pc.match_substring_regex(text, pattern)).as_py())
