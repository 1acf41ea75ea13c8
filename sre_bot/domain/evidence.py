"""Query results, and results kept under a number so that claims can cite them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Protocol

from sre_bot.domain.base import Frozen

if TYPE_CHECKING:
    import pyarrow as pa

    from sre_bot.domain.caller import Caller
    from sre_bot.domain.scans import KeptScan


class Outcome(StrEnum):
    OK = "ok"
    EMPTY = "empty"
    PARTIAL = "partial"
    DENIED = "denied"
    RATE_LIMITED = "rate_limited"
    FAILED = "failed"
    INVALID = "invalid"
    """The query itself is wrong; the error says how to fix it."""


class Gap(Frozen):
    """Something a result is missing, and why."""

    source: str
    """The source's label, such as "Datadog"."""
    table: str
    outcome: Outcome
    reason: str
    timed_out: bool = False
    services: tuple[str, ...] = ()
    """When set, only these services are missing, and the rows of all others are complete."""


class Origin(Frozen):
    """A source that a result was read from."""

    name: str
    label: str


class Report(Frozen):
    """Everything about a result except its rows."""

    outcome: Outcome
    row_count: int = 0
    notes: tuple[str, ...] = ()
    """Default windows, and a line for each gap saying how to narrow the query."""
    gaps: tuple[Gap, ...] = ()
    error: str | None = None
    origins: tuple[Origin, ...] = ()
    api_calls: int = 0
    seconds: float = 0.0

    @property
    def complete(self) -> bool:
        return self.outcome in (Outcome.OK, Outcome.EMPTY)


@dataclass(frozen=True)
class Result:
    table: pa.Table
    """Already redacted. It has no columns when the query could not run."""
    report: Report
    scans: tuple[KeptScan, ...] = ()
    """The raw rows from the sources, for the store to keep. They are not part of the evidence."""

    def records(self) -> list[dict[str, Any]]:
        records: list[dict[str, Any]] = self.table.to_pylist()
        return records


@dataclass(frozen=True)
class Evidence:
    number: int
    """Shown as Q7 and queryable as `evidence.q7`. Unique within an investigation."""
    query: str
    """The SQL, or `server.tool(arguments)` for a call to another MCP server."""
    purpose: str
    time: datetime
    result: Result


Ask = Callable[[str, str], Awaitable[Evidence]]
"""Runs SQL for a stated purpose, on behalf of a caller that is already bound."""


class Ledger(Protocol):
    """Keeps evidence per investigation."""

    async def record(self, caller: Caller, query: str, purpose: str, result: Result) -> Evidence:
        """Gives the result the next number, or returns what `caller.call_id` already recorded."""

    async def replay(self, caller: Caller) -> Evidence | None:
        """What `caller.call_id` recorded before a restart, if anything."""

    async def get(self, investigation_id: str | None, number: int) -> Evidence | None: ...

    async def all(self, investigation_id: str | None) -> list[Evidence]: ...
