"""Reads a plain SELECT: some columns of one table, filtered by constants. A brief sends nothing else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sre_bot.sources.table import Order
from sre_bot.sql.plan.predicates import plain_time
from sre_bot.sql.plan.statement import MAX_LENGTH

TIME = "TIMESTAMPTZ "
_QUOTED = re.compile(r"'((?:[^']|'')*+)'")
_NAME = r"(?!(?:null|true|false)\b)[a-z_][a-z0-9_]*"
_VALUE = rf"(?:(?:{TIME})?''|[0-9]{{1,18}})"
_TEST = (
    rf"{_NAME} (?:(?:[<>]=?|=) {_VALUE}|IN \({_VALUE}(?:, {_VALUE})*\)"
    rf"|BETWEEN {_VALUE} AND {_VALUE}|IS (?:NOT )?NULL)"
)
_FILTER = rf"(?:{_TEST}|\({_TEST} OR {_TEST}\))"
_PLAIN = re.compile(
    rf"SELECT (?P<distinct>DISTINCT )?(?P<columns>{_NAME}(?:, {_NAME})*) FROM {_NAME}\.{_NAME}"
    rf"(?: WHERE (?P<where>{_FILTER}(?: AND {_FILTER})*))?"
    rf"(?: ORDER BY (?P<order>{_NAME}) (?P<direction>ASC|DESC))?(?: LIMIT (?P<limit>[0-9]{{1,9}}))?"
)
"""Matches a query whose quotes have been emptied."""

Value = str | int | datetime


@dataclass(frozen=True)
class ColumnTest:
    column: str
    operator: str
    """As in SQL, such as `>=`, `IN`, `BETWEEN` or `IS NOT NULL`."""
    values: tuple[Value, ...]


@dataclass(frozen=True)
class PlainSelect:
    columns: tuple[str, ...]
    is_distinct: bool
    where: tuple[tuple[ColumnTest, ...], ...]
    """A row must pass at least one test of each group."""
    order: Order | None
    limit: int | None


def split_at_quotes(sql: str) -> tuple[tuple[str, ...], list[str]]:
    """The text around a query's quotes, and the text inside them."""
    parts = _QUOTED.split(sql)
    return tuple(parts[::2]), parts[1::2]


def quoted_values(around: Sequence[str], inside: Sequence[str]) -> list[str | datetime | None]:
    """None for a time that only DuckDB can read."""
    return [
        plain_time(text) if before.endswith(TIME) else text.replace("''", "'")
        for before, text in zip(around, inside, strict=False)
    ]


def read_plain(sql: str) -> PlainSelect | None:
    if len(sql) > MAX_LENGTH // 10 or not sql.isprintable():
        return None
    around, inside = split_at_quotes(sql)
    match = _PLAIN.fullmatch("''".join(around))
    values = [value for value in quoted_values(around, inside) if value is not None]
    if not match or len(values) < len(inside):
        return None
    quoted = iter(values)
    groups = (re.findall(_TEST, group) for group in re.findall(_FILTER, match["where"] or ""))
    return PlainSelect(
        columns=tuple(match["columns"].split(", ")),
        is_distinct=bool(match["distinct"]),
        where=tuple(tuple(_test(text, quoted) for text in group) for group in groups),
        order=Order(match["order"], match["direction"] == "DESC") if match["order"] else None,
        limit=int(match["limit"]) if match["limit"] else None,
    )


def _test(text: str, quoted: Iterator[Value]) -> ColumnTest:
    column, _, rest = text.partition(" ")
    values = tuple(int(each) if each.isdecimal() else next(quoted) for each in re.findall(_VALUE, rest))
    return ColumnTest(column, rest.partition(" ")[0] if values else rest, values)
