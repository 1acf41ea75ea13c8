"""What a source gave for one scan, and how much of the source that was."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from sre_bot.domain.base import Frozen

if TYPE_CHECKING:
    import pyarrow as pa


class Coverage(Frozen):
    source: str
    table: str
    """With its schema: `sre.logs` or `datadog.logs`."""
    columns: frozenset[str]
    equals: dict[str, tuple[Any, ...]] = {}
    start: datetime | None = None
    end: datetime | None = None
    """Both bounds are inclusive. A table with no time column has neither."""
    whole: bool = True
    """Every row within these bounds is there."""
    counted_by: frozenset[str] | None = None
    """Set when the rows are the vendor's counts."""
    bucket: timedelta | None = None


@dataclass(frozen=True)
class KeptScan:
    coverage: Coverage
    rows: pa.Table
    """Already redacted."""
