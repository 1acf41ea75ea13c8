"""Finds long, steady moves such as a leak, which have no flat baseline to stand out from."""

from typing import NamedTuple

import numpy as np

from sre_bot.summaries.series import Series, Shift

_CLIMB = 1.25
_SLOW = 2 * 3600.0
_STEADY = 0.9
_LEAST_SAMPLES = 5
_LATE_SHARE = 0.3
_SHORTEST_RAMP = 1800.0
_LEVEL = 0.04
"""A series that stays within this share of a ramp's height counts as flat."""


class Ramp(NamedTuple):
    start: float
    end: float
    before: float
    after: float
    from_level: bool
    to_level: bool
    """Whether the series levelled off at the end of the ramp."""


def find_ramp(series: Series) -> Ramp | None:
    """A long, straight move up or down, from where the series began to where it is now."""
    times, values = series.times, series.values
    if len(values) < 2 * _LEAST_SAMPLES:
        return None
    before, after = (float(np.median(end)) for end in (values[:3], values[-3:]))
    has_filled = after in (1, 100) and before < after
    if min(before, after) < 0 or not (has_filled or max(before, after) > min(before, after) * _CLIMB):
        return None
    progress = (values - before) / (after - before)
    first = int(np.flatnonzero(progress <= _LEVEL)[-1])
    last = first + int(np.argmax(progress[first:] >= 1 - _LEVEL))
    moving = slice(first, last + 1)
    length = times[last] - times[first]
    if length < _SHORTEST_RAMP or last - first < _LEAST_SAMPLES:
        return None
    if np.corrcoef(times[moving], progress[moving])[0, 1] < _STEADY:
        return None
    # The ramp's first and last parts lie inside the flat bands, so extend it by that much.
    hidden = length * _LEVEL / (1 - 2 * _LEVEL)
    start, end = float(times[first] - hidden), float(times[last] + hidden)
    return Ramp(start, end, before, after, start - times[0] > 2 * hidden, times[-1] - end > hidden / 2)


def steady_climb(series: Series, least_growth: float = _CLIMB) -> Shift | None:
    """A rise over hours. For a series that restarts keep resetting, the last long climb."""
    emptied = np.flatnonzero(series.values[1:] * _CLIMB < series.values[:-1]) + 1
    # Split at resets, but ignore one in the last two hours, which leaves too little data to judge.
    start = max(emptied[series.times[emptied] <= series.times[-1] - _SLOW], default=0)
    end = min(emptied[series.times[emptied] > series.times[start] + _SLOW], default=len(series.times))
    times, values = series.times[start:end], series.values[start:end]
    edge = max(len(values) // 20, 1)
    before, after = float(np.median(values[:edge])), float(np.median(values[-edge:]))
    if before < 0 or after <= before * least_growth:
        return None
    margin = (after - before) / 20
    first = int(np.flatnonzero(values <= before + margin)[-1])
    if times[-1] - times[first] < _SLOW or np.corrcoef(times[first:], values[first:])[0, 1] < _STEADY:
        return None
    return Shift(float(times[first]), before, after, float(values.max()), margin, len(values) - first)


def until_its_top(series: Series) -> Series:
    """Cuts off a recent fall. A sum over replicas falls in small steps, as they restart one by one."""
    top = int(np.argmax(series.values))
    has_fallen = (
        series.values[-1] * _CLIMB < series.values[top] and series.times[top] > series.times[-1] - _SLOW
    )
    return (
        Series(series.key, series.times[: top + 1], series.values[: top + 1])
        if has_fallen and top
        else series
    )


def first_climb(series: Series) -> Shift | None:
    """Where a leak first began, despite later restarts. None unless the series was flat before."""
    times, values = series.times, series.values
    level = values[times <= times[0] + _SLOW]
    before, peak = float(np.median(level)), float(values.max())
    margin = (peak - before) / 20
    early, late = np.array_split(level, 2)
    if (
        peak <= before * _CLIMB
        or not late.size
        or np.ptp(level) > 2 * margin
        or late.mean() - early.mean() > margin / 5
    ):
        return None
    risen = int(np.argmax(values > before + 2 * margin))
    first = int(np.flatnonzero(values[:risen] <= before + margin)[-1])
    return Shift(float(times[first]), before, float(values[-1]), peak, margin, len(values) - first)


def is_still_climbing(series: Series, onset: float) -> bool:
    """Whether the series has risen steadily since the onset, and not in one step to a new level."""
    since = series.times >= onset
    times, values = series.times[since], series.values[since]
    if len(values) < _LEAST_SAMPLES or values[-1] <= values[0]:
        return False
    late = (values[-1] - values[len(values) // 2]) / (values[-1] - values[0])
    return bool(_LATE_SHARE < late < 1 - _LATE_SHARE / 2 and np.corrcoef(times, values)[0, 1] > _STEADY)
