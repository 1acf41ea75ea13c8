"""Decides which computed values each scan waits for, and writes the SQL that computes them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from sqlglot import exp

from sre_bot.sql.catalog.relation import Relation
from sre_bot.sql.plan.bounds import MAX_FED_ROWS
from sre_bot.sql.plan.conditions import (
    ANYTHING,
    AllOf,
    AnyOf,
    Compare,
    Computed,
    Condition,
    Feed,
    Leaf,
    Probe,
    Probed,
    Unknown,
    leaves,
    rewrite,
)
from sre_bot.sql.plan.model import Read
from sre_bot.sql.plan.predicates import plain_time
from sre_bot.sql.plan.scopes import cte_of, is_recursive

_RANDOM_FUNCTION = re.compile("random|uuid|reservoir", re.IGNORECASE)


def is_random(node: exp.Expr) -> bool:
    return isinstance(node, exp.Rand | exp.Uuid | exp.TableSample) or (
        isinstance(node, exp.Anonymous) and bool(_RANDOM_FUNCTION.search(node.name))
    )


def narrow(condition: Condition, relation: Relation) -> Condition:
    """Keeps only what can shape a scan of the relation, with every time filter as a range."""
    keys = {*relation.keys, *relation.arguments, *(["source"] if relation.signal else [])}

    def keep(leaf: Leaf) -> Condition:
        if leaf.column not in keys and leaf.column not in relation.times:
            return ANYTHING
        if isinstance(leaf, Unknown) or (
            isinstance(leaf.values, Computed) and not _can_run_standalone(leaf.values)
        ):
            return Unknown(leaf.column)
        if leaf.column in relation.times:
            return _time_range(leaf)
        return leaf if leaf.operator == "=" else Unknown(leaf.column)

    return rewrite(condition, keep)


def _time_range(leaf: Compare) -> Condition:
    values = leaf.values
    if isinstance(values, tuple):
        if None in values:
            return Unknown(leaf.column)
        times = tuple(plain_time(value) or value if isinstance(value, str) else value for value in values)
        odd = len(times) == 1 and isinstance(times[0], str)
        values = Computed(Feed(), exp.Literal.string(times[0])) if odd else times
    if leaf.operator == "=":
        return AllOf((Compare(leaf.column, ">=", values), Compare(leaf.column, "<=", values)))
    return replace(leaf, values=values)


class ProbeWriter:
    def __init__(self, names: dict[int, str], scans: frozenset[str]) -> None:
        """`names` has our name for each table node. `scans` are the names that need a source's API."""
        self._names, self._scans = names, scans

    def schedule(self, reads: list[Read]) -> tuple[Read, ...]:
        """Orders the reads so that each is fed only by those before it."""
        pending = {read.name: (read, self._worth_waiting_for(read)) for read in reads}
        done: dict[str, Read] = {}
        while pending:
            read, wanted = min(
                pending.values(), key=lambda each: self._missing_inputs(each[0], each[1], set(done))
            )
            usable = {computed.feed for computed in wanted if self._waits_for(computed) <= done.keys()}
            done[read.name] = replace(read, condition=self._with_probes(read, usable, set(done)))
            del pending[read.name]
        return tuple(done.values())

    def _worth_waiting_for(self, read: Read) -> list[Computed]:
        def at_once(computed: Computed) -> bool:
            return not self._waits_for(computed)

        relation = read.relation
        inputs = (*relation.required, *relation.arguments)
        # A table that is worth counting is too large to read whole while a join could narrow it.
        if any(each.table.counter for each in relation.providers):
            inputs += relation.keys
        unset = {column for column in inputs if not _constrains(read.condition, column, "=", at_once)}
        unset |= {
            column for column in relation.windowed if not _constrains(read.condition, column, ">", at_once)
        }
        return [
            computed
            for leaf, computed in _computed(read.condition)
            if not computed.feed.joined or leaf.column in unset or at_once(computed)
        ]

    def _missing_inputs(self, read: Read, wanted: list[Computed], done: set[str]) -> tuple[bool, ...]:
        """A sort key: whether a read, if it ran next, would lack keys, arguments, a start or any filter."""

        def ready(computed: Computed) -> bool:
            return self._waits_for(computed) <= done

        def lacks(columns: tuple[str, ...] | frozenset[str], operator: str) -> bool:
            fed = {leaf.column for leaf, _ in _computed(read.condition)}
            return any(
                not _constrains(read.condition, name, operator, ready) for name in columns if name in fed
            )

        relation = read.relation
        return (
            lacks(relation.required, "="),
            lacks(relation.arguments, "="),
            lacks(relation.windowed, ">"),
            not all(map(ready, wanted)),
        )

    def _with_probes(self, read: Read, usable: set[Feed], done: set[str]) -> Condition:
        groups: dict[tuple[Feed, bool], list[Compare]] = {}
        for leaf, computed in _computed(read.condition):
            if computed.feed in usable and self._waits_for(computed) <= done:
                spans = leaf.operator != "=" and computed.feed.source is not None
                groups.setdefault((computed.feed, spans), []).append(leaf)
        probed: dict[int, Probed] = {}
        for (feed, spans), members in groups.items():
            probe = self._probe(feed, members, spans)
            probed |= {id(leaf): Probed(probe, index) for index, leaf in enumerate(members)}

        def fill(leaf: Leaf) -> Condition:
            if isinstance(leaf, Unknown) or not isinstance(leaf.values, Computed):
                return leaf
            if id(leaf) in probed:
                return replace(leaf, values=probed[id(leaf)])
            return ANYTHING if leaf.values.feed.joined else Unknown(leaf.column)

        return rewrite(read.condition, fill)

    def _probe(self, feed: Feed, members: list[Compare], spans: bool) -> Probe:
        """Keys from one feed stay together as rows, so that twenty pairs are not four hundred scans."""
        items, roots = [], []
        for leaf in members:
            assert isinstance(leaf.values, Computed)
            value = leaf.values.value
            item = f"#{value + 1}" if isinstance(value, int) else value.sql("duckdb")
            if leaf.operator != "=":
                item = f"CAST(({item}) AS TIMESTAMPTZ)"
            items.append(f"{'min' if '>' in leaf.operator else 'max'}({item})" if spans else item)
            roots += _roots(leaf.values)
        sql = f"SELECT {', '.join(items)}"
        if feed.source is not None:
            source = feed.source.sql("duckdb")
            sql = sql if spans else sql.replace("SELECT", "SELECT DISTINCT", 1)
            sql += f" FROM {source}" if feed.joined else f" FROM ({source})"
            if feed.filters:
                sql += " WHERE " + " AND ".join(f"({each.sql('duckdb')})" for each in feed.filters)
            sql += "" if spans else f" ORDER BY ALL LIMIT {MAX_FED_ROWS + 1}"
        return self.standalone(sql, roots)

    def standalone(self, sql: str, roots: list[exp.Expr]) -> Probe:
        """Makes a probe of SQL that was written from `roots`, by prefixing the CTEs that they use."""
        if ctes := _ctes(roots):
            recursive = any(map(is_recursive, ctes))
            sql = f"WITH {'RECURSIVE ' * recursive}{', '.join(cte.sql('duckdb') for cte in ctes)} {sql}"
        return Probe(sql, self._tables(roots))

    def _waits_for(self, computed: Computed) -> frozenset[str]:
        return self._tables(_roots(computed)) & self._scans

    def _tables(self, roots: list[exp.Expr]) -> frozenset[str]:
        tables = (table for root in (*roots, *_ctes(roots)) for table in root.find_all(exp.Table))
        return frozenset(self._names[id(table)] for table in tables if id(table) in self._names)


def _ctes(roots: list[exp.Expr]) -> list[exp.CTE]:
    """The CTEs that `roots` use but do not define, in dependency order."""
    entered: set[int] = set()
    found: list[exp.CTE] = []

    def visit(root: exp.Expr) -> None:
        entered.update(id(own) for own in root.find_all(exp.CTE))
        for table in root.find_all(exp.Table):
            if (cte := cte_of(table)) and id(cte) not in entered:
                visit(cte)
                found.append(cte)

    for root in roots:
        visit(root)
    return found


def _can_run_standalone(computed: Computed) -> bool:
    """Whether a probe would find the same values as the query: none is random or has a collation."""
    roots = _roots(computed)
    nodes = [node for root in (*roots, *computed.feed.filters, *_ctes(roots)) for node in root.walk()]
    collated = (node for node in nodes if isinstance(node, exp.Collate))
    in_filters = all(
        node is not computed.value and isinstance(node.parent, exp.Predicate) for node in collated
    )
    return in_filters and not any(map(is_random, nodes))


def _roots(computed: Computed) -> list[exp.Expr]:
    return [node for node in (computed.feed.source, computed.value) if isinstance(node, exp.Expr)]


def _computed(condition: Condition) -> Iterator[tuple[Compare, Computed]]:
    for leaf in leaves(condition):
        if isinstance(leaf, Compare) and isinstance(leaf.values, Computed):
            yield leaf, leaf.values


def _constrains(condition: Condition, column: str, operator: str, ready: Callable[[Computed], bool]) -> bool:
    """Whether every branch compares `column` by `operator`, with a constant or a value that is ready."""
    if isinstance(condition, AllOf):
        return any(_constrains(part, column, operator, ready) for part in condition.parts)
    if isinstance(condition, AnyOf):
        return all(_constrains(part, column, operator, ready) for part in condition.parts)
    return (
        isinstance(condition, Compare)
        and condition.column == column
        and condition.operator.startswith(operator)
        and (not isinstance(condition.values, Computed) or ready(condition.values))
    )
