"""The series that a chart shows."""

from collections.abc import Iterator
from datetime import datetime, timedelta

import numpy as np

from sre_bot.domain.brief import Curve
from sre_bot.summaries.series import Series
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.findings import MetricShift
from sre_bot.triage.write.findings import name_of

_MOST = 4
_POINTS = 90
_LEAD = timedelta(minutes=30)
_REACH = timedelta(hours=3)


def curves(analysis: Analysis) -> tuple[Curve, ...]:
    return tuple(_curves(analysis))[:_MOST]


def _curves(analysis: Analysis) -> Iterator[Curve]:
    situation, own, top = analysis.situation, analysis.own, analysis.top
    subject, began = situation.subject, analysis.onset or situation.anchor
    blamed = [top.trigger.release.time] if top and top.trigger else []
    start = min([began, *(time for time in blamed if time > began - _REACH)]) - _LEAD
    places = dict.fromkeys((top.seat, top.origin, subject.service) if top else ())
    shifts = [one for name in places for one in situation.at(name, MetricShift)[:3] if one.samples]
    shifts.sort(key=lambda one: not top or one is not top.lead)
    if own:
        # A slow climb may have been read further back than the alert's own series.
        twin = next((one for one in shifts if (one.entity, one.metric) == own.key[:2] or one.is_alert), None)
        name = own.name
        series = twin.samples if twin and twin.gradual and twin.samples else own.series
        yield _curve(series, subject.service, name, own.key.unit, start, alerting=True)
        shifts = [one for one in shifts if one is not twin]
    for shift in shifts:
        if shift.samples:
            yield _curve(shift.samples, shift.entity, name_of(shift), shift.unit, start)


def _curve(
    series: Series,
    service: str | None,
    metric: str,
    unit: str | None,
    start: datetime,
    alerting: bool = False,
) -> Curve:
    """Downsamples a series, keeping each bucket's most extreme sample so that spikes survive."""
    first = min(int(np.searchsorted(series.times, start.timestamp())), max(len(series.times) - 12, 0))
    times, values = series.times[first:], series.values[first:]
    distance = np.abs(values - np.median(series.values))
    stretches = np.array_split(np.arange(len(values)), min(_POINTS, len(values)))
    kept = [stretch[np.argmax(distance[stretch])] for stretch in stretches]
    return Curve(
        service=service,
        metric=metric.replace("`", ""),
        unit=unit,
        alerting=alerting,
        times=tuple(int(time) for time in times[kept]),
        values=tuple(float(f"{value:.4g}") for value in values[kept]),
    )
