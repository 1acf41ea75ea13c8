"""Tracks the time ranges in which all of a service's lines were read, when logs were sampled."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sre_bot.summaries.series import Floats

_MERGE_GAP_SECONDS = 0.01
"""Ranges less than this many seconds apart are merged."""


@dataclass(frozen=True)
class ReadSpans:
    spans: tuple[tuple[float, float], ...] = ()
    """Sorted, non-overlapping ranges, in seconds since the epoch."""

    def plus(self, start: float, end: float) -> "ReadSpans":
        merged: list[tuple[float, float]] = []
        for low, high in sorted([*self.spans, (start, end)]):
            if merged and low <= merged[-1][1] + _MERGE_GAP_SECONDS:
                low, high = merged[-1][0], max(high, merged.pop()[1])
            merged.append((low, high))
        return ReadSpans(tuple(merged))

    def clipped(self, start: float, end: float) -> "ReadSpans":
        inside = ((max(low, start), min(high, end)) for low, high in self.spans)
        return ReadSpans(tuple((low, high) for low, high in inside if low <= high))

    @property
    def length(self) -> float:
        return sum(high - low for low, high in self.spans)

    def holds(self, times: Floats) -> NDArray[np.bool_]:
        held = np.zeros(len(times), bool)
        for low, high in self.spans:
            held |= (low <= times) & (times <= high)
        return held

    def elapsed(self, times: Floats) -> Floats:
        """The seconds of covered time before each of `times`: a clock that stops during the gaps."""
        return sum((np.clip(times, low, high) - low for low, high in self.spans), np.zeros(len(times)))

    def is_unbroken(self, start: float, end: float) -> bool:
        return any(low <= start and end <= high for low, high in self.spans)


@dataclass(frozen=True)
class LogCoverage:
    problems: ReadSpans = ReadSpans()
    """Warnings and errors are asked for on their own, so more of them are read."""
    ordinary: ReadSpans = ReadSpans()
    has_past: bool = True
    """False when only the newest page of warnings and errors was read, so there is no baseline."""
