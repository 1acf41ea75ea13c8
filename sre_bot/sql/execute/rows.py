"""A source's page as the Arrow table that DuckDB may see: typed, trimmed and redacted."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.services import ServiceMap
from sre_bot.redact import MARKER, Redactor
from sre_bot.sources.table import COUNT, ColumnType, Row, SourceError
from sre_bot.sql.catalog.relation import SERVICE_COLUMNS
from sre_bot.sql.execute.hidden_matches import searches, without_hidden_matches
from sre_bot.sql.execute.scans import ScanRequest
from sre_bot.sql.plan.model import WEIGHT, Read

_ARROW: dict[ColumnType, pa.DataType] = {
    "text": pa.string(),
    "int": pa.int64(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "timestamp": pa.timestamp("us", "UTC"),
    "json": pa.string(),
    "text[]": pa.list_(pa.string()),
}


def _types(read: Read) -> dict[str, ColumnType]:
    types = {name: kind for name, kind in read.relation.types.items() if name in read.columns}
    return types | ({WEIGHT: "int"} if read.counting else {})


@lru_cache(256)
def _no_rows(types: tuple[tuple[str, ColumnType], ...]) -> pa.Table:
    return pa.schema({name: _ARROW[kind] for name, kind in types}).empty_table()


def assemble(read: Read, pages: Sequence[pa.Table]) -> pa.Table:
    types = _types(read)
    table = pa.concat_tables(pages) if pages else _no_rows(tuple(types.items()))
    for index, (name, kind) in enumerate(types.items()):
        if kind == "json":
            table = table.set_column(index, name, table.column(index).cast(pa.json_()))
    return table


def counted_rows(request: ScanRequest, rows: Sequence[Row] | pa.Table) -> list[Row]:
    """A vendor's counts as weighted rows, with filtered columns filled in so that DuckDB keeps them."""
    scan, time = request.scan, request.provider.table.time
    passing = {column: values[0] for column, values in scan.equals.items()}
    assert request.count
    filled = []
    for row in rows.to_pylist() if isinstance(rows, pa.Table) else rows:
        own = {
            **passing,
            **{column: row.get(column) for column in request.count.group_by},
            WEIGHT: row[COUNT],
        }
        if time:
            bucket = row[time.column] if request.count.bucket else None
            own[time.column] = max(filter(None, (bucket, scan.start)), default=scan.end)
        if row[COUNT]:
            filled.append(own)
    return filled


@dataclass(frozen=True)
class Prepared:
    table: pa.Table
    withheld: list[str]
    """Columns of numbers that held secrets. A marker does not fit there, so those values are null."""


def prepare(
    request: ScanRequest, rows: Sequence[Row] | pa.Table, redactor: Redactor, services: ServiceMap
) -> Prepared:
    types, signal = _types(request.read), request.read.relation.signal
    if not len(rows):
        return Prepared(_no_rows(tuple(types.items())), [])
    table = pa.table({name: _column(rows, name, kind) for name, kind in types.items()})
    arguments = {key.column for key in request.provider.table.keys if key.argument}
    constants = {column: request.scan.one(column) for column in arguments & request.scan.equals.keys()}
    table = _own_rows(request, table, request.split - constants.keys())
    if signal:
        constants["source"] = request.provider.source.name
    # What the query itself supplied is not redacted, or it would no longer equal its own filter.
    subject = next(
        (str(value) for name in ("key", "name") for value in request.scan.equals.get(name, ())), ""
    )
    original = table.drop_columns([name for name in constants if name in types])
    table = without_hidden_matches(original, redactor.table(original, subject), searches(constants))
    columns, withheld = {}, []
    for name, kind in types.items():
        column = (
            pa.repeat(pa.scalar(constants[name], _ARROW[kind]), len(table))
            if name in constants
            else table[name]
        )
        if kind == "int" and column.type == pa.string():
            withheld.append(name)
            column = pc.if_else(pc.equal(column, MARKER), None, column).cast(_ARROW[kind])
        if name == WEIGHT:
            column = column.fill_null(1)
        columns[name] = _canonical(column, services) if signal and name in SERVICE_COLUMNS else column
    return Prepared(pa.table(columns), withheld)


def _column(rows: Sequence[Row] | pa.Table, name: str, kind: ColumnType) -> pa.Array | pa.ChunkedArray:
    arrow_type = _ARROW[kind]
    try:
        if not isinstance(rows, pa.Table):
            values: list[Any] = [row.get(name) for row in rows]
        elif name not in rows.column_names:
            return pa.nulls(len(rows), arrow_type)
        elif kind == "json" and pa.types.is_nested(rows[name].type):
            values = rows[name].to_pylist()
        else:
            return rows[name].cast(arrow_type, safe=kind not in ("timestamp", "float"))
        if kind == "json":
            values = [
                None if each is None else json.dumps(each, ensure_ascii=False, default=str) for each in values
            ]
        return _array(values, kind)
    except (pa.ArrowException, OverflowError, TypeError) as error:
        raise SourceError(f"its column {name} holds a value that is not {kind}: {error}") from None


def _array(values: list[Any], kind: ColumnType) -> pa.Array:
    try:
        return pa.array(values, _ARROW[kind])
    except UnicodeEncodeError:
        # JSON can carry half of a surrogate pair, as when a vendor cuts a line inside an emoji.
        text = json.dumps(values, ensure_ascii=False).encode(errors="replace")
        return pa.array(json.loads(text), _ARROW[kind])


def _own_rows(request: ScanRequest, table: pa.Table, split: frozenset[str]) -> pa.Table:
    """Drops rows outside the scan's split keys or default window, which the query would not filter."""
    masks = []
    for column in split & set(table.column_names):
        wanted = pa.array(request.scan.equals.get(column, (None,)), table[column].type)
        masks.append(pc.is_in(table[column], wanted))
    time = request.provider.table.time
    if time and time.default_window:
        start, end = (
            pa.scalar(bound, _ARROW["timestamp"]) for bound in (request.scan.start, request.scan.end)
        )
        inside = pc.and_(pc.greater_equal(table[time.column], start), pc.less_equal(table[time.column], end))
        masks.append(inside.fill_null(True))
    if not masks:
        return table
    keep = masks[0]
    for mask in masks[1:]:
        keep = pc.and_(keep, mask)
    return table if pc.all(keep).as_py() else table.filter(keep)


def _canonical(column: pa.Array | pa.ChunkedArray, services: ServiceMap) -> pa.Array | pa.ChunkedArray:
    if not any(service.aliases for service in services.listed.values()):
        return column
    names = column.unique()
    canonical = pa.array([name and services.canonical(name) for name in names.to_pylist()], column.type)
    return column if canonical.equals(names) else canonical.take(pc.index_in(column, names))
