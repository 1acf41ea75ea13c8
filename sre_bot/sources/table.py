"""The contract between a source and the SQL layer.

A source promises one thing: for a scan it yields, page by page, every row that matches, or it says
what it left out. It may yield more, because the SQL layer applies every filter again. The SQL layer
stops pulling pages once it has enough, so a source never applies a limit of its own.
"""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Literal

from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Outcome

if TYPE_CHECKING:
    import pyarrow as pa

ColumnType = Literal["text", "int", "float", "bool", "timestamp", "json", "text[]"]
Row = dict[str, Any]
"""Values are str, int, float, bool, aware datetime, any JSON value, list of str, or None."""

COUNT = "count(*)"
"""The key under which a counted row holds its count."""


@dataclass(frozen=True)
class Column:
    name: str
    type: ColumnType = "text"
    description: str = ""
    values: tuple[str, ...] = ()
    """Every value that it can hold, if they are few. The model is always shown them."""


@dataclass(frozen=True)
class Key:
    """A column whose `=` and `IN` filters the API can apply."""

    column: str
    required: bool = False
    batch: int = 1
    """How many values one scan takes. The SQL layer splits longer lists into parallel scans."""
    exact: bool = True
    """False when the API returns more than SQL's `=` would, as a case-blind match does."""
    nulls: bool = False
    """The API can also match rows without a value, so a scan may hold None (`x = 'a' OR x IS NULL`)."""
    argument: bool = False
    """An input, such as a search or a git ref. The SQL layer copies its value into every row."""
    example: str = ""


@dataclass(frozen=True)
class TimeKey:
    """The timestamp column whose range the API can apply."""

    column: str
    default_window: timedelta | None = None
    """When set, scans always have both bounds, and a bound that we supplied is stated in the notes."""
    totals: tuple[str, ...] = ()
    """Columns that the vendor sums over the range, so that they differ from one range to another."""


@dataclass(frozen=True)
class Order:
    column: str
    descending: bool


@dataclass(frozen=True)
class Scan:
    equals: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """Wanted values, for declared keys only."""
    start: datetime | None = None
    end: datetime | None = None
    """Both bounds are inclusive."""
    order: Order | None = None
    """One of the table's `orders`; the rows must then arrive in it."""
    page_hint: int | None = None
    """About how many rows are needed. It may size a page; it never ends the paging."""
    columns: frozenset[str] | None = None
    """The columns that the query reads, or None for all. Others may be left out to save calls."""
    caller: Caller = field(default_factory=Caller)

    @property
    def now(self) -> datetime:
        """The present as the query sees it, which a replay sets in the past."""
        return self.caller.now or utc_now()

    def one(self, column: str) -> Any:
        """The value of a key with `batch=1`, or None."""
        return next(iter(self.equals.get(column, ())), None)

    def wants(self, *columns: str) -> bool:
        return self.columns is None or not self.columns.isdisjoint(columns)


@dataclass(frozen=True)
class Unseen:
    """A service that was asked for and that this source cannot see. It is a gap unless another source can."""

    service: str
    lack: str
    """Such as "no repository"."""
    fix: str


@dataclass(frozen=True)
class Page:
    rows: Sequence[Row] | pa.Table
    cut: str | None = None
    """Set when the vendor left something out: what, and how to narrow the query."""
    note: str | None = None
    """Something the reader should know that does not make the result incomplete."""
    last: bool = False
    """No page follows, so stopping here loses nothing."""
    unseen: Sequence[Unseen] = ()
    seen: Sequence[str] = ()
    """Services that this source does see, though it may have no rows for them."""


Fetch = Callable[[Scan], AsyncIterator[Page]]


@dataclass(frozen=True)
class Count:
    """A request for the vendor to count the rows of a scan."""

    scan: Scan
    group_by: tuple[str, ...] = ()
    bucket: timedelta | None = None
    """Also group by the time column, floored to multiples of this since the Unix epoch."""


@dataclass(frozen=True)
class Counter:
    """Exact counting by the vendor. Rows hold the grouped columns, the bucket's start and `COUNT`."""

    groups: frozenset[str]
    fetch: Callable[[Count], Awaitable[Page | None]]
    """Returns None when it cannot answer exactly; the rows are then fetched and counted here."""


@dataclass(frozen=True)
class Table:
    name: str
    """Without the schema: `logs` for `datadog.logs`."""
    description: str
    columns: Sequence[Column]
    fetch: Fetch
    keys: Sequence[Key] = ()
    time: TimeKey | None = None
    orders: Sequence[Order] = ()
    counter: Counter | None = None
    per_investigation: bool = False
    """Its rows depend on `caller.investigation_id`, so investigations never share a scan of it."""
    second_hand: bool = False
    """Of `sre.logs` or `sre.alerts`: another provider is likely to have the same rows, and is preferred."""


async def _nothing_to_close() -> None:
    return None


@dataclass(frozen=True)
class Source:
    name: str
    """Its SQL schema. A second Prometheus has a name of its own."""
    label: str
    """What people see, such as "Datadog"."""
    check: Callable[[], Awaitable[str]]
    """Makes a real read and says what it found, or raises `SourceError`."""
    tables: Sequence[Table] = ()
    signals: Sequence[Table] = ()
    """Providers, each named after a signal in `sources.signals` and using its columns."""
    guide: str = ""
    """A line or two for the model's catalog."""
    close: Callable[[], Awaitable[None]] = _nothing_to_close


class SourceError(Exception):
    """A read failed. The message names the cause and, where there is one, the fix."""

    outcome = Outcome.FAILED


class Denied(SourceError):
    outcome = Outcome.DENIED


class RateLimited(SourceError):
    outcome = Outcome.RATE_LIMITED


class Rejected(SourceError):
    """The request was wrong, as with a syntax error in the vendor's query language."""

    outcome = Outcome.INVALID
