"""Carries each filter down to the tables whose rows it is sure to rule out."""

import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from sqlglot import exp

from sre_bot.sql.errors import QueryError
from sre_bot.sql.plan.conditions import (
    ANYTHING,
    AllOf,
    AnyOf,
    Compare,
    Computed,
    Condition,
    Feed,
    Leaf,
    Operator,
    Unknown,
    all_of,
    as_unknown,
    leaves,
    rejects_nulls,
    rename,
    rewrite,
)
from sre_bot.sql.plan.predicates import PredicateReader, conjuncts
from sre_bot.sql.plan.scopes import (
    Field,
    Input,
    Scopes,
    cte_of,
    is_recursive,
    own_nodes,
    shared_names,
    unwrap,
    uses_only,
)

_MAX_VISITS = 500
_MAX_CPU_SECONDS = 1.0
_SELECT_PUSHDOWN_CLAUSES = frozenset(
    {"expressions", "from_", "joins", "where", "group", "having", "order", "distinct", "with_"}
)
_SET_PUSHDOWN_CLAUSES = frozenset({"this", "expression", "distinct", "order", "with_"})
_KEEPS_NULL = (
    *(exp.Column, exp.Identifier, exp.Literal, exp.Paren, exp.Cast, exp.DataType, exp.Interval, exp.Var),
    *(
        exp.Add,
        exp.Sub,
        exp.DPipe,
        exp.Lower,
        exp.Upper,
        exp.Bracket,
        exp.JSONExtractScalar,
        exp.JSONPathPart,
    ),
)


def table_conditions(query: exp.Query, scopes: Scopes, tables: list[exp.Table]) -> dict[int, Condition]:
    """For each table's node id, what a row must satisfy to affect the result."""
    walk = _Walk(scopes, collated=query.find(exp.Collate) is not None)
    walk.query(query, ANYTHING)
    # A table or CTE that the walk did not reach gets no filter from the query around it.
    for table in sorted(tables, key=lambda each: id(each) in scopes.relations):
        if id(table) not in walk.seen:
            walk.source(table, ANYTHING)
    return {node: found[0] if len(found) == 1 else AnyOf(tuple(found)) for node, found in walk.found.items()}


def _positions(names: tuple[str, ...] | None) -> dict[str, str]:
    """Between queries a column goes by its position, since a UNION's sides may name it differently."""
    return {name: str(index) for index, name in enumerate(names or ())}


class _Walk:
    def __init__(self, scopes: Scopes, collated: bool) -> None:
        self._scopes, self._collated = scopes, collated
        self._visits = 0
        self._give_up_at = time.thread_time() + _MAX_CPU_SECONDS
        self._feeds: dict[tuple[int, tuple[int, ...]], Feed] = {}
        self._recursing: set[int] = set()
        self.seen: set[int] = set()
        self.found: defaultdict[int, list[Condition]] = defaultdict(list)

    def query(self, query: exp.Expr, wanted: Condition) -> None:
        self._visits += 1
        if self._visits > _MAX_VISITS:
            raise QueryError(f"the query has more than {_MAX_VISITS} parts once its CTEs are expanded")
        if isinstance(query, exp.Subquery):
            self.query(
                query.this, wanted if uses_only(query, frozenset({"this", "alias"})) else as_unknown(wanted)
            )
        elif isinstance(query, exp.SetOperation):
            wanted = wanted if uses_only(query, _SET_PUSHDOWN_CLAUSES) else as_unknown(wanted)
            for side in (query.left, query.right):
                self.query(side, rewrite(wanted, partial(self._before_casts, query, side)))
        elif isinstance(query, exp.Select):
            self._select(query, wanted)

    def _before_casts(self, union: exp.Expr, side: exp.Expr, leaf: Leaf) -> Leaf:
        """A UNION may turn one side's times into text, or its ids into floats, which compare otherwise."""
        if isinstance(leaf, Unknown):
            return leaf
        own = self._scopes.types(side, int(leaf.column))
        # Only a literal compares with both text and times.
        untyped = isinstance(leaf.values, tuple) and any(isinstance(each, str) for each in leaf.values)
        at_risk = "int" in own or ("timestamp" in own and untyped)
        mixed = at_risk and len(self._scopes.types(union, int(leaf.column))) > 1
        return Unknown(leaf.column) if mixed else leaf

    def source(self, node: exp.Expr, condition: Condition) -> None:
        self.seen.add(id(node))
        names = self._scopes.inner_names(node)
        if relation := self._scopes.relations.get(id(node)):
            self.found[id(node)].append(
                rename(condition, dict(zip(names or (), relation.types, strict=False)))
            )
        elif cte := cte_of(node):
            if id(cte) not in self._recursing:
                if is_recursive(cte):
                    self._recursing.add(id(cte))
                self.query(cte.this, rename(condition, _positions(names)))
        elif isinstance(node, exp.Subquery):
            self.query(node.this, rename(condition, _positions(names)))
        elif isinstance(node, exp.Lateral):
            self.query(node.this, ANYTHING)

    def _select(self, select: exp.Select, wanted: Condition) -> None:
        nodes = list(own_nodes(select))
        if not _allows_pushdown(select, nodes):
            wanted = as_unknown(wanted)
        inputs = self._scopes.inputs(select)
        outputs = (self._scopes.outputs(select) or []) if wanted != ANYTHING else []
        filtered = {int(leaf.column) for leaf in leaves(wanted)}
        for each in inputs:
            passed = {
                str(index): output.field.name
                for index, output in enumerate(outputs)
                if output.field and output.field.input is each
            }
            from_above = _after_joins(rename(wanted, passed), each)
            computed = [
                Unknown(field.name)
                for output in (outputs[index] for index in filtered if index < len(outputs))
                for field in output.made_from
                if field.input is each and not output.field
            ]
            self.source(each.node, all_of([from_above, *computed, *self._filters(select, each, joins=True)]))
        sources = {id(each.node) for each in inputs}
        for node in nodes[1:]:
            if isinstance(node, exp.Query) and sources.isdisjoint((id(node), id(node.parent))):
                self.query(node, ANYTHING)

    def _filters(self, select: exp.Select, target: Input, joins: bool) -> Iterator[Condition]:
        reader = PredicateReader(
            self._scopes, select, target, partial(self._joined, select, target) if joins else None
        )
        safe = _may_filter(select, target)
        for predicate, before_nulls in self._predicates(select, target):
            condition = reader.read(predicate)
            if not safe:
                yield as_unknown(condition)
            else:
                yield condition if before_nulls else _after_joins(condition, target)
        if joins and safe:
            yield from self._shared_columns(select, target)

    def _predicates(self, select: exp.Select, target: Input) -> Iterator[tuple[exp.Expr, bool]]:
        """Each predicate that can drop the target's rows, and whether it comes before null-filling."""
        if time.thread_time() > self._give_up_at:
            raise QueryError("the query has too many joins and filters to plan; split it up")
        if where := select.args.get("where"):
            yield from ((each, False) for each in conjuncts(where.this))
        for join in self._dropping_joins(select, target):
            yield from ((each, join is target.join) for each in conjuncts(join.args.get("on")))

    def _dropping_joins(self, select: exp.Select, target: Input) -> Iterator[exp.Join]:
        """The joins that keep a row of the target only when it finds a match."""
        inputs = self._scopes.inputs(select)
        if target.join and target.join.side in ("", "LEFT") and not target.join.method:
            yield target.join
        for later in inputs[inputs.index(target) + 1 :]:
            join = later.join
            if join and join.side in ("", "RIGHT") and join.kind != "ANTI" and not join.method:
                yield join

    def _shared_columns(self, select: exp.Select, target: Input) -> Iterator[Condition]:
        inputs = self._scopes.inputs(select)
        for join in self._dropping_joins(select, target):
            right = next(each for each in inputs if each.join is join)
            for name in shared_names(join):
                earlier = inputs[: inputs.index(right)]
                left = [each for each in earlier if each.columns is None or name in each.columns]
                # After `a JOIN b USING (x)`, the next USING (x) means a's.
                merged = all(
                    each.join and each.join.side in ("", "LEFT") and name in shared_names(each.join)
                    for each in left[1:]
                )
                if left and merged and target in (left[0], right):
                    other = left[0] if target is right else right
                    value = exp.column(name, quoted=True)
                    yield self._matching(select, Field(other, name), name, "=", value)

    def _joined(
        self, select: exp.Select, target: Input, column: str, operator: Operator, value: exp.Expr
    ) -> Condition:
        """A comparison with an expression over one other input, of this SELECT or of one around it."""
        found = [self._lookup(each, select) for each in value.find_all(exp.Column)]
        if not found[0] or value.find(exp.Query):
            return Unknown(column)
        owner, field = found[0]
        same_input = all(each and each[1].input is field.input for each in found)
        survives_nulls = not field.input.nullable or all(isinstance(n, _KEEPS_NULL) for n in value.walk())
        if field.input is target or not same_input or not survives_nulls:
            return Unknown(column)
        return self._matching(owner, field, column, operator, value)

    def _matching(
        self, owner: exp.Select, field: Field, column: str, operator: Operator, value: exp.Expr
    ) -> Condition:
        fed = Compare(column, operator, Computed(self._feed(owner, field.input), value))
        if operator != "=" or not isinstance(unwrap(value), exp.Column) or self._collated:
            return fed
        # With a.x = b.x AND a.x = 'v', b need not wait for a.
        known = rename(all_of(self._filters(owner, field.input, joins=False)), {field.name: column})
        parts = known.parts if isinstance(known, AllOf) else ()
        return all_of([fed, *(part for part in parts if rejects_nulls(part))])

    def _lookup(self, column: exp.Column, select: exp.Select) -> tuple[exp.Select, Field] | None:
        if field := self._scopes.resolve(column, select):
            return select, field
        inputs = self._scopes.inputs(select)
        if not column.table:
            unknown = [each for each in inputs if each.columns is None]
            taken = any(column.name.lower() in (each.columns or ()) for each in inputs)
            if len(unknown) == 1 and not taken and not select.parent_select:
                return select, Field(unknown[0], column.name.lower())
            return None
        outer = select.parent_select
        if not outer or any(each.alias == column.table.lower() for each in inputs):
            return None
        in_cte = isinstance(select.find_ancestor(exp.Select, exp.CTE), exp.CTE)
        field = None if in_cte else self._scopes.resolve(column, outer)
        return (outer, field) if field else None

    def _feed(self, select: exp.Select, other: Input) -> Feed:
        filters = [
            predicate
            for predicate, before_nulls in self._predicates(select, other)
            if _may_filter(select, other)
            and self._reads_only(predicate, select, other)
            and (
                before_nulls
                or not other.nullable
                or rejects_nulls(PredicateReader(self._scopes, select, other).read(predicate))
            )
        ]
        key = (id(other.node), tuple(map(id, filters)))
        return self._feeds.setdefault(key, Feed(other.node, filters, joined=True))

    def _reads_only(self, predicate: exp.Expr, select: exp.Select, other: Input) -> bool:
        fields = (self._scopes.resolve(each, select) for each in predicate.find_all(exp.Column))
        return not predicate.find(exp.Query) and all(field and field.input is other for field in fields)


def _after_joins(condition: Condition, target: Input) -> Condition:
    """Below an outer join, keeps only filters that reject nulls: a dropped row returns as a null row."""
    if not target.nullable:
        return condition
    parts = condition.parts if isinstance(condition, AllOf) else (condition,)
    return all_of(part if rejects_nulls(part) else _without_null_tests(part) for part in parts)


def _without_null_tests(condition: Condition) -> Condition:
    """`IS NULL` after an outer join asks whether there was a match, and says nothing of the table's rows."""
    kept = (leaf for leaf in leaves(condition) if isinstance(leaf, Unknown) or leaf.values != (None,))
    return all_of(Unknown(leaf.column) for leaf in kept)


def _may_filter(select: exp.Select, target: Input) -> bool:
    """False where dropping one row changes which other rows are paired or picked."""
    joins = select.args.get("joins") or []
    if select.args.get("sample") or any(join.method == "POSITIONAL" for join in joins):
        return False
    position = target.join.index or 0 if target.join else -1
    asof = [join for join in joins if join.method == "ASOF"]
    return not any(
        join is target.join or (join.side == "RIGHT" and (join.index or 0) > position) for join in asof
    )


def _allows_pushdown(select: exp.Select, nodes: list[exp.Expr]) -> bool:
    """Whether a filter on one of the SELECT's unchanged columns can be applied to its input instead."""
    distinct, group = select.args.get("distinct"), select.args.get("group")
    return (
        uses_only(select, _SELECT_PUSHDOWN_CLAUSES)
        and not (distinct and distinct.args.get("on"))
        and not (group and not uses_only(group, frozenset({"expressions", "all"})))
        and not any(isinstance(node, exp.Window | exp.Rollup | exp.Cube | exp.GroupingSets) for node in nodes)
        and not any(join.method == "POSITIONAL" for join in select.args.get("joins") or ())
    )
