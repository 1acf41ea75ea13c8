"""Finds the periods (spells) in which a series was away from its normal level."""

import numpy as np
from numpy.typing import NDArray

from sre_bot.summaries.series import Floats, Series, quantile

Spell = tuple[float, float]
"""From the first sample that was away to the first that was back, in seconds since the epoch."""

_CALM = 0.3
"""The quantile taken as the normal level. It is low, in case the series was often in trouble."""
_LEAST_CALM = 20.0
_LEAST_SAMPLES = 2
_WIDTH = 4.0
_LEAST_WIDTH = 0.5


def calm_level(values: Floats) -> float:
    return quantile(values, _CALM)


def spells_above(series: Series, level: float) -> tuple[list[Spell], float | None]:
    """The finished spells above `level`, and the start of the current one. Brief dips are ignored."""
    times = series.times
    spells: list[tuple[int, int]] = []
    edges = np.flatnonzero(np.diff(series.values > level, prepend=False, append=False)).reshape(-1, 2)
    for start, end in edges:
        is_dip = spells and (
            start - spells[-1][1] < _LEAST_SAMPLES or times[start] - times[spells[-1][1]] < _LEAST_CALM
        )
        spells.append((spells.pop()[0] if is_dip else start, end))
    lasting = float(times[spells.pop()[0]]) if spells and spells[-1][1] == len(times) else None
    return [(float(times[start]), float(times[end])) for start, end in spells], lasting


def strays(series: Series, since: float, until: float) -> NDArray[np.bool_]:
    """Marks the samples between the two times that left the normal level, if it later came back."""
    times, values = series.times, series.values
    earlier = values[times < since]
    usual = earlier if len(earlier) > 2 * _LEAST_SAMPLES else values[values <= quantile(values, 2 * _CALM)]
    centre = quantile(usual, 0.5)
    width = max(_WIDTH * quantile(np.abs(usual - centre), 0.5), _LEAST_WIDTH * abs(centre))
    away = np.abs(values - centre) > width
    back = np.flatnonzero(~away & (times <= until))
    stray: NDArray[np.bool_] = away & (times >= since) & (times < (times[back[-1]] if len(back) else since))
    return stray
