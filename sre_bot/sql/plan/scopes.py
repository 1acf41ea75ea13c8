"""What the names in a query refer to. Whatever is not certain is left unresolved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from sre_bot.sql.catalog.relation import Relation

_PLAIN_SOURCE = frozenset({"this", "db", "alias"})


@dataclass(frozen=True, eq=False)
class Input:
    """One item of a FROM clause."""

    node: exp.Expr
    alias: str
    columns: tuple[str, ...] | None
    """Lower-case names in order, or None when they are not known."""
    join: exp.Join | None
    nullable: bool
    """An outer join can fill it with nulls."""


@dataclass(frozen=True)
class Field:
    input: Input
    name: str


@dataclass(frozen=True)
class SelectedColumn:
    """One column of a SELECT."""

    name: str
    field: Field | None
    """Set when it is an input's column, unchanged."""
    made_from: tuple[Field, ...] = ()
    """The columns that it is computed from, row by row or with min() or max()."""
    value: exp.Expr | None = None
    """Its expression. None if it comes from a star."""


def uses_only(node: exp.Expr, allowed: frozenset[str]) -> bool:
    """Whether a node uses only the allowed clauses. Unknown syntax therefore turns an optimisation off."""
    return all(name in allowed for name, value in node.args.items() if value)


def unwrap(node: exp.Expr) -> exp.Expr:
    while isinstance(node, exp.Paren):
        node = node.this
    return node


def visible_ctes(node: exp.Expr) -> Iterator[exp.CTE]:
    """The WITH entries that `node` can name, nearest first."""
    while (parent := node.parent) is not None:
        if isinstance(parent, exp.With):
            entries = parent.expressions
            yield from reversed(entries if parent.recursive else entries[: node.index or 0])
        elif (clause := parent.args.get("with_")) and clause is not node:
            yield from reversed(clause.expressions)
        node = parent


def cte_of(node: exp.Expr) -> exp.CTE | None:
    if not isinstance(node, exp.Table) or node.db:
        return None
    return next((cte for cte in visible_ctes(node) if cte.alias.lower() == node.name.lower()), None)


def is_recursive(cte: exp.CTE) -> bool:
    return isinstance(cte.parent, exp.With) and cte.parent.recursive


def own_nodes(node: exp.Expr) -> Iterator[exp.Expr]:
    """The nodes under `node`, down to its subqueries but not into them."""
    return node.walk(prune=lambda each: each is not node and isinstance(each, exp.Query | exp.With))


class Scopes:
    def __init__(self, relations: dict[int, Relation]) -> None:
        self.relations = relations
        """The source tables, by the id of their table node."""
        self._inputs: dict[int, list[Input]] = {}
        self._outputs: dict[int, list[SelectedColumn] | None] = {}
        self._types: dict[tuple[int, int], set[str | None]] = {}

    def inputs(self, select: exp.Select) -> list[Input]:
        if id(select) not in self._inputs:
            self._inputs[id(select)] = list(self._read_inputs(select))
        return self._inputs[id(select)]

    def resolve(self, node: exp.Expr, select: exp.Select) -> Field | None:
        """The input column that `node` refers to, if it is certainly one of `select`'s own."""
        node = unwrap(node)
        if not isinstance(node, exp.Column) or node.is_star or node.db:
            return None
        name, inputs = node.name.lower(), self.inputs(select)
        if node.table:
            found = [each for each in inputs if each.alias == node.table.lower()]
        else:
            found = [each for each in inputs if name in (each.columns or ()) and not _filters_only(each)]
            if any(join.side in ("RIGHT", "FULL") and _merges(join) for join in _joins(select)):
                return None
            # USING makes one column of two, and it is the left one.
            if found and all(each.join and name in shared_names(each.join) for each in found[1:]):
                found = found[:1]
        return _field(found[0], name) if len(found) == 1 else None

    def outputs(self, query: exp.Expr) -> list[SelectedColumn] | None:
        if id(query) not in self._outputs:
            self._outputs[id(query)] = self._read_outputs(query)
        return self._outputs[id(query)]

    def inner_names(self, node: exp.Expr) -> tuple[str, ...] | None:
        """The column names of a FROM item, after the renaming in its own and its CTE's alias."""
        if not uses_only(node, _PLAIN_SOURCE) and not isinstance(node, exp.Values):
            return None
        if relation := self.relations.get(id(node)):
            return _renamed(tuple(relation.spelling), node)
        if cte := cte_of(node):
            return None if is_recursive(cte) else _renamed(_renamed(self._names(cte.this), cte), node)
        if isinstance(node, exp.Values):
            row = node.expressions[0]
            width = len(row.expressions) if isinstance(row, exp.Tuple) else 1
            return _renamed(tuple(f"col{index}" for index in range(width)), node)
        return _renamed(self._names(node.this), node) if isinstance(node, exp.Subquery) else None

    def types(self, query: exp.Expr, position: int) -> set[str | None]:
        """The types that a query's column is made from, with None for any that is not a table's own."""
        if (id(query), position) not in self._types:
            self._types[id(query), position] = self._read_types(query, position)
        return self._types[id(query), position]

    def _read_types(self, query: exp.Expr, position: int) -> set[str | None]:
        if isinstance(query, exp.SetOperation):
            return self.types(query.left, position) | self.types(query.right, position)
        if isinstance(query, exp.Subquery):
            return self.types(query.this, position)
        outputs = (self.outputs(query) or [])[position:]
        if not outputs or not (field := outputs[0].field) or not field.input.columns:
            return {None}
        node, position = field.input.node, field.input.columns.index(field.name)
        if relation := self.relations.get(id(node)):
            return set(list(relation.types.values())[position : position + 1]) or {None}
        return self.types((cte_of(node) or node).this, position) if node.this else {None}

    def _names(self, query: exp.Expr) -> tuple[str, ...] | None:
        outputs = self.outputs(query)
        return None if outputs is None else tuple(output.name for output in outputs)

    def _read_inputs(self, select: exp.Select) -> Iterator[Input]:
        if not (clause := select.args.get("from_")):
            return
        joins = _joins(select)
        for index, join in enumerate([None, *joins]):
            node = join.this if join else clause.this
            nullable = bool(join and (join.side in ("LEFT", "FULL") or join.method == "POSITIONAL")) or any(
                later.side in ("RIGHT", "FULL") or later.method == "POSITIONAL" for later in joins[index:]
            )
            yield Input(node, node.alias_or_name.lower(), self.inner_names(node), join, nullable)

    def _read_outputs(self, query: exp.Expr) -> list[SelectedColumn] | None:
        if isinstance(query, exp.Subquery):
            return None if query.args.get("pivots") or query.args.get("joins") else self.outputs(query.this)
        if isinstance(query, exp.SetOperation):
            return None if query.args.get("by_name") else self.outputs(query.left)
        if not isinstance(query, exp.Select):
            return None
        outputs: list[SelectedColumn] = []
        for item in query.expressions:
            expanded = self._expand(item, query)
            if expanded is None:
                return None
            outputs.extend(expanded)
        return outputs

    def _expand(self, item: exp.Expr, select: exp.Select) -> list[SelectedColumn] | None:
        star = item.this if isinstance(item, exp.Column) else item
        if not isinstance(star, exp.Star):
            # COLUMNS(), `* LIKE` and the unnesting of a struct each stand for several columns.
            if any(_may_expand(node) for node in own_nodes(item)):
                return None
            value = unwrap(item.unalias())
            name = item.alias or (value.name if isinstance(value, exp.Column) else "")
            return [self._output(name.lower(), value, select)]
        inputs = [each for each in self.inputs(select) if not _filters_only(each)]
        if isinstance(item, exp.Column):
            inputs = [each for each in inputs if each.alias == item.table.lower()]
        merges = [join for join in _joins(select) if _merges(join) and star is item]
        excluded = star.args.get("except_") or []
        if (
            not inputs
            or any(each.columns is None for each in inputs)
            or any(join.method or join.side in ("RIGHT", "FULL") for join in merges)
            or any(column.args.get("table") for column in excluded)
            or not uses_only(star, frozenset({"except_", "replace"}))
        ):
            return None
        replaced = {each.alias.lower(): each.unalias() for each in star.args.get("replace") or ()}
        return [
            self._output(name, replaced[name], select)
            if name in replaced
            else SelectedColumn(name, _field(each, name))
            for each in inputs
            for name in each.columns or ()
            if all(column.name.lower() != name for column in excluded)
            and not (each.join and star is item and name in shared_names(each.join))
        ]

    def _output(self, name: str, value: exp.Expr, select: exp.Select) -> SelectedColumn:
        apart, kept = exp.Query | exp.Window | exp.AggFunc | exp.Filter, exp.Min | exp.Max
        nodes = value.walk(prune=lambda node: isinstance(node, apart) and not isinstance(node, kept))
        fields = (self.resolve(node, select) for node in nodes if isinstance(node, exp.Column))
        return SelectedColumn(name, self.resolve(value, select), tuple(filter(None, fields)), value)


def _field(source: Input, name: str) -> Field | None:
    return Field(source, name) if source.columns is None or source.columns.count(name) == 1 else None


def shared_names(join: exp.Join) -> list[str]:
    return [name.name.lower() for name in join.args.get("using") or ()]


def _may_expand(node: exp.Expr) -> bool:
    if isinstance(node, exp.Star):
        return not isinstance(node.parent, exp.Count)
    if isinstance(node, exp.Explode | exp.Unnest):
        return not isinstance(node.this, exp.Array | exp.Column) or not isinstance(node.parent, exp.Alias)
    return isinstance(node, exp.Columns)


def _joins(select: exp.Select) -> list[exp.Join]:
    return select.args.get("joins") or []


def _merges(join: exp.Join) -> bool:
    return bool(join.args.get("using")) or join.method == "NATURAL"


def _filters_only(each: Input) -> bool:
    return each.join is not None and each.join.kind in ("SEMI", "ANTI")


def _renamed(names: tuple[str, ...] | None, node: exp.Expr) -> tuple[str, ...] | None:
    given = tuple(name.lower() for name in node.alias_column_names)
    return None if names is None else (*given, *names[len(given) :])
