"""The metrics that moved for the worse, each with a strength that compares across metrics."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.summaries.metric_names import higher_is_better, words_of
from sre_bot.summaries.series import Floats, Series, Shift, find_shift, quantile, split_series
from sre_bot.triage.ranking_gaps import handover_gaps
from sre_bot.triage.ranking_types import MetricMove

KEYS = ("service", "metric", "series", "family", "unit")

_LEAST_NOISE = 0.1
"""On the log scale, so about 10%."""
_CLEAR_SIZE = 1.0
"""On the log scale: a rise to about three times the baseline has half the full size."""
_NEGLIGIBLE = {"s": 0.01, "ms": 10.0, "%": 5.0, "cores": 0.02}
_NEGLIGIBLE_ERRORS = 0.1
_SECOND_HAND = 0.3
_NOT_ITS_OWN = {"node", "host", "client", "outbound", "egress"}
"""A shared machine, or calls that the service makes, say more about others than about it."""
_TAIL = 0.7
_LOOKS = 2
_LEAST_CALLS = 3


def find_moves(metrics: pa.Table, earliest: float, alert: float) -> dict[str, list[MetricMove]]:
    """Every service, with its moves, strongest first."""
    moves: dict[str, list[MetricMove]] = {}
    fleets: dict[tuple[str, str, str | None], list[Series]] = defaultdict(list)
    for series in split_series(metrics, KEYS):
        service, metric, _, family, unit = series.key
        moves[service] = []
        fleets[(metric or "").partition(":")[0], family or "other", unit].append(series)
    for (metric, family, unit), fleet in fleets.items():
        harms = [_harm(series.values, metric, family) for series in fleet]
        floor = _negligible(harms, family, unit)
        for series, harm in zip(fleet, harms, strict=True):
            direction = 0 if family in ("traffic", "other") else 1
            if shift := _clearest_shift(series.times, np.log(harm + floor), earliest, alert, direction):
                moves[series.key[0]].append(_move(series, shift, _trust(metric)))
    return {service: sorted(found, key=lambda move: -move.strength) for service, found in moves.items()}


def find_delay(
    caller: str, callee: str, times: Mapping[str, Floats], earliest: float, alert: float
) -> MetricMove | None:
    """A rise in the time that calls spend between two services, going by when each of them logged."""
    found = handover_gaps(times[caller], times[callee]) if caller in times and callee in times else None
    if found is None:
        return None
    series = Series((callee, f"gap in the logs of calls from {caller}", None, "latency", "s"), *found)
    shift = _clearest_shift(series.times, np.log(series.values + _NEGLIGIBLE["s"]), earliest, alert, 1)
    if shift is None or shift.samples < _LEAST_CALLS:
        return None
    return replace(_move(series, shift, 1.0), from_logs=True)


def traffic_shares(metrics: pa.Table, reference: str | None) -> dict[str, float]:
    """Each service's usual traffic over the reference's, where both have the same metric for it."""
    levels: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for series in split_series(
        metrics.filter(pc.equal(metrics["family"].cast(pa.string()), "traffic")), KEYS
    ):
        levels[series.key[1]][series.key[0]] += float(series.values.mean())
    return {
        service: level / by_service[reference]
        for by_service in levels.values()
        if reference and by_service.get(reference, 0) > 0
        for service, level in by_service.items()
    }


def _harm(values: Floats, metric: str, family: str) -> Floats:
    """The values turned so that more is worse: 99.5% available is 0.5% failing."""
    if not higher_is_better(metric):
        return np.maximum(values, 0)
    harm: Floats = values.max() - values
    return harm if family == "errors" else np.maximum(values.max(), 0) / np.maximum(values, 1e-9)


def _negligible(fleet: list[Floats], family: str, unit: str | None) -> float:
    """An amount too small to matter, added to every value so that doubling next to nothing counts little."""
    if family == "errors" and unit == "%":
        return _NEGLIGIBLE_ERRORS
    if unit in _NEGLIGIBLE:
        return _NEGLIGIBLE[unit]
    typical = float(np.median([quantile(values, 0.5) for values in fleet]))
    return typical / 2 or max(float(values.max()) for values in fleet) / 20 or 1.0


def _trust(metric: str) -> float:
    words = set(words_of(metric))
    return (_SECOND_HAND if words & _NOT_ITS_OWN else 1.0) * (_TAIL if words & {"p99", "99", "max"} else 1.0)


def _clearest_shift(
    times: Floats, scaled: Floats, earliest: float, alert: float, direction: int
) -> Shift | None:
    """Looks again at ever later stretches, since an old blip can hide a fresh move."""
    shifts = []
    while shift := find_shift(times, scaled, earliest, direction, _LEAST_NOISE):
        shifts.append(shift)
        if shift.onset >= alert or len(shifts) == _LOOKS:
            break
        earliest = alert - (alert - shift.onset) / 3
    return max((shift for shift in shifts if shift.strength), key=_strength, default=None)


def _strength(shift: Shift) -> float:
    size = abs(shift.after - shift.before)
    return shift.strength * size / (size + _CLEAR_SIZE)


def _move(series: Series, shift: Shift, trust: float) -> MetricMove:
    _, metric, name, family, unit = series.key
    before = quantile(series.values[: -shift.samples], 0.5)
    latest = series.values[-(shift.samples // 2 + 1) :]
    distances = np.abs(latest - before)
    moved = latest[2 * distances >= distances.mean()]
    after = max(quantile(moved, 0.49), quantile(moved, 0.51), key=lambda value: abs(value - before))
    onset = datetime.fromtimestamp(shift.onset, UTC)
    rise = float(np.exp(abs(shift.after - shift.before)))
    return MetricMove(
        metric or "", name, family or "other", unit, before, after, onset, _strength(shift) * trust, rise
    )
