"""The times at which metrics are sampled: fine steps for the last half hour, and coarser ones before."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from sre_bot.sources.vendors.prometheus.client import Window

Values = NDArray[np.float64]
"""One for each time of a grid; NaN where there is none."""

_FINE_SPAN = 1800
_FINEST, _COARSEST_FINE = 10, 60
_COARSE_POINTS = 150
_LONGEST_UNEVEN = 13 * 3600
"""Over a longer range the last half hour would outweigh the rest, so steps are even."""
_EVEN_POINTS = 300


@dataclass(frozen=True)
class TimeGrid:
    windows: tuple[Window, ...]
    """Oldest first."""
    times: Values

    @classmethod
    def between(cls, start: datetime, end: datetime, interval: float, even: bool = True) -> "TimeGrid":
        """`interval` is the seconds between scrapes. The last point is at `end`."""
        span = (end - start).total_seconds()
        fine = min(max(5 * round(interval / 5), _FINEST), _COARSEST_FINE)
        if span <= _FINE_SPAN + 5 * fine:
            windows = [Window.ending(start, end, fine)]
        elif span > _LONGEST_UNEVEN and even:
            windows = [Window.ending(start, end, 60 * math.ceil(span / _EVEN_POINTS / 60))]
        else:
            recent = Window.ending(end - timedelta(seconds=_FINE_SPAN), end, fine)
            step = 30 * math.ceil(max((span - _FINE_SPAN) / _COARSE_POINTS, 2 * fine) / 30)
            before = recent.start - timedelta(seconds=step)
            windows = [Window.ending(start, before, step), recent] if before >= start else [recent]
        return cls(tuple(windows), np.concatenate([_times(window) for window in windows]))

    def time(self, index: int) -> datetime:
        return datetime.fromtimestamp(self.times[index], UTC)

    def place(self, window: Window, points: list[list[object]], into: Values) -> None:
        """Copies points into the grid.

        A query frontend may have shifted them, so each goes to our next time.
        """
        if not points:
            return
        times, values = np.array(points, dtype=object).astype(float).T
        first = int(np.searchsorted(self.times, window.start.timestamp() - 0.01))
        steps = np.ceil((times - window.start.timestamp() - 0.01) / window.step).astype(int)
        inside = (steps >= 0) & (steps < len(_times(window))) & np.isfinite(values)
        into[first + steps[inside]] = values[inside]

    def empty(self) -> Values:
        return np.full(len(self.times), np.nan)

    def describe(self) -> str:
        *before, last = self.windows
        return f"one point every {last.step} s" + "".join(
            f" in the last 30 min, and every {one.step} s before" for one in before
        )


def _times(window: Window) -> Values:
    return np.arange(window.start.timestamp(), window.end.timestamp() + 0.01, window.step)


def rate_window(interval: float, step: int) -> int:
    """A rate window that holds two scrapes even if one is late, and skips none between two steps."""
    return math.ceil(max(2.5 * interval, step + interval))
