"""The metrics that moved, each with a strength that compares across metrics."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from sre_bot.domain.topology import Edge
from sre_bot.summaries.metric_names import higher_is_better, is_activity
from sre_bot.summaries.series import Floats, Series, Shift, averaged, find_shift, quantile, split_series
from sre_bot.triage.detect.ranking.gaps import handover_gaps
from sre_bot.triage.detect.ranking.results import MetricMove
from sre_bot.triage.detect.ranking.scales import NEGLIGIBLE_SECONDS, harm, negligible, trust

_STEPS = (10.0, 30.0)
"""The range of bucket sizes, in seconds. Finer samples would always show a spike in some series."""
_ENOUGH_SAMPLES = 30
_LEAST_NOISE = 0.05
"""On the log scale, so about 5%."""
_CLEAR_SIZE = 1.0
"""On the log scale: a rise to about three times the baseline gets a size of 0.5."""
_FAILING_SHARE = 0.001
_ONLY_RISES = ("errors", "latency", "restarts")
_OPENING = 3
_LEAST_CALLS = 3


class _Key(NamedTuple):
    service: str
    metric: str | None
    series: str | None
    family: str | None
    unit: str | None
    peer: str | None


KEYS = _Key._fields


@dataclass(frozen=True)
class Measured:
    moves: Mapping[str, Sequence[MetricMove]]
    """Every service that has metrics, with its moves."""
    links: Mapping[str, set[Edge]]
    """For each metric family, the caller-callee pairs that have a series."""
    traffic: Mapping[str, Mapping[str, float]]
    """By metric and service, the usual level."""

    def traffic_share(self, service: str, reference: str | None) -> float:
        """The service's usual traffic divided by the reference's, if both have the same traffic metric."""
        shares = (
            levels[service] / levels[reference]
            for levels in self.traffic.values()
            if reference and levels.get(service, 0) > 0 and levels.get(reference, 0) > 0
        )
        return max(shares, default=1.0)


def measure(metrics: pa.Table, earliest: float) -> Measured:
    everything = [series for series in split_series(metrics, KEYS) if _Key(*series.key).family != "up"]
    moves: dict[str, list[MetricMove]] = {}
    links: dict[str, set[Edge]] = defaultdict(set)
    traffic: dict[str, dict[str, float]] = defaultdict(dict)
    names: dict[tuple[str, str | None, str | None], set[str | None]] = defaultdict(set)
    rates: dict[tuple[str, str | None], float] = {}
    for series in everything:
        key = _Key(*series.key)
        moves[key.service] = []
        names[key.service, key.peer, key.family].add(key.metric)
        if key.peer:
            links[key.family or "other"].add((key.service, key.peer))
        elif key.family == "traffic":
            usual = traffic[key.metric or ""]
            usual[key.service] = usual.get(key.service, 0.0) + float(series.values.mean())
        if (key.family, key.unit) == ("traffic", "/s"):
            rates[key.service, key.peer] = float(series.values.mean())
    for (metric, family, unit), fleet in _fleets(everything).items():
        harms = [harm(series.values, metric, family) for series in fleet]
        least = negligible(harms, metric, family, unit)
        for series, values in zip(fleet, harms, strict=True):
            key = _Key(*series.key)
            requests = rates.get((key.service, key.peer), 0.0) if (family, unit) == ("errors", "/s") else 0.0
            levels = np.log(values + max(least, _FAILING_SHARE * requests))
            if shift := next(_shifts(series.times, levels, family, earliest), None):
                moves[key.service].append(
                    _move(series, shift, trust(metric, len(names[key.service, key.peer, key.family]) > 1))
                )
    return Measured(moves, links, traffic)


def find_delay(caller: str, callee: str, times: Mapping[str, Floats], earliest: float) -> MetricMove | None:
    """A rise in the time that calls spend between two services, going by when each of them logged."""
    found = handover_gaps(times[caller], times[callee]) if caller in times and callee in times else None
    if found is None:
        return None
    key = _Key(callee, f"gap in the logs of calls from {caller}", None, "latency", "s", None)
    series = Series(key, *found)
    shift = find_shift(series.times, np.log(series.values + NEGLIGIBLE_SECONDS), earliest, 1, _LEAST_NOISE)
    if shift is None or not shift.strength or shift.samples < _LEAST_CALLS:
        return None
    return replace(_move(series, shift, 1.0), from_logs=True)


def _fleets(everything: Sequence[Series]) -> dict[tuple[str, str, str | None], list[Series]]:
    """Groups series by metric, family and unit, with gaps filled and samples averaged into buckets."""
    fleets: dict[tuple[str, str, str | None], list[Series]] = defaultdict(list)
    keyed = [(_Key(*one.key), one) for one in sorted(everything, key=lambda series: len(series.times))]
    fullest = {key.service: series.times for key, series in keyed}
    siblings = Counter((key.service, key.metric, key.peer) for key, _ in keyed)
    for key, series in keyed:
        metric = key.metric or ""
        # Fill gaps with zeros only in a lone series. One of several may start late because its pod did.
        sparse = (key.family == "errors" and not higher_is_better(metric)) or is_activity(metric)
        if sparse and siblings[key.service, key.metric, key.peer] == 1:
            series = _with_zeros(series, fullest[key.service])
        step = float(np.clip(np.ptp(series.times) / _ENOUGH_SAMPLES, *_STEPS))
        fleets[metric.partition(":")[0], key.family or "other", key.unit].append(averaged(series, step))
    return fleets


def _shifts(times: Floats, levels: Floats, family: str, earliest: float) -> Iterator[Shift]:
    """The shifts in the directions that matter for the family, a resource's rise before its fall."""
    directions = (0,) if family in ("traffic", "other") else (1,) if family in _ONLY_RISES else (1, -1)
    for direction in directions:
        shift = find_shift(times, levels, earliest, direction, _LEAST_NOISE)
        if (
            shift
            and shift.strength
            and not (family == "traffic" and _is_return(times, levels, shift, earliest))
        ):
            yield shift


def _is_return(times: Floats, levels: Floats, shift: Shift, earliest: float) -> bool:
    """Whether traffic only returned to its starting level, as when a short history is mostly outage."""
    began = quantile(levels[:_OPENING], 0.5)
    return bool(times[0] >= earliest and 4 * abs(shift.after - began) < shift.after - shift.before)


def _with_zeros(series: Series, sampled: Floats) -> Series:
    """Fills an error count's gaps with zeros, at the times when the service's other series have samples."""
    if len(sampled) <= len(series.times):
        return series
    step = quantile(np.diff(sampled), 0.5)
    nearby = np.searchsorted(series.times, sampled + step) - np.searchsorted(
        series.times, sampled - step, "right"
    )
    times = np.append(series.times, sampled[nearby == 0])
    order = np.argsort(times)
    return Series(
        series.key, times[order], np.append(series.values, np.zeros(len(times) - len(series.times)))[order]
    )


def _move(series: Series, shift: Shift, weight: float) -> MetricMove:
    key = _Key(*series.key)
    before = quantile(series.values[: -shift.samples], 0.5)
    latest = series.values[-(shift.samples // 2 + 1) :]
    distances = np.abs(latest - before)
    moved = latest[2 * distances >= distances.mean()]
    after = max(quantile(moved, 0.49), quantile(moved, 0.51), key=lambda value: abs(value - before))
    onset = datetime.fromtimestamp(shift.onset, UTC)
    size = abs(shift.after - shift.before)
    strength = shift.strength * size / (size + _CLEAR_SIZE) * weight
    rise = float(np.exp(shift.after - shift.before))
    family = key.family or "other"
    return MetricMove(
        key.metric or "", key.series, family, key.unit, before, after, onset, strength, rise, peer=key.peer
    )
