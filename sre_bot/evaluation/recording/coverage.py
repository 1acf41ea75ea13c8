"""Finds the recorded rows that answer a scan, and the time ranges that the recording lacks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import product
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.scans import Coverage, KeptScan
from sre_bot.sql.execute.scan_recording import TICK
from sre_bot.sql.plan.bounds import EARLIEST, LATEST

Span = tuple[datetime, datetime]
"""Both ends are inclusive."""
Values = Mapping[str, Any]
"""One value for each key of a scan."""


@dataclass(frozen=True)
class WantedRows:
    equals: Mapping[str, tuple[Any, ...]]
    span: Span
    columns: frozenset[str]
    time: str | None
    open_ended: bool
    """True if the scan has no end time, so rows updated after the case's time are wanted too."""
    same_span: bool
    """True if a wanted column is a total over the range, so only a scan of that exact range will do."""


@dataclass
class Reply:
    rows: list[pa.Table] = field(default_factory=list)
    gaps: list[Span] = field(default_factory=list)
    """Time ranges in which rows may be missing, or lack a column."""


def answer(request: WantedRows, scans: Sequence[KeptScan]) -> Reply:
    """Answers from the recorded scans, using one for each key value and time so that no row repeats."""
    reply = Reply()
    for combination in product(*request.equals.values()):
        values = dict(zip(request.equals, combination, strict=True))
        relevant = [scan for scan in scans if _admits(scan.coverage, values)]
        left = [request.span]
        for scan in relevant:
            if _is_reliable(scan.coverage, request):
                taken, left = _divide(left, span_of(scan.coverage))
                reply.rows += [_rows(scan, values, request, span) for span in taken]
        reply.gaps += left
        for span in left:
            reply.rows += _best_effort(relevant, values, request, span)
    return reply


def span_of(coverage: Coverage) -> Span:
    return coverage.start or EARLIEST, coverage.end or LATEST


def _admits(coverage: Coverage, values: Values) -> bool:
    return all(value in coverage.equals.get(column, (value,)) for column, value in values.items())


def _is_reliable(coverage: Coverage, request: WantedRows) -> bool:
    # A wider scan can be narrowed to the range only if it kept the time column.
    narrows = request.time is None or request.time in coverage.columns
    return (
        coverage.whole
        and coverage.equals.keys() <= request.equals.keys()
        and request.columns <= coverage.columns
        and (span_of(coverage) == request.span or (narrows and not request.same_span))
    )


def _divide(spans: Sequence[Span], by: Span) -> tuple[list[Span], list[Span]]:
    """The parts inside `by`, and the parts outside it."""
    inside, outside = [], []
    for start, end in spans:
        inside.append((max(start, by[0]), min(end, by[1])))
        if start < by[0]:
            outside.append((start, min(end, by[0] - TICK)))
        if end > by[1]:
            outside.append((max(start, by[1] + TICK), end))
    return [(start, end) for start, end in inside if start <= end], outside


def _best_effort(
    scans: Sequence[KeptScan], values: Values, request: WantedRows, span: Span
) -> Iterator[pa.Table]:
    """Rows for a range that no scan fully covers, from non-overlapping scans, most columns first."""
    found = [(scan.coverage, _rows(scan, values, request, span)) for scan in scans]
    found.sort(key=lambda one: (len(request.columns - one[0].columns), -len(one[1])))
    used: list[Coverage] = []
    for coverage, rows in found:
        if len(rows) and all(_share_nothing(coverage, other) for other in used):
            used.append(coverage)
            yield rows


def _share_nothing(one: Coverage, other: Coverage) -> bool:
    apart = not _divide([span_of(one)], span_of(other))[0] and one.whole and other.whole
    shared = one.equals.keys() & other.equals.keys()
    return apart or any(set(one.equals[key]).isdisjoint(other.equals[key]) for key in shared)


def _rows(scan: KeptScan, values: Values, request: WantedRows, span: Span) -> pa.Table:
    rows, time = scan.rows, request.time
    if request.open_ended and span[1] == request.span[1]:
        span = span[0], LATEST
    for column in values.keys() & set(rows.column_names):
        rows = rows.filter(pc.is_in(rows[column], pa.array([values[column]], rows[column].type)))
    if time in rows.column_names:
        start, end = (pa.scalar(bound, rows[time].type) for bound in span)
        inside = pc.and_(pc.greater_equal(rows[time], start), pc.less_equal(rows[time], end))
        rows = rows.filter(inside.fill_null(span[0] == EARLIEST))
    return rows
