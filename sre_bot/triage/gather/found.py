"""The rows that one query returned, and the evidence numbers to cite for them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.services import environment_spellings
from sre_bot.sources.table import Row
from sre_bot.summaries.series import Series, split_series

_SERIES_COLUMNS = ("service", "metric", "series", "family", "unit", "peer")


@dataclass(frozen=True)
class Found:
    table: pa.Table = field(default_factory=lambda: pa.table({}))
    cites: tuple[int, ...] = ()
    complete: bool = True
    cut: frozenset[str] = frozenset()
    """The sources that returned only some of their rows."""
    whole: frozenset[str] = frozenset()
    """The sources that returned all of their rows."""

    @cached_property
    def rows(self) -> list[Row]:
        """Each row also says, under `cites`, which evidence it is in."""
        return [{**row, "cites": self.cites} for row in self.table.to_pylist()]

    @cached_property
    def series(self) -> list[Series]:
        """For rows of `sre.metrics`. Several detectors go through them, so they are split once."""
        return list(split_series(self.table, _SERIES_COLUMNS)) if self.table.num_rows else []

    def values(self, column: str) -> list[str]:
        return pc.unique(self.table[column]).drop_null().to_pylist() if self.table.num_rows else []

    def where(self, column: str, values: Iterable[str | None]) -> "Found":
        if not self.table.num_rows:
            return self
        wanted = pc.is_in(self.table[column], pa.array(list(values), self.table[column].type))
        return self if pc.all(wanted).as_py() else replace(self, table=self.table.filter(wanted))

    def without(self, column: str, values: Collection[str]) -> "Found":
        return self.where(column, [None, *(value for value in self.values(column) if value not in values)])

    def within(self, environment: str | None) -> "Found":
        return self.where("environment", (*environment_spellings(environment), None)) if environment else self
