"""Plans a plain filtered SELECT once for all its texts and times. A brief sends some twenty of these."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import chain

from sre_bot.sql.catalog.tables import Catalog
from sre_bot.sql.errors import QueryError
from sre_bot.sql.plan.conditions import Compare, Condition, Leaf, leaves, rewrite
from sre_bot.sql.plan.model import Plan, Read
from sre_bot.sql.plan.planner import make_plan
from sre_bot.sql.plan.predicates import plain_time
from sre_bot.sql.plan.statement import MAX_LENGTH

_QUOTED = re.compile(r"'((?:[^']|'')*+)'")
_TIME = "TIMESTAMPTZ "
_VALUE = rf"(?:(?:{_TIME})?''|-?\d+)"
_TEST = rf"\w+ (?:(?:[<>]=?|=) {_VALUE}|IN \({_VALUE}(?:, {_VALUE})*\)|BETWEEN {_VALUE} AND {_VALUE}|IS NULL)"
_FILTER = rf"(?:{_TEST}|\({_TEST} OR {_TEST}\))"
_PLAIN = re.compile(
    rf"SELECT \w+(?:, \w+)* FROM \w+\.\w+ WHERE {_FILTER}(?: AND {_FILTER})*(?: ORDER BY \w+ (?:ASC|DESC))?"
)
"""Of a query whose quotes have been emptied. In these, the planner as a rule only copies each value."""
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)

_Shape = tuple[str, ...]
"""The text around a query's quotes."""


class Plans:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.of = lru_cache(256)(self._of)
        self._of_shape = lru_cache(256)(self._with_stand_ins)

    def _of(self, sql: str) -> Plan:
        return self._by_shape(sql) or make_plan(sql, self._catalog)

    def _by_shape(self, sql: str) -> Plan | None:
        if len(sql) > MAX_LENGTH // 10 or not sql.isprintable():
            return None
        parts = _QUOTED.split(sql)
        shape, quoted = tuple(parts[::2]), parts[1::2]
        if not (plan := self._of_shape(shape)):
            return None
        values = dict(zip(_values(shape, _stand_ins(shape)), _values(shape, quoted), strict=True))
        if None in values.values():
            return None

        def fill(leaf: Leaf) -> Condition:
            if isinstance(leaf, Compare) and isinstance(leaf.values, tuple):
                return replace(leaf, values=tuple(values.get(value, value) for value in leaf.values))
            return leaf

        reads = tuple(replace(read, condition=rewrite(read.condition, fill)) for read in plan.reads)
        return replace(plan, sql=_joined(_QUOTED.split(plan.sql)[::2], quoted), reads=reads)

    def _with_stand_ins(self, shape: _Shape) -> Plan | None:
        if not _PLAIN.fullmatch("''".join(shape)):
            return None
        try:
            plan = make_plan(_joined(shape, _stand_ins(shape)), self._catalog)
        except QueryError:
            return None
        is_copied = all(_is_copied(leaf, read) for read in plan.reads for leaf in leaves(read.condition))
        return plan if is_copied else None


def _is_copied(leaf: Leaf, read: Read) -> bool:
    """Text that is compared with a time is planned by what it says."""
    if not isinstance(leaf, Compare):
        return True
    if not isinstance(leaf.values, tuple):
        return False
    return leaf.column not in read.relation.times or not any(isinstance(each, str) for each in leaf.values)


def _stand_ins(shape: _Shape) -> list[str]:
    return [
        (_EPOCH + timedelta(seconds=at)).isoformat() if before.endswith(_TIME) else f"value {at}"
        for at, before in enumerate(shape[:-1])
    ]


def _values(shape: _Shape, quoted: Sequence[str]) -> list[str | datetime | None]:
    """None for a time that only DuckDB can read."""
    return [
        plain_time(text) if before.endswith(_TIME) else text.replace("''", "'")
        for before, text in zip(shape, quoted, strict=False)
    ]


def _joined(shape: Sequence[str], quoted: Sequence[str]) -> str:
    return "'".join([*chain.from_iterable(zip(shape, quoted, strict=False)), shape[-1]])
