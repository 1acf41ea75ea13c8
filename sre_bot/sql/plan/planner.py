"""Turns SQL into a plan.

The query runs as it was written, with only its tables renamed, and applies every filter itself.
The planner only decides which rows need not be fetched.
"""

import re
from dataclasses import replace

from sqlglot import exp

from sre_bot.sql.catalog.relation import Relation
from sre_bot.sql.catalog.tables import Catalog
from sre_bot.sql.errors import QueryError
from sre_bot.sql.literals import sql_name
from sre_bot.sql.plan.count_rewrite import Edit, rewrite_as_sum
from sre_bot.sql.plan.dependent_scans import ProbeWriter, is_random, narrow
from sre_bot.sql.plan.limit_and_count import SingleTable
from sre_bot.sql.plan.model import Plan, Read
from sre_bot.sql.plan.projection import columns_read
from sre_bot.sql.plan.pushdown import table_conditions
from sre_bot.sql.plan.scopes import Scopes, cte_of
from sre_bot.sql.plan.statement import check_table_function, parse
from sre_bot.sql.plan.time_tests import tested_on_time

_MAX_TABLES = 100


def make_plan(sql: str, catalog: Catalog) -> Plan:
    try:
        return _Planner(sql, catalog).plan()
    except RecursionError:
        raise QueryError("the query is nested too deeply; flatten it with WITH or IN (...)") from None


class _Planner:
    def __init__(self, sql: str, catalog: Catalog) -> None:
        self._sql = sql
        self._query = parse(sql)
        self._nodes = list(self._query.walk())
        self._tables = [node for node in self._nodes if isinstance(node, exp.Table)]
        if len(self._tables) > _MAX_TABLES:
            raise QueryError(f"the query names tables more than {_MAX_TABLES} times; split it up")
        self._names: dict[int, str] = {}
        self._evidence: dict[str, int] = {}
        self._relations: dict[int, Relation] = {}
        self._count_edits: list[Edit] = []
        self._written: dict[str, str] = {}
        for node in self._nodes:
            if isinstance(node, exp.Table):
                self._identify(node, catalog)
            elif isinstance(node, exp.Lateral) and isinstance(node.this, exp.Func):
                check_table_function(node.this)
        self._scopes = Scopes(self._relations)

    def plan(self) -> Plan:
        edits = self._shorten_columns()
        scanned = [table for table in self._tables if id(table) in self._relations]
        conditions = table_conditions(self._query, self._scopes, self._tables)
        columns = columns_read(self._nodes, self._scopes, scanned)
        timed = tested_on_time(self._nodes, self._scopes)
        doubtful = self._has_unknown_names()
        edits += [self._rename(table) for table in self._tables if id(table) in self._names]
        repeatable = not any(map(is_random, self._nodes))
        reads, singles = {}, {}
        for table in scanned:
            name, relation = self._names[id(table)], self._relations[id(table)]
            condition = narrow(conditions[id(table)], relation)
            reads[name] = Read(name, relation, columns[id(table)], condition, id(table) in timed)
            if repeatable and (single := SingleTable.around(table, self._scopes)):
                singles[name] = single
        unnamed_counts = any(single.has_unnamed_count() for single in singles.values())
        writer = ProbeWriter(self._names, frozenset(reads))
        reads |= {name: self._with_counting(reads[name], single) for name, single in singles.items()}
        reads |= {name: _with_limit(reads[name], single, writer) for name, single in singles.items()}
        return Plan(
            sql=_edited(self._sql, edits),
            counted_sql=_edited(self._sql, edits + self._count_edits) if self._count_edits else None,
            reads=writer.schedule(list(reads.values())),
            evidence=self._evidence,
            bind_first=doubtful or (unnamed_counts and bool(self._count_edits)),
            written=self._written,
        )

    def _identify(self, table: exp.Table, catalog: Catalog) -> None:
        if isinstance(table.this, exp.Func) and not table.db:
            check_table_function(table.this)
            return
        if cte_of(table):
            return
        written = ".".join(part.name for part in table.parts)
        if not isinstance(table.this, exp.Identifier) or not table.db:
            hint = f"; write it without quotes, as {written}" if written.lower() in catalog.relations else ""
            catalog.find(written)
            raise QueryError(f"{written} is not a table{hint or '; tables take filters, not arguments'}")
        name = self._names[id(table)] = f"_sre_{len(self._names)}"
        self._written[name] = written
        if table.db.lower() != "evidence":
            self._relations[id(table)] = catalog.find(written)
        elif number := re.fullmatch(r"evidence\.q(\d{1,15})", written, re.IGNORECASE):
            self._evidence[name] = int(number[1])
        else:
            raise QueryError(f"there is no table {written}; an earlier result is named like evidence.q7")

    def _shorten_columns(self) -> list[Edit]:
        """`datadog.logs.time` becomes `logs.time`, as the table loses its schema."""
        named = {(table.db.lower(), table.name.lower()) for table in self._tables if not table.alias}
        edits = []
        for node in self._nodes:
            if isinstance(node, exp.Column) and node.db and (node.db.lower(), node.table.lower()) in named:
                edits.append((node.args["db"].meta["start"], node.args["table"].meta["start"], ""))
                node.set("db", None)
        return edits

    def _rename(self, table: exp.Table) -> Edit:
        name = text = self._names[id(table)]
        span = table.args["db"].meta["start"], table.this.meta["end"] + 1
        if not table.alias:
            text += f" AS {sql_name(table.name)}"
            table.set("alias", exp.TableAlias(this=exp.to_identifier(table.name, quoted=True)))
        table.set("db", None)
        table.set("this", exp.to_identifier(name))
        return *span, f" {text} "

    def _with_counting(self, read: Read, single: SingleTable) -> Read:
        counting = None if "count_star" in self._sql else single.counting()
        if not counting or not (filters := single.filters()):
            return read
        for tally in single.tallies():
            self._count_edits += rewrite_as_sum(tally, self._sql)
        return replace(read, filters=filters, counting=counting)

    def _has_unknown_names(self) -> bool:
        known = {name for relation in self._relations.values() for name in relation.spelling}
        known.update(node.alias.lower() for node in self._nodes if isinstance(node, exp.Alias))
        return bool(self._relations) and any(
            isinstance(node, exp.Anonymous)
            or (isinstance(node, exp.Column) and not node.is_star and self._is_unknown(node, known))
            for node in self._nodes
        )

    def _is_unknown(self, column: exp.Column, known: set[str]) -> bool:
        if column.table and (select := column.parent_select):
            return self._scopes.resolve(column, select) is None
        return column.name.lower() not in known


def _with_limit(read: Read, single: SingleTable, writer: ProbeWriter) -> Read:
    read = replace(read, order=single.order())
    if read.counting or not (limit := single.limit(writer)) or not (filters := single.filters()):
        return read
    return replace(read, filters=filters, limit=limit)


def _edited(sql: str, edits: list[Edit]) -> str:
    parts, position = [], 0
    for start, end, text in sorted(edits):
        parts += [sql[position:start], text]
        position = end
    return "".join(parts) + sql[position:]
