"""The moment from which something became more common among traces, and whether that could be chance."""

from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np

from sre_bot.summaries.groups import Ids
from sre_bot.summaries.series import Floats, quantile
from sre_bot.triage.detect.traces.forest import Flags, Forest

LEAST_BEFORE = 4
_LEAST_HITS = 2
_CHANCE = (3.0, 5.5)
_CLEAR = 3.5
"""A log-likelihood ratio this far above chance gives a certainty of 0.5."""
_UNLIKELY = 6.0
"""On the log scale: once in 400 times."""
_CALM_GAPS = 6
_CALM_SECONDS = 30.0
_PRECISE = 120.0
"""Seconds. After a longer gap in the sample, the first bad trace does not tell when the trouble began."""


@dataclass(frozen=True)
class Surge:
    before: Ids
    after: Ids
    hits: Ids
    """The spans in `after` that show the symptom."""
    certainty: float
    onset: datetime | None


def find_surge(forest: Forest, spans: Ids, hits: Flags, rarity: float = 0.0) -> Surge | None:
    """Finds when `hits` became more frequent in `spans`, which is one group from `Forest.grouped`.

    Each trace counts once, since its spans are not independent. `rarity` lowers the bar, on the log scale,
    for hits that seldom occur by chance.
    """
    if np.count_nonzero(hits) < _LEAST_HITS:
        return None
    starts = np.flatnonzero(np.diff(forest.trace[spans], prepend=-1))
    hit = np.logical_or.reduceat(hits, starts)
    count, total = len(hit), int(hit.sum())
    splits = LEAST_BEFORE + np.flatnonzero(hit[LEAST_BEFORE:])
    earlier = np.cumsum(hit)[splits] - 1
    later = total - earlier
    ratios = _fit(earlier, splits) + _fit(later, count - splits) - _fit(np.array([total]), np.array([count]))
    ratios[(later < _LEAST_HITS) | (later * splits <= earlier * (count - splits))] = 0
    # The more operations there are, the higher the ratio that one of them reaches by chance alone.
    chance = float(np.clip(np.log(forest.step_count), *_CHANCE)) - rarity
    if not len(ratios) or ratios.max() <= chance:
        return None
    split = int(splits[ratios.argmax()])
    excess = float(ratios.max()) / _burstiness(hit[:split]) - chance
    if excess <= 0:
        return None
    times = forest.time[spans[starts]]
    if (calm := _last_calm(hit[split:], times[split:])) is not None:
        # An earlier fault ended there, and only what has happened since counts.
        at = starts[split + calm]
        return find_surge(forest, spans[at:], hits[at:], rarity)
    at, is_precise = starts[split], times[split] - times[split - 1] <= _PRECISE
    onset = datetime.fromtimestamp(times[split], UTC) if is_precise else None
    return Surge(spans[:at], spans[at:], spans[at:][hits[at:]], excess / (excess + _CLEAR), onset)


def _last_calm(hit: Flags, times: Floats) -> int | None:
    """The start of the last gap between hits that is too long to be chance, both in traces and in time."""
    at = np.flatnonzero(hit)
    first, last = at + 1, np.append(at[1:], len(hit)) - 1
    first, last = first[first <= last], last[first <= last]
    usual_gap = quantile(np.diff(times[at]), 0.5)
    # The share of hits up to each stretch says how unlikely so many misses in a row are.
    share = np.cumsum(hit)[first] / (first + 1)
    # Raise the bar with the number of gaps: among many, one will be long by chance.
    is_calm = ((last - first + 1) * -np.log1p(-share) > _UNLIKELY + np.log(max(len(first), 1))) & (
        times[last] - times[first] > max(_CALM_SECONDS, _CALM_GAPS * usual_gap)
    )
    return int(first[is_calm][-1]) if is_calm.any() else None


def _burstiness(hit: Flags) -> float:
    """How many consecutive hits count as one observation, going by how bursty the baseline was."""
    runs = np.count_nonzero(np.diff(hit.astype(np.int8), prepend=0) > 0)
    return max(float(hit.sum() * (1 - hit.mean())) / runs, 1.0) if runs else 1.0


def _fit(hits: Ids, trials: Ids) -> Floats:
    misses = trials - hits
    fit: Floats = hits * np.log(np.maximum(hits, 1) / trials) + misses * np.log(
        np.maximum(misses, 1) / trials
    )
    return fit
