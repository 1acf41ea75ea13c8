"""Plans a plain SELECT without parsing it in full, which would take a tenth of a brief's time."""

from dataclasses import replace
from typing import cast

from sre_bot.sql.catalog.relation import Relation
from sre_bot.sql.catalog.tables import Catalog
from sre_bot.sql.literals import sql_name
from sre_bot.sql.plan.conditions import ANYTHING, AnyOf, Compare, Condition, Operator, all_of
from sre_bot.sql.plan.dependent_scans import narrow
from sre_bot.sql.plan.model import Plan, Read
from sre_bot.sql.plan.plain import ColumnTest, PlainSelect, read_plain
from sre_bot.sql.plan.planner import make_plan

_NAME = "_sre_0"


def plan_of(sql: str, catalog: Catalog) -> Plan:
    """The plan that `make_plan` gives, and with it the plain SELECT if the query is one."""
    select = read_plain(sql)
    relation = catalog.relations.get(select.table) if select else None
    if not (select and relation and select.fits(relation.types)):
        return make_plan(sql, catalog)
    if select.is_distinct or select.limit is not None:
        # Only the full planner can turn DISTINCT into a vendor's count, or stop paging at a LIMIT.
        return replace(make_plan(sql, catalog), plain=select)
    renamed = f" FROM  {_NAME} AS {sql_name(select.table.partition('.')[2])} "
    return Plan(
        sql=sql.replace(f" FROM {select.table}", renamed, 1),
        counted_sql=None,
        reads=(_read(select, relation),),
        evidence={},
        bind_first=False,
        written={_NAME: select.table},
        plain=select,
    )


def _read(select: PlainSelect, relation: Relation) -> Read:
    groups = (tuple(map(_condition, group)) for group in select.where)
    condition = all_of(AnyOf(group) if len(group) > 1 else group[0] for group in groups)
    is_sortable = select.order and relation.types[select.order.column] != "text"
    return Read(
        _NAME,
        relation,
        frozenset({relation.first, *relation.times, *select.columns, *select.compared}),
        narrow(condition, relation),
        tests_time=any(test.values and test.column in relation.windowed for test in select.tests),
        order=select.order if is_sortable else None,
    )


def _condition(test: ColumnTest) -> Condition:
    column, values = test.column, test.values
    match test.operator:
        case "IS NULL":
            return Compare(column, "=", (None,))
        case "IS NOT NULL":
            return ANYTHING
        case "IN":
            return Compare(column, "=", values)
        case "BETWEEN":
            return all_of([Compare(column, ">=", values[:1]), Compare(column, "<=", values[1:])])
    return Compare(column, cast(Operator, test.operator), values)
