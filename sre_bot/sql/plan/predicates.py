"""Reads a SQL predicate as a condition on one input."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from sqlglot import exp

from sre_bot.sql.plan.conditions import (
    ANYTHING,
    AnyOf,
    Compare,
    Computed,
    Condition,
    Feed,
    Operator,
    Unknown,
    all_of,
)
from sre_bot.sql.plan.scopes import Input, Scopes, own_nodes, unwrap

_OPERATORS: dict[type[exp.Expr], tuple[Operator, Operator]] = {
    exp.EQ: ("=", "="),
    exp.GT: (">", "<"),
    exp.GTE: (">=", "<="),
    exp.LT: ("<", ">"),
    exp.LTE: ("<=", ">="),
}
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d(\.\d{1,6})?(Z|[+-]\d\d(:\d\d)?)?)?", re.ASCII)
_CONSTANT = Feed()

JoinedValue = Callable[[str, Operator, exp.Expr], Condition]
"""Makes a condition from a comparison with an expression over another input."""


def conjuncts(node: exp.Expr | None) -> list[exp.Expr]:
    return [] if node is None else list(operands(node, exp.And))


def operands(node: exp.Expr, kind: type[exp.Expr]) -> Iterator[exp.Expr]:
    pending = [node]
    while pending:
        if isinstance(each := unwrap(pending.pop()), kind):
            pending += [each.expression, each.this]
        else:
            yield each


def plain_time(text: str) -> datetime | None:
    """Parses an ISO time, in only the forms that Python and DuckDB read alike."""
    if _ISO_TIME.fullmatch(text):
        with suppress(ValueError, OverflowError):
            time = datetime.fromisoformat(text)
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    return None


def _literal(node: exp.Expr) -> tuple[Any, ...] | None:
    """The values that a literal equals: one, or none for NULL."""
    if isinstance(node, exp.Null):
        return ()
    if isinstance(node, exp.Boolean) or node.is_string:
        return (node.this,)
    if isinstance(node, exp.Literal) and node.this.isdecimal():
        return (int(node.this),)
    if isinstance(node, exp.Cast) and node.this.is_string and node.to.this is exp.DType.TIMESTAMPTZ:
        time = plain_time(node.this.name)
        return (time,) if time else None
    return None


class PredicateReader:
    def __init__(
        self, scopes: Scopes, select: exp.Select, target: Input, joined: JoinedValue | None = None
    ) -> None:
        self._scopes, self._select, self._target, self._joined = scopes, select, target, joined

    def read(self, node: exp.Expr) -> Condition:
        node = unwrap(node)
        if isinstance(node, exp.And):
            return all_of(map(self.read, operands(node, exp.And)))
        if isinstance(node, exp.Or):
            return AnyOf(tuple(map(self.read, operands(node, exp.Or))))
        return self._comparison(node) or self._unknown(node)

    def _comparison(self, node: exp.Expr) -> Condition | None:
        if operators := _OPERATORS.get(type(node)):
            left, right = node.this, node.expression
            return self._compare(left, operators[0], right) or self._compare(right, operators[1], left)
        if isinstance(node, exp.Between) and not node.args.get("symmetric"):
            low, high = node.args["low"], node.args["high"]
            sides = [
                self._compare(node.this, ">=", low) or self._compare(low, "<=", node.this),
                self._compare(node.this, "<=", high) or self._compare(high, ">=", node.this),
            ]
            return all_of(side or self._unknown(node) for side in sides)
        if isinstance(node, exp.In):
            return self._membership(node)
        if isinstance(node, exp.Is) and isinstance(node.expression, exp.Null) and not node.args.get("negate"):
            column = self._column(node.this)
            return Compare(column, "=", (None,)) if column else None
        return self._flag(node) or self._other_sources(node)

    def _flag(self, node: exp.Expr) -> Condition | None:
        """`WHERE error` means `error = true`, but only of a boolean: any number except 0 is true as well."""
        relation, column = self._scopes.relations.get(id(self._target.node)), self._column(node)
        if not (relation and column) or self._target.node.alias_column_names:
            return None
        is_flag = relation.types.get(relation.spelling.get(column, "")) == "bool"
        return Compare(column, "=", (True,)) if is_flag else None

    def _other_sources(self, node: exp.Expr) -> Condition | None:
        """Reads `source <> 'a'` as `source IN (the others)`, so that their rows can be deduplicated."""
        relation = self._scopes.relations.get(id(self._target.node))
        if isinstance(node, exp.NEQ):
            column, excluded = node.this, [node.expression]
        elif isinstance(node, exp.Not) and isinstance(listed := unwrap(node.this), exp.In):
            column, excluded = listed.this, listed.expressions
        else:
            return None
        is_source = self._column(column) == "source" and not self._target.node.alias_column_names
        if not (relation and relation.signal and is_source):
            return None
        if not excluded or not all(each.is_string for each in excluded):
            return None
        names = {each.source.name for each in relation.providers} - {each.name for each in excluded}
        return Compare("source", "=", tuple(sorted(names)))

    def _membership(self, node: exp.In) -> Condition | None:
        left = unwrap(node.this)
        columns = left.expressions if isinstance(left, exp.Tuple) else [left]
        if query := node.args.get("query"):
            feed = Feed(query)
            names = [self._column(column) for column in columns]
            return all_of(
                Compare(name, "=", Computed(feed, index)) if name else self._unknown(columns[index])
                for index, name in enumerate(names)
            )
        # Rows compare their nulls as equal, so only rows of plain values can be split into columns.
        if isinstance(left, exp.Tuple):
            rows = [[_literal(value) for value in row.expressions] for row in node.expressions]
            names = [self._column(column) for column in columns]
            if not rows or not all(len(row) == len(names) and all(row) for row in rows) or not all(names):
                return None
            pairs = (zip(names, row, strict=True) for row in rows)
            return AnyOf(
                tuple(all_of(Compare(name or "", "=", value or ()) for name, value in row) for row in pairs)
            )
        if not (column := self._column(left)) or not node.expressions:
            return None
        literals = [_literal(item) for item in node.expressions]
        if None not in literals:
            return Compare(column, "=", tuple(value for values in literals for value in values or ()))
        return AnyOf(tuple(self._compare(left, "=", item) or Unknown(column) for item in node.expressions))

    def _compare(self, left: exp.Expr, operator: Operator, right: exp.Expr) -> Condition | None:
        if not (column := self._column(left)):
            return None
        right = unwrap(right)
        if (values := _literal(right)) is not None:
            return Compare(column, operator, values)
        if isinstance(right, exp.Any) and isinstance(right.this, exp.Query):
            return Compare(column, operator, Computed(Feed(right.this), 0))
        if isinstance(right, exp.Any) and isinstance(listed := unwrap(right.this), exp.Array):
            return AnyOf(
                tuple(self._compare(left, operator, each) or Unknown(column) for each in listed.expressions)
            )
        if isinstance(right, exp.Any | exp.All):
            return None
        if isinstance(right, exp.Query) or not any(isinstance(each, exp.Column) for each in own_nodes(right)):
            return Compare(column, operator, Computed(Feed() if right.find(exp.Query) else _CONSTANT, right))
        return self._joined(column, operator, right) if self._joined else None

    def _column(self, node: exp.Expr) -> str | None:
        field = self._scopes.resolve(node, self._select)
        return field.name if field and field.input is self._target else None

    def _unknown(self, node: exp.Expr) -> Condition:
        if isinstance(node, exp.Not) and isinstance(node.this, exp.Is):
            return ANYTHING
        return all_of(Unknown(name) for each in own_nodes(node) if (name := self._column(each)))
