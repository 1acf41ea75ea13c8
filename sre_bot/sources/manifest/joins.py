"""Pairs a table's items with the rows of another, for an API that refers to things by id."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sre_bot.domain.base import as_list
from sre_bot.sources.json_paths import pick
from sre_bot.sources.manifest.spec import JoinSpec
from sre_bot.sources.table import Page, Row


class Join:
    def __init__(self, spec: JoinSpec, other: Page, wanted: Mapping[str, tuple[Any, ...]]) -> None:
        """`wanted` gives the values that a query allows in columns of the other table."""
        self.cut = other.cut
        self._spec = spec
        self._is_narrowed = bool(wanted)
        self._rows: dict[str, list[Row]] = {}
        for row in other.rows:
            if row[spec.column] is not None and all(row[name] in wanted[name] for name in wanted):
                self._rows.setdefault(str(row[spec.column]), []).append(row)

    @property
    def is_hopeless(self) -> bool:
        return self._is_narrowed and not self._rows

    @property
    def variables(self) -> dict[str, Any]:
        return {self._spec.table: list(self._rows) if self._is_narrowed else None}

    def paired(self, items: Iterable[Any]) -> Iterator[Any]:
        """An item without a partner is kept, unless the query asked for a partner's value."""
        for item in items:
            values = as_list(pick(self._spec.path, item))
            partners = [row for value in values for row in self._rows.get(str(value), ())]
            for partner in partners or ([] if self._is_narrowed else [{}]):
                yield {**item, self._spec.table: partner}
