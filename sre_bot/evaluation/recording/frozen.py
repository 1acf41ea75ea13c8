"""Sources that have the real ones' tables, but answer from a case's recorded scans with no network."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.base import Frozen
from sre_bot.domain.scans import Coverage, KeptScan
from sre_bot.evaluation.recording.coverage import Span, WantedRows, answer, span_of
from sre_bot.sources.table import (
    COUNT,
    Column,
    Count,
    Counter,
    Key,
    Order,
    Page,
    Scan,
    Source,
    Table,
    TimeKey,
)
from sre_bot.sql.catalog.relation import SERVICE_COLUMNS, SIGNAL_SCHEMA
from sre_bot.sql.plan.bounds import EARLIEST, LATEST, MAX_FED_ROWS
from sre_bot.sql.plan.model import WEIGHT
from sre_bot.text.figures import iso_second

_MOST_DESCRIBED = 3


class TableShape(Frozen):
    name: str
    description: str
    columns: tuple[Column, ...]
    keys: tuple[Key, ...]
    time: TimeKey | None
    orders: tuple[Order, ...]
    counted_by: frozenset[str] | None
    second_hand: bool

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls.model_validate({**vars(table), "counted_by": table.counter and table.counter.groups})


class SourceShape(Frozen):
    name: str
    label: str
    guide: str
    tables: tuple[TableShape, ...]
    signals: tuple[TableShape, ...]

    @classmethod
    def of(cls, source: Source) -> Self:
        tables, signals = (tuple(map(TableShape.of, own)) for own in (source.tables, source.signals))
        return cls(name=source.name, label=source.label, guide=source.guide, tables=tables, signals=signals)


def frozen_source(shape: SourceShape, scans: Sequence[KeptScan], now: datetime) -> Source:
    def table(schema: str, of: TableShape) -> Table:
        name = (shape.name, f"{schema}.{of.name}")
        own = [
            _as_of(now, scan, of.time)
            for scan in scans
            if (scan.coverage.source, scan.coverage.table) == name
        ]
        return _FrozenTable(of, own, now, is_signal=schema == SIGNAL_SCHEMA).table()

    async def check() -> str:
        return "frozen"

    tables = [table(shape.name, one) for one in shape.tables]
    signals = [table(SIGNAL_SCHEMA, one) for one in shape.signals]
    return Source(shape.name, shape.label, check, tables, signals, shape.guide)


def _as_of(now: datetime, scan: KeptScan, time: TimeKey | None) -> KeptScan:
    """Clamps a scan's end and `last_seen` to the case's time, since the scan ran a moment later."""
    coverage, rows = scan.coverage, scan.rows
    if not (time and coverage.end and coverage.end > now):
        return scan
    if time.totals and time.column in rows.column_names:
        times, latest = rows[time.column], pa.scalar(now, rows[time.column].type)
        capped = pc.if_else(pc.greater(times, latest), latest, times)
        rows = rows.set_column(rows.column_names.index(time.column), time.column, capped)
    return KeptScan(coverage.model_copy(update={"end": now}), rows)


@dataclass(frozen=True)
class _FrozenTable:
    shape: TableShape
    scans: Sequence[KeptScan]
    now: datetime
    is_signal: bool

    def table(self) -> Table:
        shape = self.shape
        # Recorded rows use a service's canonical name, so its aliases must stay in the same scan.
        keys = [
            replace(key, batch=MAX_FED_ROWS) if self.is_signal and key.column in SERVICE_COLUMNS else key
            for key in shape.keys
        ]
        orders = [order for order in shape.orders if order.column == self._time]
        counter = None if shape.counted_by is None else Counter(shape.counted_by, self._count)
        table = Table(
            shape.name, shape.description, shape.columns, self._fetch, keys, shape.time, orders, counter
        )
        return replace(table, second_hand=shape.second_hand)

    @property
    def _time(self) -> str | None:
        return self.shape.time.column if self.shape.time else None

    @property
    def _arguments(self) -> set[str]:
        return {key.column for key in self.shape.keys if key.argument}

    async def _fetch(self, scan: Scan) -> AsyncIterator[Page]:
        request = self._request(scan)
        kept = [one for one in self._with_same_arguments(scan) if one.coverage.counted_by is None]
        reply = answer(request, kept)
        rows = pa.concat_tables(reply.rows or [pa.table({})], promote_options="default")
        rows, doubtful = _split(rows, scan.order, reply.gaps)
        if reply.gaps and scan.caller.max_pages == 1:
            yield Page(pa.concat_tables([rows, doubtful]), cut=self._what_there_is(request, kept), last=True)
            return
        # The gap is on a second page, so a query whose LIMIT the first page fills is still complete.
        yield Page(rows, last=not reply.gaps)
        if reply.gaps:
            yield Page(doubtful, cut=self._what_there_is(request, kept), last=True)

    async def _count(self, count: Count) -> Page | None:
        """A recorded vendor-side count with the same filters, if it can be grouped as asked."""
        request = self._request(count.scan)
        for kept in self._with_same_arguments(count.scan):
            coverage = kept.coverage
            if (
                coverage.whole
                and coverage.counted_by is not None
                and coverage.counted_by >= set(count.group_by)
                and count.bucket in (None, coverage.bucket)
                and span_of(coverage) == request.span
                and _as_sets(coverage.equals) == _as_sets(request.equals)
            ):
                return Page(kept.rows.rename_columns({WEIGHT: COUNT}), last=True)
        return None

    def _request(self, scan: Scan) -> WantedRows:
        columns = scan.columns or frozenset(column.name for column in self.shape.columns)
        supplied = (self._arguments & scan.equals.keys()) | ({"source"} if self.is_signal else set())
        time = self.shape.time
        return WantedRows(
            equals={
                column: values for column, values in scan.equals.items() if column not in self._arguments
            },
            span=(scan.start or EARLIEST, min(scan.end or LATEST, self.now) if time else LATEST),
            columns=columns - supplied,
            time=self._time,
            open_ended=scan.end is None,
            same_span=time is not None and not columns.isdisjoint(time.totals),
        )

    def _with_same_arguments(self, scan: Scan) -> Iterator[KeptScan]:
        """The recorded scans with the same arguments, such as a search or a ref. Others have other rows."""
        for kept in self.scans:
            equals = kept.coverage.equals
            if all(equals.get(column) == scan.equals.get(column) for column in self._arguments):
                others = {
                    column: values for column, values in equals.items() if column not in self._arguments
                }
                yield KeptScan(kept.coverage.model_copy(update={"equals": others}), kept.rows)

    def _what_there_is(self, request: WantedRows, kept: Sequence[KeptScan]) -> str:
        if not kept:
            return "this is a replay, and the frozen data has none of these rows; they may well exist"
        widest = sorted(kept, key=lambda one: -len(one.rows))
        kinds: dict[str, Coverage] = {}
        for one in widest:
            kinds.setdefault(repr((one.coverage.equals, sorted(one.coverage.columns))), one.coverage)
        held = [_described(coverage, request) for coverage in list(kinds.values())[:_MOST_DESCRIBED]]
        return f"this is a replay, and the frozen data has only {'; and '.join(held)}"


def _as_sets(equals: Mapping[str, tuple[Any, ...]]) -> dict[str, set[Any]]:
    return {column: set(values) for column, values in equals.items()}


def _split(rows: pa.Table, order: Order | None, gaps: Sequence[Span]) -> tuple[pa.Table, pa.Table]:
    """The rows that come before any gap in the scan's order, and the rest."""
    if order and order.column in rows.column_names:
        rows = rows.sort_by([(order.column, "descending" if order.descending else "ascending")])
    if not gaps:
        return rows, rows[:0]
    if not order or order.column not in rows.column_names:
        return rows[:0], rows
    times = rows[order.column]
    edge = max(end for _, end in gaps) if order.descending else min(start for start, _ in gaps)
    sure = (
        pc.sum((pc.greater if order.descending else pc.less)(times, pa.scalar(edge, times.type))).as_py() or 0
    )
    return rows[:sure], rows[sure:]


def _described(coverage: Coverage, request: WantedRows) -> str:
    parts = ["rows" if coverage.whole else "some rows"]
    for column, values in coverage.equals.items():
        parts.append(f"with {column} in ({', '.join(str(one or 'NULL') for one in values[:12])})")
    for word, time in (("from", coverage.start), ("to", coverage.end)):
        parts += [f"{word} {iso_second(time)}"] if time else []
    if lacking := sorted(request.columns - coverage.columns):
        parts.append(f"without {', '.join(lacking)} (NULL here)")
    return " ".join(parts)
