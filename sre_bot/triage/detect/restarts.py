"""Turns restart counters into events. Read as a level, a counter would look as if it never recovered."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

import numpy as np

from sre_bot.summaries.series import Series
from sre_bot.triage.findings import Finding, MetricShift
from sre_bot.triage.gather import state
from sre_bot.triage.gather.alert_metric import SeriesKey, all_series
from sre_bot.triage.gather.snapshot import Snapshot

_LOOP = 3
"""From this many in a row, restarts are a loop and not a rollout or a repair."""
_IN_A_ROW = 20 * 60
_ONCE = 0.35
_LOOPING = 0.8
_BACK_UP = timedelta(seconds=30)


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    metrics = await snapshot.shared(state.metrics)
    found: dict[str, list[MetricShift]] = defaultdict(list)
    for key, series in all_series(metrics.where("family", ["restarts"])):
        if shift := _latest_run(key, series, metrics.cites):
            found[key.service].append(shift)
    return [max(shifts, key=lambda one: one.strength) for shifts in found.values()]


def _latest_run(key: SeriesKey, series: Series, cites: tuple[int, ...]) -> MetricShift | None:
    rises = np.flatnonzero(np.diff(series.values) > 0) + 1
    if not len(rises):
        return None
    pauses = np.flatnonzero(np.diff(series.times[rises]) > _IN_A_ROW)
    run = rises[pauses[-1] + 1 :] if len(pauses) else rises
    # Instances that restart together, as in a rollout, count once.
    is_loop = len(run) >= _LOOP and series.times[-1] - series.times[run[-1]] <= _IN_A_ROW
    first = run[0] if is_loop else run[-1]
    last = datetime.fromtimestamp(series.times[run[-1]], UTC)
    return MetricShift(
        entity=key.service,
        onset=datetime.fromtimestamp(series.times[first], UTC),
        end=None if is_loop else last + _BACK_UP,
        strength=_LOOPING if is_loop else _ONCE,
        cites=cites,
        metric=key.metric,
        family="restarts",
        before=float(series.values[first - 1]),
        after=float(series.values[-1]),
        series=key.series,
        samples=series,
    )
