"""Finds traffic that has risen slowly to a peak. A change made at a quiet hour may fail only then."""

from collections.abc import Iterable

import numpy as np

from sre_bot.triage.findings import Finding, Peak
from sre_bot.triage.gather import state
from sre_bot.triage.gather.alert_metric import all_series
from sre_bot.triage.gather.snapshot import Snapshot

_LATELY = 30 * 60
_LEAST_PAST = 2 * 3600
_BUSIER = 1.3


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    metrics = await snapshot.shared(state.metrics)
    peaks = []
    for key, series in all_series(metrics.where("family", ["traffic"])):
        lately = series.times > snapshot.anchor.timestamp() - _LATELY
        if not key.peer and lately.any() and series.times[0] < snapshot.anchor.timestamp() - _LEAST_PAST:
            usual, now = (
                float(np.quantile(series.values[~lately], 0.3)),
                float(np.median(series.values[lately])),
            )
            if now > _BUSIER * usual:
                peaks.append(Peak(entity=key.service, cites=metrics.cites, usual=usual, now=now))
    return peaks
