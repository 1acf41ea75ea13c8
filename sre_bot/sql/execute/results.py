"""DuckDB's output in a form that every reader of a result can turn into Python values."""

import re
from contextlib import suppress
from datetime import timedelta
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.sql.errors import QueryError

_TEXT = pa.string()


def readable(table: pa.Table, names: list[str]) -> pa.Table:
    columns = [_column(name, column) for name, column in zip(names, table.columns, strict=True)]
    return pa.table(columns, _distinct(names))


def _column(name: str, column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    if (kind := column.type) == _TEXT:
        return column
    if kind == pa.decimal128(38, 0):
        # DuckDB sums integers into 128 bits, which would reach Python as Decimal.
        with suppress(pa.ArrowInvalid):
            return column.cast(pa.int64())
    if kind == pa.timestamp("ns"):
        column = column.cast(pa.timestamp("us"), safe=False)
    try:
        if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
            pc.min_max(column).as_py()
        elif pa.types.is_interval(kind):
            return _intervals(column.to_pylist())
        elif pa.types.is_nested(kind) and re.search(r"timestamp\[|date32", str(kind)):
            column.to_pylist()
    except (OverflowError, ValueError):
        raise QueryError(f"{name} holds a time outside the years 1 to 9999; cast it to VARCHAR") from None
    return column


def _intervals(values: list[Any]) -> pa.Array:
    """Durations, or text that casts back to INTERVAL if there are months, which have no one length."""
    spans = [each and timedelta(each.days, microseconds=each.nanoseconds // 1000) for each in values]
    if not any(each and each.months for each in values):
        return pa.array(spans, pa.duration("us"))
    texts = (each and f"{each.months} months {span}" for each, span in zip(values, spans, strict=True))
    return pa.array([text and text.replace(",", "") for text in texts])


def _distinct(names: list[str]) -> list[str]:
    """Numbers repeated names as DuckDB does in a subquery, so that a row read as a mapping loses nothing."""
    taken: dict[str, None] = {}
    for name in names:
        candidate, number = name, 0
        while candidate in taken:
            number += 1
            candidate = f"{name}_{number}"
        taken[candidate] = None
    return list(taken)
