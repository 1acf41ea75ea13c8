"""Answers a plain SELECT over a small table in this process, so that a brief needs no SQL worker.

This is safe outside the sandbox, since its cost is bounded by the rows already fetched.
"""

from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.sql.plan.plain import ColumnTest, PlainSelect

_MOST_ROWS = 100_000
_MOST_BYTES = 16 * 2**20
_JSON = pa.json_()
_COMPARISONS = {"=": pc.equal, "<": pc.less, "<=": pc.less_equal, ">": pc.greater, ">=": pc.greater_equal}


def answer_plain(select: PlainSelect, table: pa.Table) -> pa.Table | None:
    """The same rows that DuckDB would give, or None if the table is too large to handle here."""
    if len(table) > _MOST_ROWS or table.get_total_buffer_size() > _MOST_BYTES:
        return None
    passing = (reduce(pc.or_kleene, (_passes(test, table) for test in group)) for group in select.where)
    if (
        select.where
        and len(table)
        and not pc.all(kept := reduce(pc.and_kleene, passing), skip_nulls=False).as_py()
    ):
        table = table.filter(kept)
    if (order := select.order) and len(table) > 1:
        table = table.sort_by([(order.column, "descending" if order.descending else "ascending")])
    table = table.select(select.columns)
    if _JSON in table.schema.types:
        table = pa.table({name: _as_duckdb_gives(table[name]) for name in select.columns})
    if select.is_distinct:
        rows = list(zip(*(column.to_pylist() for column in table.columns), strict=True))
        table = table.take(pa.array({row: at for at, row in enumerate(rows)}.values(), pa.int64()))
    return table.slice(0, select.limit).combine_chunks()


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
    return column.cast(pa.string()) if column.type == _JSON else column
