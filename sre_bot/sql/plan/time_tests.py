"""Finds the tables whose time column a query tests anywhere, since a default window may drop wanted rows."""

from collections.abc import Iterator

from sqlglot import exp

from sre_bot.sql.plan.scopes import Field, Scopes, cte_of, own_nodes


def tested_on_time(nodes: list[exp.Expr], scopes: Scopes) -> set[int]:
    """The node ids of the tables whose time column is tested."""
    if not any(relation.windowed for relation in scopes.relations.values()):
        return set()
    tracer, pairs = _Tracer(scopes), []
    for node in nodes:
        if _compares_two_columns(node):
            pairs.append([_Tracer(scopes).tables_of(side) for side in (node.this, node.expression)])
        elif _is_test(node):
            # In `time > (SELECT max(time) …)` only the outer time is tested, not the subquery's.
            is_bound = any(isinstance(each, exp.Column) for each in own_nodes(node))
            tracer.value(node, into_subqueries=not is_bound)
    # `a.time = b.time` sets no range itself, but if either side is tested then both are.
    tested = tracer.tables
    pairs = [pair for pair in pairs if any(pair)]
    for left, right in pairs * len(pairs):
        if not (left and right) or tested & (left | right):
            tested |= left | right
    return tested


def _compares_two_columns(node: exp.Expr) -> bool:
    sides = (node.this, node.expression)
    return isinstance(node, exp.Predicate) and all(isinstance(side, exp.Column) for side in sides)


def _is_test(node: exp.Expr) -> bool:
    is_clause = isinstance(node, exp.Where | exp.Having | exp.Qualify) or node.arg_key == "on"
    is_branch = isinstance(node.parent, exp.If | exp.Case | exp.CountIf) and node.arg_key == "this"
    return isinstance(node, exp.Predicate) or is_branch or (is_clause and not isinstance(node, exp.Tuple))


def _implies_no_range(node: exp.Expr) -> bool:
    """For example `row_number() OVER (ORDER BY time)`, `count(time)` and `time IS NULL`."""
    return (
        isinstance(node, exp.Order | exp.Count | exp.Exists)
        or node.arg_key == "partition_by"
        or _compares_two_columns(node)
        or (isinstance(node, exp.Is) and isinstance(node.expression, exp.Null))
        or (isinstance(node.parent, exp.ArgMax | exp.ArgMin) and node.arg_key == "expression")
    )


def _selects(query: exp.Expr) -> Iterator[exp.Select]:
    if isinstance(query, exp.SetOperation):
        yield from (*_selects(query.left), *_selects(query.right))
    elif isinstance(query, exp.Subquery | exp.Lateral):
        yield from _selects(query.this)
    elif isinstance(query, exp.Select):
        yield query


class _Tracer:
    """Follows a value back to the tables' columns that it is made of."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        self._followed: set[tuple[int, str]] = set()
        self.tables: set[int] = set()

    def tables_of(self, value: exp.Expr) -> set[int]:
        self.value(value)
        return self.tables

    def value(self, value: exp.Expr, into_subqueries: bool = True) -> None:
        for node in value.walk(prune=lambda each: isinstance(each, exp.Query) or _implies_no_range(each)):
            if isinstance(node, exp.Column) and not _implies_no_range(node):
                self._column(node)
            elif isinstance(node, exp.Query) and into_subqueries:
                for select in _selects(node):
                    for item in select.expressions:
                        self.value(item)

    def _column(self, column: exp.Column) -> None:
        select = column.parent_select
        while select and not (field := self._scopes.resolve(column, select)):
            if not column.table:
                for each in self._scopes.inputs(select):
                    if each.columns is None or column.name.lower() in each.columns:
                        self._field(Field(each, column.name.lower()))
                self._aliased(column.name.lower(), select)
            select = select.parent_select
        if select and field:
            self._field(field)

    def _field(self, field: Field) -> None:
        node, names = field.input.node, field.input.columns
        if not self._is_new(node, field.name):
            return
        if names is None:
            self._by_name(node, field.name)
        elif relation := self._scopes.relations.get(id(node)):
            if dict(zip(names, relation.types, strict=False)).get(field.name) in relation.windowed:
                self.tables.add(id(node))
        else:
            for select in _selects(cte.this if (cte := cte_of(node)) else node):
                if (outputs := self._scopes.outputs(select)) is None:
                    self._by_name(select, field.name)
                for output in (outputs or [])[names.index(field.name) :][:1]:
                    if output.field:
                        self._field(output.field)
                    elif output.value:
                        self.value(output.value)

    def _by_name(self, node: exp.Expr, name: str) -> None:
        """For an input whose columns are unknown: follows every column or alias of that name inside it."""
        for each in node.walk():
            if relation := self._scopes.relations.get(id(each)):
                if name in map(str.lower, relation.windowed):
                    self.tables.add(id(each))
            elif isinstance(each, exp.Select):
                self._aliased(name, each)
            elif (cte := cte_of(each)) and self._is_new(cte, name):
                self._by_name(cte.this, name)

    def _aliased(self, name: str, select: exp.Select) -> None:
        for item in select.expressions:
            if item.alias.lower() == name and self._is_new(item, name):
                self.value(item)

    def _is_new(self, node: exp.Expr, name: str) -> bool:
        is_new = (id(node), name) not in self._followed
        self._followed.add((id(node), name))
        return is_new
