"""What a tracing backend must be able to do, and how much of it one query may ask."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from sre_bot.sources.table import Row, Scan


@dataclass(frozen=True)
class TraceSearch:
    start: datetime
    end: datetime
    limit: int
    services: tuple[str, ...] = ()
    """Traces with a span of any of these. Empty for all."""
    environments: tuple[str | None, ...] = ()
    """A backend that cannot filter on these ignores them."""
    failing: bool = False
    slower_than_ms: float | None = None
    cached: bool = False


@dataclass(frozen=True)
class TraceHit:
    trace_id: str
    duration_ms: float
    """What `slower_than_ms` is compared with."""
    spans: Sequence[Row] | None = None
    """The whole trace, if the search gave it."""
    shape: str = ""
    """Equal for traces that take the same path. Empty if the search does not say."""


@dataclass(frozen=True)
class TraceHits:
    hits: Sequence[TraceHit] = ()
    more: bool = False
    cut: str | None = None


@dataclass(frozen=True)
class LoadedTraces:
    spans: Mapping[str, Sequence[Row]] = field(default_factory=dict)
    """By the trace ids as they were asked for. A trace that the backend lacks is left out."""
    cut: str | None = None


@dataclass(frozen=True)
class SampleSize:
    periods: int
    """How many periods the window is cut into. Recent ones are shorter."""
    usual: int
    """Traces of any kind from each period."""
    unusual: int
    """Failing traces from each period, and slow ones."""
    listed: int | None = None
    """To save calls, slow traces are picked from a list this long instead of being searched for."""


class TraceBackend(Protocol):
    @property
    def size(self) -> SampleSize: ...

    async def find(self, search: TraceSearch) -> TraceHits: ...

    async def load(self, trace_ids: Sequence[str], scan: Scan, cached: bool = False) -> LoadedTraces: ...
