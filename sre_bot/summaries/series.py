"""The baseline of a time series, how far it moved from it, and when."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sre_bot.summaries.groups import encode, group_rows

Floats = NDArray[np.float64]

_MIN_BASELINE = 4
_LEAST_NOISE = 0.05
"""As a share of the baseline, so that a tiny move in a very steady series stays tiny."""
_CLEAR = 3.0
"""A move of this many times the noise gets a strength of 0.5."""
_LEAST_CALM = 40.0
"""Seconds back at the baseline after which an episode has ended."""
_LEAST_EPISODE = 3
"""In samples. A shorter rise is a spike, which counts as noise and not as an earlier episode."""
_RIPPLE = 0.005
_AT_ONCE = 0.75
_LEAD_IN = 2
_SAME_INCIDENT = 0.7
_REPEAT_DOUBT = 0.15
"""Each earlier episode reduces a new shift's strength by about this share."""


@dataclass(frozen=True)
class Series:
    key: tuple[Any, ...]
    times: Floats
    """Seconds since the epoch, ascending."""
    values: Floats


@dataclass(frozen=True)
class Shift:
    onset: float
    """The time of the first sample that moved."""
    before: float
    after: float
    peak: float
    noise: float
    """How far the baseline itself varies, in the direction of the move."""
    samples: int
    """The number of samples from the onset on."""
    episodes: int = 0
    """How many times the series made a similar move before, and recovered."""

    @property
    def strength(self) -> float:
        """From 0, within the baseline's own range, towards 1."""
        excess = max(abs(self.after - self.before) / self.noise - 1, 0.0)
        return excess / (excess + _CLEAR - 1) / (1 + _REPEAT_DOUBT * self.episodes)


def epoch_seconds(times: pa.Array | pa.ChunkedArray) -> Floats:
    """NaN where the time is null."""
    microseconds = times.cast(pa.timestamp("us", "UTC"), safe=False).cast(pa.int64())
    return np.asarray(microseconds.to_numpy(zero_copy_only=False), np.float64) / 1e6


def split_series(
    table: pa.Table, keys: Sequence[str], time: str = "time", value: str = "value"
) -> Iterator[Series]:
    """One series for each combination of the keys, without the samples that are null or not finite."""
    table = table.filter(
        pc.and_(pc.is_valid(table[time]), pc.is_finite(table[value].cast(pa.float64(), False)))
    )
    if not table.num_rows:
        return
    times = epoch_seconds(table[time])
    values = table[value].cast(pa.float64(), False).to_numpy()
    members = group_rows([np.zeros(len(times), np.int64), *(encode(table[key])[1] for key in keys)], times)
    labels = table.take([rows[0] for rows in members]).to_pylist()
    for label, rows in zip(labels, members, strict=True):
        yield Series(tuple(label[key] for key in keys), times[rows], values[rows])


def averaged(series: Series, step: float) -> Series:
    """One mean for each `step` seconds, counted back from the last sample."""
    starts = np.flatnonzero(np.diff((series.times[-1] - series.times) // step, prepend=np.inf))
    counts = np.diff(starts, append=len(series.times))
    return Series(series.key, series.times[starts], np.add.reduceat(series.values, starts) / counts)


def find_shift(
    times: Floats,
    values: Floats,
    earliest: float = -np.inf,
    direction: int = 0,
    least_noise: float | None = None,
) -> Shift | None:
    """The likeliest change of level that lasts to the end; `strength` says whether it is more than noise.

    A direction of 1 or -1 looks only for a rise or a fall. None when the series is flat or too short.
    An earlier fault that has ended is neither the onset nor part of the baseline's noise.
    """
    plain = _likeliest_shift(times, values, earliest, direction, least_noise)
    if len(values) < 2 * _LEAST_EPISODE + _MIN_BASELINE:
        return plain
    sign = direction or int(np.sign(values[-1] - quantile(values, 0.5)))
    kept, episodes = _without_episodes(times, values * sign)
    latest = _likeliest_shift(times[kept], values[kept], earliest, sign, least_noise) if episodes else None
    if latest is None:
        return plain
    latest = replace(latest, episodes=episodes, samples=int(np.count_nonzero(times >= latest.onset)))
    # Trouble that keeps coming and going is one incident, which began with its first episode.
    return plain if plain and _SAME_INCIDENT * plain.strength >= latest.strength else latest


def _without_episodes(times: Floats, values: Floats) -> tuple[NDArray[np.bool_], int]:
    """A mask that leaves out earlier rises that ended, and how many such rises there were."""
    kept = np.ones(len(values), np.bool_)
    low, level = quantile(values, 0.25), float(values[-2:].min())
    raised = values > low + (level - low) / 4
    if level <= low or 3 * np.count_nonzero(~raised) < len(values):
        return kept, 0
    *earlier, (began, _) = np.flatnonzero(np.diff(raised, prepend=False, append=False)).reshape(-1, 2)
    lasting = [(start, end) for start, end in earlier if end - start >= _LEAST_EPISODE]
    if not lasting or times[began] - times[lasting[-1][1]] < _LEAST_CALM:
        return kept, 0
    for start, end in lasting:
        kept[start:end] = False
    return kept, len(lasting)


def _likeliest_shift(
    times: Floats, values: Floats, earliest: float, direction: int, least_noise: float | None
) -> Shift | None:
    count = len(values)
    first = max(_MIN_BASELINE, int(np.searchsorted(times, earliest)))
    if first >= count:
        return None
    splits = np.arange(first, count)
    sums = np.cumsum(values - values.mean())[splits - 1]
    contrast = -sums / np.sqrt(splits * (count - splits))
    best = int(np.argmax(contrast * direction if direction else np.abs(contrast)))
    sign = direction or int(np.sign(contrast[best]))
    if contrast[best] * sign <= 0 or np.ptp(values) == 0:
        return None
    split = int(splits[best])
    start = _start_of_climb(values * sign, split, first)
    baseline, moved = values[:start] * sign, values[split:] * sign
    # A move that has since subsided counts only for what is left of it.
    before, after = quantile(baseline, 0.5), float(min(moved.mean(), moved[(len(moved) - 1) // 2 :].mean()))
    if after <= before:
        return None
    noise = max(
        _worst_stretch(baseline, len(moved)) - before, least_noise or _LEAST_NOISE * (abs(before) or after)
    )
    peak = float(moved.max())
    return Shift(float(times[start]), before * sign, after * sign, peak * sign, noise, count - start)


def _start_of_climb(values: Floats, split: int, first: int) -> int:
    """The best split of a gradual rise is in its middle; this walks back to where it left the baseline."""
    level = quantile(values[split:], 0.5)
    leap = values[split : split + 2].max() - values[max(split - 2, 0) : split].min()
    if leap >= _AT_ONCE * (level - quantile(values[:split], 0.5)):
        # For a sudden jump, ignore earlier drift. Look back two samples only, since a rate can show it early.
        first = max(first, split - _LEAD_IN)
    while split > first:
        centre = quantile(values[:split], 0.5)
        # Do not mistake a small ripple just before a large step for its start.
        usual = centre + max(2 * (centre - quantile(values[:split], 0.1)), _RIPPLE * (level - centre))
        calm = np.flatnonzero(values[:split] <= usual)
        start = max(int(calm[-1]) + 1, first)
        if start == split:
            break
        split = start
    return split


def _worst_stretch(baseline: Floats, length: int) -> float:
    """The baseline's near-highest moving average, to compare a move with noise of the same length."""
    length = max(min(length, len(baseline) // 4), 1)
    sums = np.cumsum(np.append(0, baseline))
    return quantile((sums[length:] - sums[:-length]) / length, 0.98)


def quantile(values: Floats, share: float) -> float:
    """The nearest sample; many times quicker than `np.quantile` on short series."""
    return float(np.sort(values)[round(share * (len(values) - 1))])
