"""The series that an alert watches, and what it did."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import numpy as np

from sre_bot.domain.services import Family
from sre_bot.summaries.climbs import steady_climb
from sre_bot.summaries.episodes import Spell, calm_level, spells_above, strays
from sre_bot.summaries.metric_names import family_of, measured_by, metric_name
from sre_bot.summaries.series import Series, Shift, find_shift
from sre_bot.triage.gather.found import Found

_CLEAR = 0.3
_CLEARLY = 1.5
_SLOW_DISK_GROWTH = 1.02
_NEARLY_FULL = 0.8
_RAISED = 0.25
_SAME_SERIES_DISTANCE = 0.25
_RECOVERED = 0.2
_CALM_SAMPLES = 3
_LEAST_PAST = timedelta(minutes=30)
_SHORTEST_PAST = timedelta(minutes=5)
_FIRST_WINDOW = 60
_REAL_RISE_FACTOR = 2.0
_ONE_LIMIT = re.compile(r"(?s)(?!.*(?:\b(?:and|or|unless)\b|\):))[^<>]*>=?\s*(\d*\.?\d+(?:e[+-]?\d+)?)\s*")
"""Matches a rule such as `errors > 5`, whose firing depends on one series and one threshold alone."""


class SeriesKey(NamedTuple):
    service: str
    metric: str
    series: str | None
    family: Family
    unit: str | None
    peer: str | None


def all_series(metrics: Found, service: str | None = None) -> Iterator[tuple[SeriesKey, Series]]:
    for series in metrics.series:
        key = SeriesKey(*series.key)
        if not service or key.service == service:
            yield key._replace(family=key.family or "other"), series


def slow_climb(key: SeriesKey, series: Series) -> Shift | None:
    """Finds a steady climb. For a nearly full disk a slight one counts, since disks fill over days."""
    is_disk, last = "disk" in (key.family, family_of(key.metric)), series.values[-1]
    is_nearly_full = is_disk and any(_NEARLY_FULL * full <= last <= full for full in (1, 100))
    return steady_climb(series, _SLOW_DISK_GROWTH) if is_nearly_full else steady_climb(series)


def ended_at(series: Series, onset: float, before: float, after: float) -> datetime | None:
    """When a series that had moved returned to its earlier level. None if it has not."""
    away = np.flatnonzero((series.values - before) / ((after - before) or 1) >= _RECOVERED)
    if not len(away) or series.times[away[-1]] < onset or away[-1] >= len(series.values) - _CALM_SAMPLES:
        return None
    return datetime.fromtimestamp(series.times[away[-1] + 1], UTC)


@dataclass(frozen=True)
class AlertMetric:
    key: SeriesKey
    series: Series
    shift: Shift | None
    """None when the series stayed in its usual range, or has too little history to tell."""
    cites: tuple[int, ...]
    has_past: bool
    earlier: tuple[Spell, ...]
    """Earlier periods in which the series was as high, and then recovered."""
    is_standard: bool = False
    """Whether `key` is that of a standard metric of the service, found to have the same values."""
    always_above: float | None = None
    """The rule's threshold, if the series exceeds it even at its usual level."""

    @property
    def name(self) -> str:
        key = self.key
        return metric_name(key.metric, key.family) if self.is_standard else measured_by(key.metric, key.unit)

    @property
    def onset(self) -> datetime | None:
        return datetime.fromtimestamp(self.shift.onset, UTC) if self.shift else None

    @property
    def end(self) -> datetime | None:
        shift, times = self.shift, self.series.times
        if shift and "restarts" in (self.key.family, family_of(self.key.metric)):
            # A running count never comes back down. It only stops rising.
            last = times[np.argmax(self.series.values)]
            if times[-1] - last > _LEAST_PAST.total_seconds():
                return datetime.fromtimestamp(last, UTC)
        return ended_at(self.series, shift.onset, shift.before, shift.peak) if shift else None

    @property
    def is_slow_climb(self) -> bool:
        return slow_climb(self.key, self.series) is not None

    @property
    def was_level(self) -> bool:
        """Whether the data includes a flat baseline from before the move."""
        seen = self.shift.onset - self.series.times[0] if self.shift else 0
        return not self.is_slow_climb or seen >= 2 * _LEAST_PAST.total_seconds()

    @property
    def is_usual(self) -> bool:
        """Whether it stayed normal. A series that starts with the alert, as an error count can, has no
        baseline."""
        return self.shift is None and self.has_past


def alert_metric(found: Found, service: str | None, alert_time: datetime) -> AlertMetric | None:
    """Among a query's series, the alerting service's one that had moved most when the alert fired."""
    metrics = []
    for key, series in all_series(found, service if service in found.values("service") else None):
        # Later samples would hide the move once it has recovered.
        count = int(np.searchsorted(series.times, alert_time.timestamp(), "right")) + 1
        shift, earlier = _latest_shift(Series(key, series.times[:count], series.values[:count]))
        if not (shift and _is_clear(shift)) and count < len(series.times):
            # A quick rule can fire before the samples show the rise.
            shift, earlier = _latest_shift(series)
        clear = shift if shift and _is_clear(shift) else slow_climb(key, series)
        has_past = alert_time.timestamp() - series.times[0] >= _LEAST_PAST.total_seconds()
        metrics.append(AlertMetric(key, series, clear, found.cites, has_past, earlier))
    return max(metrics, key=lambda metric: metric.shift.strength if metric.shift else 0, default=None)


def with_past_of(own: AlertMetric, standard: Found, alert_time: datetime) -> AlertMetric:
    """Accepts a short history if all series are that short, as on a newly started metrics server."""
    oldest = min((series.times[0] for _, series in all_series(standard)), default=None)
    began = own.series.times[0]
    is_as_old = oldest is not None and began - oldest <= _FIRST_WINDOW
    has_past = is_as_old and alert_time.timestamp() - began >= _SHORTEST_PAST.total_seconds()
    return replace(own, has_past=own.has_past or has_past)


def with_threshold(own: AlertMetric, query: str) -> AlertMetric:
    """Drops a small shift if the usual level already exceeds the threshold: the rule is at fault."""
    limit, shift = _ONE_LIMIT.fullmatch(query), own.shift
    is_marked = shift is not None and (shift.after >= _REAL_RISE_FACTOR * shift.before or own.is_slow_climb)
    if not (limit and own.has_past) or is_marked or np.quantile(own.series.values, 0.1) <= float(limit[1]):
        return own
    return replace(own, shift=None, always_above=float(limit[1]))


def _latest_shift(series: Series) -> tuple[Shift | None, tuple[Spell, ...]]:
    """The move that fired the alert, and the earlier spikes, which belong to other incidents."""
    calm = calm_level(series.values)
    earlier, lasting = spells_above(series, calm + (series.values[-_CALM_SAMPLES:].max() - calm) * _RAISED)
    if earlier and lasting and series.values[-1] > _CLEARLY * calm:
        kept = ~strays(series, earlier[0][0], lasting)
        return find_shift(series.times[kept], series.values[kept], earlier[-1][1]), tuple(earlier)
    return find_shift(series.times, series.values), ()


def _is_clear(shift: Shift) -> bool:
    """A small move needs twice the strength, since a quiet series can drift well beyond its own noise."""
    is_large = not shift.before / _CLEARLY < shift.after < shift.before * _CLEARLY
    return shift.strength > (_CLEAR if is_large else 2 * _CLEAR)


def with_twin(own: AlertMetric, metrics: Found, service: str) -> AlertMetric:
    distances = {}
    names = re.findall(r"[\w.]+", own.key.metric.replace("_bucket", ""))
    families = set(map(family_of, names)) - {"other"}
    # Requests and errors are often counted by one instrument, or by a histogram of their durations.
    if families & {"traffic", "errors", "latency"}:
        families |= {"traffic", "errors"}
    if own.key.unit in ("s", "ms"):
        families = {"latency"}
    for key, series in all_series(metrics, service) if own.series.values.any() else ():
        if key.peer or (families and key.family not in families):
            continue
        values = np.interp(own.series.times, series.times, series.values)
        # A rule averages over its own window, so look for the nearest standard series, not an exact match.
        distances[key] = np.abs(values - own.series.values).sum() / np.abs(own.series.values).sum()
    nearest = min(distances, key=distances.__getitem__, default=None)
    return (
        replace(own, key=nearest, is_standard=True)
        if nearest and distances[nearest] <= _SAME_SERIES_DISTANCE
        else own
    )
