"""Reads a plain SELECT: some columns of one table, filtered by constants. A brief sends nothing else."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sre_bot.sources.table import ColumnType, Order
from sre_bot.sql.plan.predicates import plain_time
from sre_bot.sql.plan.statement import MAX_LENGTH

_TIME = "TIMESTAMPTZ "
_QUOTED = re.compile(r"'((?:[^']|'')*+)'")
_NAME = r"(?!(?:null|true|false)\b)[a-z_][a-z0-9_]*"
_VALUE = rf"(?:(?:{_TIME})?''|[0-9]{{1,18}})"
_TEST = (
    rf"{_NAME} (?:(?:[<>]=?|=) {_VALUE}|IN \({_VALUE}(?:, {_VALUE})*\)"
    rf"|BETWEEN {_VALUE} AND {_VALUE}|IS (?:NOT )?NULL)"
)
_FILTER = rf"(?:{_TEST}|\({_TEST} OR {_TEST}\))"
_PLAIN = re.compile(
    rf"SELECT (?P<distinct>DISTINCT )?(?P<columns>{_NAME}(?:, {_NAME})*) FROM (?P<table>{_NAME}\.{_NAME})"
    rf"(?: WHERE (?P<where>{_FILTER}(?: AND {_FILTER})*))?"
    rf"(?: ORDER BY (?P<order>{_NAME}) (?P<direction>ASC|DESC))?(?: LIMIT (?P<limit>[0-9]{{1,9}}))?"
)
"""Matches a query whose string literals have been replaced with ''."""
_COMPARED_WITH: dict[ColumnType, type] = {"text": str, "int": int, "timestamp": datetime}

_Value = str | int | datetime


@dataclass(frozen=True)
class ColumnTest:
    column: str
    operator: str
    """As in SQL, such as `>=`, `IN`, `BETWEEN` or `IS NOT NULL`."""
    values: tuple[_Value, ...]


@dataclass(frozen=True)
class PlainSelect:
    table: str
    columns: tuple[str, ...]
    is_distinct: bool
    where: tuple[tuple[ColumnTest, ...], ...]
    """A row must pass at least one test of each group."""
    order: Order | None
    limit: int | None

    @property
    def tests(self) -> list[ColumnTest]:
        return [test for group in self.where for test in group]

    @property
    def compared(self) -> set[str]:
        """The columns whose values are compared, with a constant or with each other."""
        ranked = [self.order.column] if self.order else []
        return {*ranked, *(self.columns if self.is_distinct else ()), *(test.column for test in self.tests)}

    def fits(self, types: dict[str, ColumnType]) -> bool:
        """Whether its columns are all in `types`, none is selected twice, and no comparison needs a cast."""
        return (
            len(types.keys() & self.columns) == len(self.columns)
            and all(types.get(name) in _COMPARED_WITH for name in self.compared)
            and all(
                type(value) is _COMPARED_WITH[types[test.column]]
                for test in self.tests
                for value in test.values
            )
        )


def read_plain(sql: str) -> PlainSelect | None:
    if len(sql) > MAX_LENGTH // 10 or not sql.isprintable():
        return None
    parts = _QUOTED.split(sql)
    around, inside = parts[::2], parts[1::2]
    match = _PLAIN.fullmatch("''".join(around))
    values = [value for value in map(_value, around, inside) if value is not None]
    if not match or len(values) < len(inside) or (match["distinct"] and match["order"]):
        return None
    quoted = iter(values)
    groups = (re.findall(_TEST, group) for group in re.findall(_FILTER, match["where"] or ""))
    return PlainSelect(
        table=match["table"],
        columns=tuple(match["columns"].split(", ")),
        is_distinct=bool(match["distinct"]),
        where=tuple(tuple(_test(text, quoted) for text in group) for group in groups),
        order=Order(match["order"], match["direction"] == "DESC") if match["order"] else None,
        limit=int(match["limit"]) if match["limit"] else None,
    )


def _value(before: str, text: str) -> _Value | None:
    """None for a time that only DuckDB can read."""
    return plain_time(text) if before.endswith(_TIME) else text.replace("''", "'")


def _test(text: str, quoted: Iterator[_Value]) -> ColumnTest:
    column, _, rest = text.partition(" ")
    values = tuple(int(each) if each.isdecimal() else next(quoted) for each in re.findall(_VALUE, rest))
    return ColumnTest(column, rest.partition(" ")[0] if values else rest, values)
