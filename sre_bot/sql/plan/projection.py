"""Which columns a query reads, since some cost an API call for each row."""

from sqlglot import exp

from sre_bot.sql.plan.scopes import Scopes, shared_names, uses_only

_STAR_PASSES_THROUGH = frozenset({"expressions", "from_", "joins", "where", "with_", "limit", "offset"})


def columns_read(nodes: list[exp.Expr], scopes: Scopes, tables: list[exp.Table]) -> dict[int, frozenset[str]]:
    """The columns of each table, by node id. Names are matched query-wide, so it may list too many."""
    names = {part.name.lower() for node in nodes if isinstance(node, exp.Column) for part in node.parts}
    names.update(name for node in nodes if isinstance(node, exp.Join) for name in shared_names(node))
    whole = _read_whole(nodes, scopes)
    found = {}
    for table in tables:
        relation = scopes.relations[id(table)]
        if whole is None or id(table) in whole:
            found[id(table)] = frozenset(relation.types)
        else:
            named = (column for name, column in relation.spelling.items() if name in names)
            found[id(table)] = frozenset((*named, relation.first, *relation.times))
    return found


def _read_whole(nodes: list[exp.Expr], scopes: Scopes) -> set[int] | None:
    """The tables whose columns are read without being named, or None if that may be any of them."""
    whole: set[int] = set()
    for node in nodes:
        if isinstance(node, exp.Columns | exp.PositionalColumn | exp.Pivot | exp.Summarize | exp.Describe):
            return None
        if isinstance(node, exp.Join) and node.method == "NATURAL":
            return None
        if isinstance(node, exp.Table) and node.alias_column_names:
            return None
        if isinstance(node, exp.Column) and not node.table and _may_be_a_row(node, scopes):
            return None
        if isinstance(node, exp.Star) and not isinstance(node.parent, exp.Count) and not _passes_on(node):
            inputs = scopes.inputs(node.parent_select) if node.parent_select else []
            if isinstance(node.parent, exp.Column):
                inputs = [each for each in inputs if each.alias == node.parent.table.lower()]
            if not inputs or any(id(each.node) not in scopes.relations for each in inputs):
                return None
            if any(each.node.args.get("joins") for each in inputs):
                return None
            whole.update(id(each.node) for each in inputs)
    return whole


def _may_be_a_row(column: exp.Column, scopes: Scopes) -> bool:
    name, select = column.name.lower(), column.parent_select
    while select:
        inputs = scopes.inputs(select)
        if any(name in (each.columns or ()) for each in inputs):
            return False
        if any(each.alias == name for each in inputs):
            return True
        select = select.parent_select
    return False


def _passes_on(star: exp.Star) -> bool:
    """A plain `SELECT *` as a CTE or in a FROM only offers columns to the query around it."""
    select = star.parent
    if not isinstance(select, exp.Select) or not uses_only(select, _STAR_PASSES_THROUGH):
        return False
    holder = select.parent
    if (
        not holder
        or holder.alias_column_names
        or not uses_only(star, frozenset())
        or select.args.get("joins")
    ):
        return False
    return isinstance(holder, exp.CTE) or (
        isinstance(holder, exp.Subquery) and isinstance(holder.parent, exp.From | exp.Join)
    )
