"""Any table as text: whole if it fits, or else its columns' ranges with the first rows and the outliers."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.summaries.cells import cell, clip, one_line, size, take
from sre_bot.summaries.series_digest import is_measure

_FEW_VALUES = 8
_FOOTER = 110
_SHORTEST_CELL = 100


def whole_rows(table: pa.Table, room: int, longest_cell: int | None = None) -> list[str] | None:
    """The whole table as lines, or None if it does not fit."""
    if table.num_rows > room:
        return None
    lines = take(_with_heading(table, _records(table), longest_cell), room)
    return lines if len(lines) > table.num_rows else None


def digest_code(table: pa.Table, room: int) -> list[str] | None:
    """Source is read in order, so it is cut at the end. None when the table is not numbered lines."""
    if not is_code(table):
        return None
    lines = take(_with_heading(table, _records(table), 300), room - _FOOTER)
    shown = max(len(lines) - 1, 0)
    if shown == table.num_rows:
        return lines
    return [
        *lines,
        f"Not shown: {table.num_rows - shown} rows, from line {table['line'][shown]}. Filter on line.",
    ]


def is_code(table: pa.Table) -> bool:
    return {"line", "text"} <= set(table.column_names) and pa.types.is_integer(table["line"].type)


def digest_rows(table: pa.Table, room: int) -> list[str]:
    longest = room
    while longest >= _SHORTEST_CELL:
        if lines := whole_rows(table, room - _FOOTER, longest):
            return [*lines, "Values that end in … are cut. Select fewer rows or columns, or use substr()."]
        longest = longest * 4 // 5
    described = [_describe(table, field) for field in table.schema] if table.num_rows > 1 else []
    ranges = take((line for line, _ in described if line), room // 3)
    odd = [row for _, rows in described for row in rows]
    # The query's own order matters most, so the first rows come before the odd ones.
    wanted = list(dict.fromkeys([*range(min(3, table.num_rows)), *odd, *range(min(room, table.num_rows))]))
    heading = "row\t" + "\t".join(table.column_names)
    rows = (f"{at + 1}\t{_row(table.slice(at, 1).to_pylist()[0], _SHORTEST_CELL)}" for at in wanted)
    lines = take(rows, room - size([*ranges, heading]) - _FOOTER)
    if not lines:
        first = table.slice(0, 1).to_pylist()[0]
        pairs = (f"{name}: {clip(one_line(cell(value)), _SHORTEST_CELL)}" for name, value in first.items())
        return ["Too wide to show; select fewer columns. The first row begins:", *take(pairs, room - _FOOTER)]
    shown = [line for _, line in sorted(zip(wanted, lines, strict=False))]
    return [
        *ranges,
        heading,
        *shown,
        f"Not shown: {table.num_rows - len(shown)} rows. Values that end in … are cut.",
    ]


def _records(table: pa.Table) -> Iterator[dict[str, Any]]:
    for batch in table.to_batches(max_chunksize=64):
        yield from batch.to_pylist()


def _with_heading(table: pa.Table, records: Iterable[dict[str, Any]], longest: int | None) -> Iterator[str]:
    yield "\t".join(table.column_names)
    for record in records:
        yield _row(record, longest)


def _row(record: dict[str, Any], longest: int | None) -> str:
    """A value of several lines, such as a patch, follows its row as an indented block."""
    cells, blocks = [], []
    for name, value in record.items():
        text = cell(value) if longest is None else clip(cell(value), longest)
        lines = text.splitlines()
        if len(lines) > 1:
            blocks += [f"  {name}:", *(f"  {line}" for line in lines)]
        cells.append("(below)" if len(lines) > 1 else "".join(lines).expandtabs(4))
    return "\n".join(["\t".join(cells), *blocks])


def _describe(table: pa.Table, field: pa.Field) -> tuple[str, list[int]]:
    """A column's range or its few values, and the rows that hold its largest or rarest."""
    column = table[field.name]
    if column.null_count == len(column):
        return "", []
    if is_measure(field) or pa.types.is_timestamp(field.type):
        least, most = pc.min_max(column).values()
        largest = pc.index(column, most).as_py()
        rows = [largest] if is_measure(field) and largest >= 0 else []
        return f"{field.name}: {cell(least.as_py())} to {cell(most.as_py())}", rows
    if pa.types.is_nested(field.type):
        return "", []
    counts = pc.value_counts(column)
    if len(counts) > _FEW_VALUES:
        return f"{field.name}: {len(counts)} distinct", []
    found = sorted(counts.to_pylist(), key=lambda entry: -entry["counts"])
    listed = ", ".join(f"{clip(one_line(cell(entry['values'])), 60)} ×{entry['counts']}" for entry in found)
    rare = [entry["values"] for entry in reversed(found) if entry["counts"] * 10 <= len(column)]
    rows = [pc.index(column, pa.scalar(value, field.type)).as_py() for value in rare if value is not None]
    return f"{field.name}: {listed}", [row for row in rows if row >= 0]
