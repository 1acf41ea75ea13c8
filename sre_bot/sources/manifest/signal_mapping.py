"""Provides a signal by renaming the columns of one of a manifest's tables."""

from collections.abc import AsyncIterator
from dataclasses import replace
from itertools import product
from typing import Any

from sre_bot.sources.manifest.columns import RowReader
from sre_bot.sources.manifest.spec import SignalSpec, TableSpec
from sre_bot.sources.signals import SIGNALS
from sre_bot.sources.table import Page, Row, Scan, Table, TimeKey
from sre_bot.sources.times import iso


class MappedSignal:
    def __init__(self, name: str, spec: SignalSpec, table_spec: TableSpec, table: Table) -> None:
        self._signal = SIGNALS[name]
        self._table = table
        self._second_hand = spec.second_hand
        self._keys = {key.column: key for key in table.keys}
        self._copied = spec.copied(name, table_spec)
        self._reader = RowReader(f"sre.{name}", spec.mapping(name, table_spec))
        self._where = {
            column: (values,) if isinstance(values, str) else tuple(values)
            for column, values in spec.where.items()
        }

    def provider(self) -> Table:
        keys = [
            replace(self._keys[origin], column=name)
            for name, origin in self._copied.items()
            if origin in self._keys
        ]
        provider = self._signal.provider(self.fetch, keys)
        return replace(provider, time=self._time(), second_hand=self._second_hand)

    def _time(self) -> TimeKey | None:
        """A signal without a range of its own takes the table's, so that a query can set it."""
        theirs = self._table.time
        if self._signal.time or not theirs:
            return self._signal.time
        copies = (name for name, origin in self._copied.items() if origin == theirs.column)
        return next((replace(theirs, column=name) for name in copies), None)

    async def fetch(self, scan: Scan) -> AsyncIterator[Page]:
        timed, window = self._timed(scan)
        # The query's range is on another time column, so the table's window may leave out wanted rows.
        cut, note = (
            (window, None) if scan.start and timed.start and scan.start < timed.start else (None, window)
        )
        for equals in self._lookups(scan):
            inputs = {name: values[0] for name, values in equals.items() if self._keys[name].argument}
            async for page in self._table.fetch(replace(timed, equals=equals)):
                rows = [row | inputs for row in page.rows if self._is_wanted(row | inputs)]
                yield Page(self._reader.rows(rows, {}), page.cut or cut, page.note or note)
                cut = note = None

    def _lookups(self, scan: Scan) -> list[dict[str, tuple[Any, ...]]]:
        """The key values of each scan of the table; `where` may list more than one scan takes."""
        fixed = {name: values for name, values in self._where.items() if name in self._keys}
        wanted = fixed | {self._copied[name]: values for name, values in scan.equals.items()}
        choices = [
            [values] if len(values) <= self._keys[name].batch else [(value,) for value in values]
            for name, values in wanted.items()
        ]
        return [dict(zip(wanted, choice, strict=True)) for choice in product(*choices)]

    def _timed(self, scan: Scan) -> tuple[Scan, str | None]:
        """The scan's range if the signal and the table share a time column, or else the table's default."""
        own, theirs = self._time(), self._table.time
        bare = Scan(caller=scan.caller)
        if own and theirs and self._copied.get(own.column) == theirs.column:
            return replace(bare, start=scan.start, end=scan.end), None
        if not theirs or not theirs.default_window:
            return bare, None
        end = scan.now
        start = (min(end, scan.caller.anchor or end) - theirs.default_window).replace(microsecond=0)
        return replace(bare, start=start, end=end), f"{self._table.name} were read from {iso(start)} on"

    def _is_wanted(self, row: Row) -> bool:
        return all(
            (str(row[name]).lower() if isinstance(row[name], bool) else str(row[name])) in values
            for name, values in self._where.items()
        )
