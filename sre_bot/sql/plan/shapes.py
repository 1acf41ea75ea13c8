"""Plans a plain filtered SELECT once for all its texts and times. A brief sends some twenty of these."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import chain

from sre_bot.sql.catalog.tables import Catalog
from sre_bot.sql.errors import QueryError
from sre_bot.sql.plan.conditions import Compare, Condition, Leaf, leaves, rewrite
from sre_bot.sql.plan.model import Plan, Read
from sre_bot.sql.plan.plain import TIME, quoted_values, read_plain, split_at_quotes
from sre_bot.sql.plan.planner import make_plan

_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)

_Shape = tuple[str, ...]
"""The text around a query's quotes."""


class Plans:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.of = lru_cache(256)(self._of)
        self._of_shape = lru_cache(256)(self._with_stand_ins)

    def _of(self, sql: str) -> Plan:
        plain = read_plain(sql)
        # A LIMIT's probe holds the query's values too.
        reused = self._by_shape(sql) if plain and plain.limit is None else None
        return replace(reused or make_plan(sql, self._catalog), plain=plain)

    def _by_shape(self, sql: str) -> Plan | None:
        shape, quoted = split_at_quotes(sql)
        if not (plan := self._of_shape(shape)):
            return None
        values = dict(zip(quoted_values(shape, _stand_ins(shape)), quoted_values(shape, quoted), strict=True))

        def fill(leaf: Leaf) -> Condition:
            if isinstance(leaf, Compare) and isinstance(leaf.values, tuple):
                return replace(leaf, values=tuple(values.get(value, value) for value in leaf.values))
            return leaf

        reads = tuple(replace(read, condition=rewrite(read.condition, fill)) for read in plan.reads)
        return replace(plan, sql=_joined(split_at_quotes(plan.sql)[0], quoted), reads=reads)

    def _with_stand_ins(self, shape: _Shape) -> Plan | None:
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
        (_EPOCH + timedelta(seconds=at)).isoformat() if before.endswith(TIME) else f"value {at}"
        for at, before in enumerate(shape[:-1])
    ]


def _joined(shape: Sequence[str], quoted: Sequence[str]) -> str:
    return "'".join([*chain.from_iterable(zip(shape, quoted, strict=False)), shape[-1]])
