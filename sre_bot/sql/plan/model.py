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
    """Those whose every filter a key or a time range says in full."""
    fed: frozenset[str]
    """Those compared with a subquery. Unless it ran apart, it may read any column of the row."""


@dataclass(frozen=True)
class Limit:
    rows: int
    """LIMIT plus OFFSET."""
    probe: str
    """Gives one row for each row that the SELECT would return, holding its sort key if it has one."""
    tables: frozenset[str]
    """The others that it reads, in subqueries."""
    ties: bool
    """Later sort keys decide among equals, so all of those are needed."""


@dataclass(frozen=True)
class Counting:
    columns: frozenset[str]
    """Those read outside the WHERE, apart from the time."""
    bucket: timedelta | None


@dataclass(frozen=True)
class Read:
    """One mention of a source's table."""

    name: str
    """What DuckDB knows its rows as."""
    relation: Relation
    columns: frozenset[str]
    condition: Condition
    tests_time: bool
    """The query tests its time somewhere, if only where no filter can be made of it."""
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
    """The same with count(*) as a sum of weights, when a vendor may count."""
    reads: tuple[Read, ...]
    """Each depends only on those before it."""
    evidence: dict[str, int]
    bind_first: bool
    """It uses a name that we do not know, which is worth no API call, or counting renames a column."""
    written: dict[str, str]
    """How the query spelt what we call each table."""
    plain: PlainSelect | None = None

    def as_written(self, text: str) -> str:
        """A column's name or an error, without our names for the tables."""

        def restore(match: re.Match[str]) -> str:
            written = self.written.get(match[1], match[1])
            return written if written.endswith(f".{match[3]}") else written + (match[2] or "")

        return re.sub(r'(_sre_\d+)( AS "?(\w+)"?)?', restore, text)
