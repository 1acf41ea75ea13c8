"""One chart: the alert's metric and the top suspects', with changes, the onset and the alert marked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from math import isfinite
from typing import TYPE_CHECKING, NamedTuple

from sre_bot.domain.brief import Brief, Change, Curve
from sre_bot.text.figures import amount, clock
from sre_bot.text.safe import shorten

if TYPE_CHECKING:
    from sre_bot.reports.canvas import Canvas

_RED, _BLUE, _AMBER, _GREY, _INK, _RULE = "#c62828", "#1565c0", "#b45309", "#757575", "#212121", "#e0e0e0"
_WIDTH, _LEFT, _RIGHT = 792, 103, 768
_MARK_ROW, _PANEL, _HEADING, _FOOT = 29, 148, 46, 46
"""Heights in pixels."""
_SMALL_TEXT = 16
_MOST_CHANGES = 3
_TICK_MINUTES = (1, 2, 5, 10, 15, 30, 60, 120, 240, 360, 720)


class _Mark(NamedTuple):
    time: float
    label: str
    colour: str
    dashes: tuple[int, ...] = ()


@dataclass(frozen=True)
class _TimeAxis:
    start: float
    end: float

    def x(self, time: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (time - self.start) / max(self.end - self.start, 60)


def render_chart(brief: Brief) -> bytes | None:
    """A PNG that can be read on a phone, or None when there is nothing to draw. It blocks."""
    if not brief.curves:
        return None
    from sre_bot.reports.canvas import Canvas

    axis = _TimeAxis(brief.curves_start.timestamp(), brief.time.timestamp())
    marks = sorted(
        (one for one in _marks(brief) if axis.start <= one.time <= axis.end), key=lambda one: one[:2]
    )
    head = _MARK_ROW * len(marks) + 11
    floor = head + _PANEL * len(brief.curves)
    canvas = Canvas(_WIDTH, floor + _FOOT)
    for index, curve in enumerate(brief.curves):
        _draw_curve(canvas, axis, curve, head + _PANEL * index)
    for index, mark in enumerate(marks, 1):
        _draw_mark(canvas, axis, mark, _MARK_ROW * index, floor)
    _draw_times(canvas, axis, floor + 30)
    return canvas.png()


def _marks(brief: Brief) -> Iterator[_Mark]:
    began = brief.onset or brief.time
    live = [
        change
        for change in brief.changes
        if change.risk == "high" or (change.kind != "commit" and change.time <= began)
    ]
    # Two sources may each record one change, in their own words.
    distinct: dict[object, Change] = {}
    for change in live:
        distinct.setdefault((change.service, change.kind, change.time.timestamp() // 60), change)
    for change in list(distinct.values())[:_MOST_CHANGES]:
        label = shorten(f"{change.service} {change.name.replace('`', '')}", 44)
        yield _Mark(change.time.timestamp(), label, _AMBER if change.risk == "high" else _GREY)
    if brief.onset:
        yield _Mark(brief.onset.timestamp(), "began", _INK, (2, 3))
    if brief.alert_time:
        yield _Mark(brief.alert_time.timestamp(), "alert", _RED, (7, 3))


def _draw_curve(canvas: Canvas, axis: _TimeAxis, curve: Curve, top: int) -> None:
    samples = [
        (time, value)
        for time, value in zip(curve.times, curve.values, strict=True)
        if axis.start <= time <= axis.end and isfinite(value)
    ]
    values = [0, *(value for _, value in samples)]
    low, high = min(values), max(values)
    ceiling, floor = top + _HEADING, top + _PANEL
    colour = _RED if curve.alerting else _BLUE
    for y in (ceiling, floor):
        canvas.line([(_LEFT, y), (_RIGHT, y)], _RULE, 1)
    scale = (floor - ceiling) / ((high - low) or 1)
    if points := [(axis.x(time), floor - scale * (value - low)) for time, value in samples]:
        canvas.shade([(points[0][0], floor), *points, (points[-1][0], floor)], colour)
        canvas.line(points, colour, 3)
    canvas.text((_LEFT, ceiling - 11), shorten(curve.label, 60), colour, bold=True)
    for value, y in ((low, floor), (high, ceiling))[: 2 if high > low else 1]:
        canvas.text((_LEFT - 6, y + 5), amount(value, curve.unit), _GREY, "end", _SMALL_TEXT)


def _draw_mark(canvas: Canvas, axis: _TimeAxis, mark: _Mark, baseline: int, floor: int) -> None:
    x, top = axis.x(mark.time), baseline - 16
    canvas.line([(x, top), (x, floor)], mark.colour, 2, mark.dashes)
    label = f"{_time_label(mark.time)} {mark.label}"
    width = canvas.width_of(label)
    if x + 6 + width < _WIDTH:
        canvas.text((x + 6, baseline), label, mark.colour)
    else:
        canvas.text((max(x - 6, width), baseline), label, mark.colour, "end")


def _time_label(seconds: float) -> str:
    time = datetime.fromtimestamp(seconds, UTC)
    return clock(time, time)


def _draw_times(canvas: Canvas, axis: _TimeAxis, baseline: int) -> None:
    start, end = axis.start, axis.end
    step = 60 * next((minutes for minutes in _TICK_MINUTES if (end - start) / 60 / minutes <= 6), 1440)
    for time in range(int(start // step + 1) * step, int(end) + 1, step):
        canvas.text((axis.x(time), baseline), _time_label(time), _GREY, "middle", _SMALL_TEXT)
    canvas.text((_LEFT - 28, baseline), "UTC", _GREY, "end", _SMALL_TEXT)
