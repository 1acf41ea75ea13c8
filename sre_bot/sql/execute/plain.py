"""Answers a plain SELECT over a small table in this process, so that a brief needs no SQL worker.

Its cost is bounded by the rows that are here already. Whatever needs a cast is left to DuckDB.
"""

from datetime import datetime
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.sql.plan.plain import ColumnTest, PlainSelect

_MOST_ROWS = 100_000
_MOST_BYTES = 16 * 2**20
_COMPARED_WITH = {pa.string(): str, pa.int64(): int, pa.timestamp("us", "UTC"): datetime}
_COMPARISONS = {"=": pc.equal, "<": pc.less, "<=": pc.less_equal, ">": pc.greater, ">=": pc.greater_equal}


def answer_plain(select: PlainSelect, table: pa.Table) -> pa.Table | None:
    """What DuckDB would give, or None where it must be asked."""
    if len(table) > _MOST_ROWS or table.get_total_buffer_size() > _MOST_BYTES or not _fits(select, table):
        return None
    passing = (reduce(pc.or_kleene, (_passes(test, table) for test in group)) for group in select.where)
    if select.where and not pc.all(kept := reduce(pc.and_kleene, passing), skip_nulls=False).as_py():
        table = table.filter(kept)
    if order := select.order:
        table = table.sort_by([(order.column, "descending" if order.descending else "ascending")])
    table = pa.table({name: _as_duckdb_gives(table[name]) for name in select.columns})
    if select.is_distinct:
        rows = list(zip(*(column.to_pylist() for column in table.columns), strict=True))
        table = table.take(pa.array({row: at for at, row in enumerate(rows)}.values(), pa.int64()))
    return table.slice(0, select.limit).combine_chunks()


def _fits(select: PlainSelect, table: pa.Table) -> bool:
    types = dict(zip(table.column_names, table.schema.types, strict=True))
    tests = [test for group in select.where for test in group]
    ranked = [select.order.column] if select.order else []
    compared = [*ranked, *(select.columns if select.is_distinct else ()), *(test.column for test in tests)]
    return (
        len(types.keys() & select.columns) == len(select.columns)
        and not (select.is_distinct and select.order)
        and all(types.get(name) in _COMPARED_WITH for name in compared)
        and all(type(value) is _COMPARED_WITH[types[test.column]] for test in tests for value in test.values)
    )


def _passes(test: ColumnTest, table: pa.Table) -> pa.ChunkedArray:
    column = table[test.column]
    values = pa.array(test.values, column.type)
    match test.operator:
        case "IS NULL":
            return pc.is_null(column)
        case "IS NOT NULL":
            return pc.is_valid(column)
        case "IN":
            return pc.is_in(column, values)
        case "BETWEEN":
            return pc.and_(pc.greater_equal(column, values[0]), pc.less_equal(column, values[1]))
    return _COMPARISONS[test.operator](column, values[0])


def _as_duckdb_gives(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return column.cast(pa.string()) if column.type == pa.json_() else column
