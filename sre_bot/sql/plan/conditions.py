"""What a row must satisfy to matter to a query. A condition may admit more rows than the SQL does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlglot import exp

Operator = Literal["=", ">", ">=", "<", "<="]


@dataclass(frozen=True, eq=False)
class Feed:
    """Rows that an expression is evaluated over: a subquery, or the other side of a join."""

    source: exp.Expr | None = None
    """A FROM item or a query. None is the single row of a constant."""
    filters: list[exp.Expr] = field(default_factory=list)
    joined: bool = False
    """From a join. Its sides are read in parallel, unless one's scan needs these values."""


@dataclass(frozen=True, eq=False)
class Computed:
    """Values that DuckDB must work out before a scan can start."""

    feed: Feed
    value: exp.Expr | int
    """An expression, or the position of one of the subquery's columns."""


@dataclass(frozen=True)
class Probe:
    """The SQL that works out computed values, once the tables that it reads have been fetched."""

    sql: str
    tables: frozenset[str]


@dataclass(frozen=True)
class Probed:
    probe: Probe
    index: int


@dataclass(frozen=True)
class Compare:
    """`column operator value` holds for at least one of the values. A value of None means IS NULL."""

    column: str
    operator: Operator
    values: tuple[Any, ...] | Computed | Probed


@dataclass(frozen=True)
class Unknown:
    """The column is filtered in a way that no API can apply."""

    column: str


@dataclass(frozen=True)
class AllOf:
    parts: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class AnyOf:
    parts: tuple[Condition, ...]


Leaf = Compare | Unknown
Condition = Leaf | AllOf | AnyOf
ANYTHING = AllOf()


def all_of(parts: Iterable[Condition]) -> AllOf:
    return AllOf(
        tuple(each for part in parts for each in (part.parts if isinstance(part, AllOf) else (part,)))
    )


def leaves(condition: Condition) -> Iterator[Leaf]:
    if isinstance(condition, AllOf | AnyOf):
        for part in condition.parts:
            yield from leaves(part)
    else:
        yield condition


def rewrite(condition: Condition, change: Callable[[Leaf], Condition]) -> Condition:
    if isinstance(condition, AllOf):
        return all_of(rewrite(part, change) for part in condition.parts)
    if isinstance(condition, AnyOf):
        return AnyOf(tuple(rewrite(part, change) for part in condition.parts))
    return change(condition)


def rename(condition: Condition, names: dict[str, str]) -> Condition:
    """Renames a condition's columns, and drops the tests on those that `names` lacks."""

    def move(leaf: Leaf) -> Condition:
        if (name := names.get(leaf.column)) is None:
            return ANYTHING
        return Unknown(name) if isinstance(leaf, Unknown) else Compare(name, leaf.operator, leaf.values)

    return rewrite(condition, move)


def as_unknown(condition: Condition) -> Condition:
    """Admits every row, and only remembers which columns the query filters on."""
    return rewrite(condition, lambda leaf: Unknown(leaf.column))


def rejects_nulls(condition: Condition) -> bool:
    """Whether a row of nulls, as an outer join makes, is sure to fail."""
    if isinstance(condition, AllOf):
        return any(map(rejects_nulls, condition.parts))
    if isinstance(condition, AnyOf):
        return all(map(rejects_nulls, condition.parts))
    return isinstance(condition, Compare) and (
        not isinstance(condition.values, tuple) or None not in condition.values
    )
