"""The two shapes of a SELECT over one table that need less than every row: a top N, and a count."""

from collections.abc import Iterator
from datetime import timedelta
from math import gcd

from sqlglot import exp

from sre_bot.sources.table import Order
from sre_bot.sql.plan.conditions import AllOf, Compare, leaves
from sre_bot.sql.plan.count_rewrite import is_tally, is_windowed
from sre_bot.sql.plan.dependent_scans import ProbeWriter
from sre_bot.sql.plan.model import Counting, Filters, Limit
from sre_bot.sql.plan.predicates import PredicateReader, conjuncts, operands
from sre_bot.sql.plan.scopes import Field, Scopes, cte_of, own_nodes, unwrap, uses_only

_ORDER_AND_LIMIT = frozenset({"order", "limit", "offset"})
_ROW_BY_ROW = _ORDER_AND_LIMIT | {"expressions", "from_", "where", "with_"}
_COUNTABLE = _ROW_BY_ROW | {"group", "having", "distinct", "qualify"}
_DAY = 86_400
_SECONDS = {"SECOND": 1, "MINUTE": 60, "HOUR": 3600} | dict.fromkeys(
    ("DAY", "WEEK", "MONTH", "QUARTER", "YEAR"), _DAY
)
_RANGES = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_UNNAMED_COLUMNS = (exp.Columns, exp.PositionalColumn)
_MAY_AGGREGATE = (exp.Anonymous, exp.List)


class SingleTable:
    """A SELECT whose FROM is one source table."""

    def __init__(self, scopes: Scopes, select: exp.Select) -> None:
        self._scopes, self._select = scopes, select
        (self._input,) = scopes.inputs(select)
        self._relation = scopes.relations[id(self._input.node)]
        self._where = conjuncts(where.this if (where := select.args.get("where")) else None)
        self._top = self._outer_limit_select() or select
        """The SELECT whose ORDER BY and LIMIT apply to these rows."""

    @classmethod
    def around(cls, table: exp.Table, scopes: Scopes) -> "SingleTable | None":
        select = table.parent.parent if isinstance(table.parent, exp.From) else None
        if not isinstance(select, exp.Select) or select.args.get("joins") or table.alias_column_names:
            return None
        return cls(scopes, select) if scopes.inner_names(table) else None

    def filters(self) -> Filters | None:
        """None when the WHERE reads columns that we cannot list."""
        columns: set[str] = set()
        residual: set[str] = set()
        fed: set[str] = set()
        for predicate in self._where:
            nodes = list(own_nodes(predicate))
            names = {self._column(node) for node in nodes if isinstance(node, exp.Column)}
            if "" in names or any(isinstance(node, _UNNAMED_COLUMNS) for node in nodes):
                return None
            plain = len(names) == 1 and self._is_plain(predicate, *names)
            if predicate.find(exp.Query):
                if not plain:
                    return None
                fed |= names
            columns |= names
            residual |= set() if plain else names
        return Filters(frozenset(columns), frozenset(columns - residual), frozenset(fed))

    def order(self) -> Order | None:
        """The first sort key, when a vendor's idea of that order is the same as DuckDB's."""
        clause = self._top.args.get("order")
        if not clause or not uses_only(self._select, _ROW_BY_ROW):
            return None
        first = clause.expressions[0]
        column = self._sort_column(unwrap(first.this))
        if first.args.get("nulls_first") or self._relation.types.get(column) not in ("timestamp", "int"):
            return None
        return Order(column, bool(first.args.get("desc")))

    def limit(self, writer: ProbeWriter) -> Limit | None:
        """The LIMIT at which paging can stop. Call it after all edits to the tree, which the probe copies."""
        select, top, order = self._select, self._top.args, self.order()
        count, offset = _whole_number(top.get("limit")), _whole_number(top.get("offset"))
        if count is None or (offset is None and top.get("offset")) or not uses_only(select, _ROW_BY_ROW):
            return None
        if top.get("order") and not order:
            return None
        if any(isinstance(node, exp.Window | exp.AggFunc | exp.Query) for node in self._outside_where()):
            return None
        probe = select.copy()
        for clause in ("order", "limit", "offset", "with_"):
            probe.set(clause, None)
        # With a bare column selected, an unrecognised aggregate fails the probe, and paging goes on.
        key = exp.column(order.column if order else self._relation.first, self._input.alias, quoted=True)
        probe.append("expressions", key.as_("_sre_key"))
        ties = bool(order) and len(top["order"].expressions) > 1
        written = writer.standalone(f"SELECT _sre_key FROM ({probe.sql('duckdb')})", self._where)
        return Limit(count + (offset or 0), written.sql, written.tables, ties)

    def counting(self) -> Counting | None:
        if not any(each.table.counter for each in self._relation.providers):
            return None
        nodes = list(self._outside_where())
        grouped = self._merges_rows(nodes)
        if not uses_only(self._select, _COUNTABLE) or not grouped or not all(map(_ignores_weights, nodes)):
            return None
        if self.has_unnamed_count() and _shows_names(self._select):
            return None
        aliases = {item.alias.lower() for item in self._select.expressions}
        columns, steps = set(), []
        for node in (each for each in nodes if isinstance(each, exp.Column)):
            if (name := self._column(node)) in self._relation.times:
                steps.append(0 if _sorts_by_alias(node, aliases) else _step(node))
            elif name:
                columns.add(name)
            elif node.table or node.name.lower() not in aliases | {"all"}:
                return None
        if None in steps:
            return None
        seconds = gcd(*(step or 0 for step in steps))
        return Counting(frozenset(columns), timedelta(seconds=seconds) if seconds else None)

    def tallies(self) -> list[exp.Expr]:
        return list(filter(is_tally, self._outside_where()))

    def has_unnamed_count(self) -> bool:
        """Whether a count has no alias. DuckDB names it after its text, which the rewrite changes."""
        return any(not item.alias and any(map(is_tally, item.walk())) for item in self._select.expressions)

    def _merges_rows(self, nodes: list[exp.Expr]) -> bool:
        if self._select.args.get("group") or any(
            isinstance(node, exp.AggFunc) and not is_windowed(node) for node in nodes
        ):
            return True
        return bool(self._select.args.get("distinct")) and not any(
            isinstance(node, exp.Window) for node in nodes
        )

    def _outside_where(self) -> Iterator[exp.Expr]:
        for clause in self._select.iter_expressions():
            if clause.arg_key not in ("from_", "where", "with_"):
                yield from own_nodes(clause)

    def _column(self, node: exp.Expr) -> str:
        field = self._scopes.resolve(node, self._select)
        return self._relation.spelling[field.name] if field else ""

    def _outer_limit_select(self) -> exp.Select | None:
        """The only SELECT that reads this one, if it does no more than pick columns, sort and limit."""
        holder = self._select.parent
        if holder is None or not uses_only(self._select, _ROW_BY_ROW - _ORDER_AND_LIMIT):
            return None
        mentions: list[exp.Expr] = [holder] if isinstance(holder, exp.Subquery) else []
        if isinstance(holder, exp.CTE):
            mentions = [table for table in holder.root().find_all(exp.Table) if cte_of(table) is holder]
        if len(mentions) != 1 or not isinstance(mentions[0].parent, exp.From):
            return None
        reader = mentions[0].parent.parent
        if not isinstance(reader, exp.Select) or not uses_only(reader, _ROW_BY_ROW - {"where"}):
            return None
        keys = [key.this for key in order.expressions] if (order := reader.args.get("order")) else []
        outputs = self._scopes.outputs(reader)
        plain = outputs and all(output.field for output in outputs) and self._scopes.inner_names(mentions[0])
        return reader if plain and all(self._sort_field(key, reader) for key in keys) else None

    def _sort_column(self, key: exp.Expr) -> str:
        field = self._sort_field(key, self._top)
        if field and self._top is not self._select:
            by_name = dict(
                zip(field.input.columns or (), self._scopes.outputs(self._select) or (), strict=True)
            )
            field = by_name[field.name].field if field.name in by_name else None
        return self._relation.spelling[field.name] if field else ""

    def _sort_field(self, key: exp.Expr, select: exp.Select) -> Field | None:
        """ORDER BY looks among the outputs before the input's columns."""
        outputs = self._scopes.outputs(select)
        if outputs is None:
            return None
        if isinstance(key, exp.Literal) and key.is_int:
            named = outputs[int(key.name) - 1 : int(key.name)]
        elif isinstance(key, exp.Column) and not key.table:
            named = [output for output in outputs if output.name == key.name.lower()]
        else:
            named = []
        if not named:
            return self._scopes.resolve(key, select)
        fields = {output.field for output in named}
        return fields.pop() if len(fields) == 1 else None

    def _is_plain(self, predicate: exp.Expr, column: str) -> bool:
        reader = PredicateReader(self._scopes, self._select, self._input)
        if column in self._relation.times:
            shapes: tuple[type[exp.Expr], ...] = _RANGES
            parts = [predicate]
        else:
            shapes = (exp.EQ, exp.In, exp.Is)
            parts = list(operands(predicate, exp.Or))
        conditions = [reader.read(part) for part in parts]
        return (
            all(isinstance(part, shapes) for part in parts)
            and AllOf() not in conditions
            and all(isinstance(leaf, Compare) for each in conditions for leaf in leaves(each))
        )


def _whole_number(clause: exp.Expr | None) -> int | None:
    if not isinstance(clause, exp.Limit | exp.Offset) or not uses_only(clause, frozenset({"expression"})):
        return None
    value = clause.expression
    return int(value.name) if isinstance(value, exp.Literal) and value.name.isdecimal() else None


def _shows_names(select: exp.Select) -> bool:
    """Whether the query around it can see what its columns are called."""
    node = select.parent
    while isinstance(node, exp.Subquery | exp.SetOperation) and not node.args.get("by_name"):
        node = node.parent
    return isinstance(node, exp.From | exp.Join | exp.Lateral | exp.CTE | exp.SetOperation)


def _ignores_weights(node: exp.Expr) -> bool:
    """Whether a node gives the same value when equal rows are merged into one."""
    if isinstance(node, exp.Star):
        return isinstance(node.parent, exp.Count)
    if is_tally(node) or (isinstance(node, exp.Count) and isinstance(node.this, exp.Distinct)):
        return True
    if isinstance(node, exp.AggFunc):
        # A window sees the groups, not the rows. min(x, 3) lists rows, repeats and all.
        return is_windowed(node) or (isinstance(node, exp.Min | exp.Max) and not node.expressions)
    return not isinstance(node, (exp.Query, *_UNNAMED_COLUMNS, *_MAY_AGGREGATE))


def _sorts_by_alias(column: exp.Column, aliases: set[str]) -> bool:
    clause = column.parent and column.parent.parent
    in_order = isinstance(clause, exp.Order) and isinstance(clause.parent, exp.Select)
    return in_order and not column.table and column.name.lower() in aliases


def _step(time: exp.Column) -> int | None:
    """The length of the epoch-aligned buckets within which the expression around `time` is constant."""
    parent = time.parent
    if isinstance(parent, exp.TimestampTrunc | exp.DateTrunc) and uses_only(
        parent, frozenset({"this", "unit"})
    ):
        return _unit(parent)
    if isinstance(parent, exp.Cast) and parent.to.this is exp.DType.DATE:
        return _DAY
    if isinstance(parent, exp.Hour | exp.Minute):
        return _SECONDS[parent.key.upper()]
    if isinstance(parent, exp.DateBin) and uses_only(parent, frozenset({"this", "expression"})):
        width = parent.this
        if isinstance(width, exp.Interval) and width.this.name.isdecimal() and (unit := _unit(width)):
            # time_bucket counts from a midnight, but not from the epoch.
            return gcd(int(width.this.name) * unit, _DAY)
    return None


def _unit(node: exp.Expr) -> int | None:
    return _SECONDS.get(node.text("unit").upper().removesuffix("S"))
