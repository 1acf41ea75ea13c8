"""The span of time that a scan reads, with a table's default window where the query leaves it open."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sre_bot.sql.catalog.relation import Provider
from sre_bot.sql.execute.completeness import Completeness
from sre_bot.sql.plan.bounds import EARLIEST, LATEST, Box
from sre_bot.sql.plan.conditions import leaves
from sre_bot.sql.plan.model import Read
from sre_bot.text.figures import iso_second

_STILL_CURRENT = timedelta(hours=6)
"""The default window reaches up to now for an alert younger than this, or than the window."""

_Span = tuple[datetime, datetime]


def span_to_read(
    read: Read,
    provider: Provider,
    boxes: Sequence[Box],
    anchor: datetime | None,
    now: datetime,
    completeness: Completeness,
) -> tuple[datetime | None, datetime | None]:
    """The scan's start and end. A default start is a gap if the query filters on time, or else a note."""
    if not (time := provider.table.time):
        return None, None
    asked = [box.spans.get(time.column, (EARLIEST, LATEST)) for box in boxes]
    low, high = _hull(asked)
    if not time.default_window:
        return (None if low == EARLIEST else low), (None if high == LATEST else high)
    start, end = _hull([_closed(span, time.default_window, anchor or now, now) for span in asked])
    relation, column = read.relation, time.column
    is_alone = not relation.signal or not relation.signal.time
    name = f"{relation.name} from {provider.source.label}" if relation.signal and is_alone else relation.name
    span = f"{iso_second(start)} to {iso_second(end)}"
    is_tested = read.tests_time or any(leaf.column == column for leaf in leaves(read.condition))
    if low == EARLIEST and is_tested:
        advice = f"compare {column} itself, as in AND {column} >= now() - INTERVAL 2 DAY"
        reason = f"the filter on {column} gives no start, so only {span} was read; {advice}"
        completeness.gap(provider.source.label if is_alone else "sre-bot", relation.name, reason)
    elif low == EARLIEST:
        completeness.note(f"{name}: default window {span}; filter on {column} for another")
    elif high == LATEST:
        completeness.note(f"{name}: read up to {iso_second(end)}")
    return start, end


def _closed(span: _Span, window: timedelta, anchor: datetime, now: datetime) -> _Span:
    start, end = span
    if end == LATEST and start != EARLIEST:
        return start, max(now, anchor) if start <= now else min(start, LATEST - window) + window
    if end == LATEST:
        end = max(now, anchor) if now - anchor <= max(window, _STILL_CURRENT) else anchor + window
    if start == EARLIEST:
        start = max(min(end, anchor, now), EARLIEST + window) - window
    return start, end


def _hull(spans: Sequence[_Span]) -> _Span:
    return min(start for start, _ in spans), max(end for _, end in spans)
