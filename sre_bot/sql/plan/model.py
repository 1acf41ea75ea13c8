"""How a query will run. A plan holds no data and no clock, so one text always has the same plan."""

import re
from dataclasses import dataclass
from datetime import timedelta

from sre_bot.sources.table import Order
from sre_bot.sql.catalog.relation import Relation
from sre_bot.sql.plan.conditions import Condition
from sre_bot.sql.plan.plain import PlainSelect

WEIGHT = "_sre_count"
"""In a counted table, how many rows each row stands for."""


@dataclass(frozen=True)
class Filters:
    """The columns in the WHERE of a SELECT over one table."""

    columns: frozenset[str]
    plain: frozenset[str]
    """The columns whose filters can all be expressed exactly as key values or a time range."""
    fed: frozenset[str]
    """The columns compared with a subquery, which may be correlated and read any other column."""


@dataclass(frozen=True)
class Limit:
    rows: int
    """LIMIT plus OFFSET."""
    probe: str
    """SQL that gives one row for each row that the SELECT would return, with its sort key if any."""
    tables: frozenset[str]
    """The other tables that the probe reads, in subqueries."""
    ties: bool
    """There are further sort keys, so every row that ties on the first must be fetched."""


@dataclass(frozen=True)
class Counting:
    columns: frozenset[str]
    """The columns read outside the WHERE, apart from the time."""
    bucket: timedelta | None


@dataclass(frozen=True)
class Read:
    """One reference to a source's table in a query. A self-join has two."""

    name: str
    """The name under which DuckDB gets its rows, such as `_sre_0`."""
    relation: Relation
    columns: frozenset[str]
    condition: Condition
    tests_time: bool
    """The query has a condition on the table's time, even one that cannot be pushed down."""
    filters: Filters | None = None
    """Set along with a limit or counting."""
    order: Order | None = None
    limit: Limit | None = None
    counting: Counting | None = None


@dataclass(frozen=True)
class Plan:
    sql: str
    """The query as written, with our names for its tables."""
    counted_sql: str | None
    """`sql` with count(*) as a sum of weights, when a vendor may do the counting."""
    reads: tuple[Read, ...]
    """In dependency order."""
    evidence: dict[str, int]
    bind_first: bool
    """Bind the query before fetching: an unknown name may be a typo, or counting renames a column."""
    written: dict[str, str]
    """Each table's name in the query, by our name for it."""
    plain: PlainSelect | None = None

    def as_written(self, text: str) -> str:
        """A column's name or an error, without our names for the tables."""

        def restore(match: re.Match[str]) -> str:
            written = self.written.get(match[1], match[1])
            return written if written.endswith(f".{match[3]}") else written + (match[2] or "")

        return re.sub(r'(_sre_\d+)( AS "?(\w+)"?)?', restore, text)
