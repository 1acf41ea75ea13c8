"""Whether the same rise came at the same time yesterday or last week, so that a daily peak is no incident."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import timedelta

import numpy as np

from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.findings import Finding, MetricShift, Recurring
from sre_bot.triage.gather import state
from sre_bot.triage.gather.alert_metric import all_series
from sre_bot.triage.gather.snapshot import Snapshot

_EARLIER = (timedelta(days=1), timedelta(days=7))
_AROUND = timedelta(minutes=20)
_LEAST_SHARE_OF_MOVE = 0.7
"""How much of today's move the earlier day must have made."""
_PERIODIC = ("traffic", "latency", "cpu", "memory", "saturation", "errors")


async def test(snapshot: Snapshot, leads: Leads) -> Iterable[Finding]:
    services = {*leads.entities[:2], snapshot.subject.service}
    shifts = [
        one
        for one in leads.known
        if isinstance(one, MetricShift) and one.entity in services and one.family in _PERIODIC
        if one.from_level and one.samples
    ]
    if not shifts:
        return []
    days = await asyncio.gather(*(_recurrences_on(snapshot, leads, shifts, ago) for ago in _EARLIER))
    return list({one.shift: one for day in reversed(days) for one in day}.values())


async def _recurrences_on(
    snapshot: Snapshot, leads: Leads, shifts: Sequence[MetricShift], ago: timedelta
) -> list[Recurring]:
    scope = await state.scope_of(snapshot, sorted({shift.entity for shift in shifts}))
    window = (leads.onset - ago - _AROUND, snapshot.anchor - ago + _AROUND)
    found = await snapshot.reader.earlier_metrics(scope, window)
    earlier = {(key.service, key.metric, key.series, key.peer): one.values for key, one in all_series(found)}
    recurring = []
    for shift in shifts:
        values = earlier.get((shift.entity, shift.metric, shift.series, shift.peer))
        if values is not None:
            level = float(np.quantile(values, 0.9 if shift.rose else 0.1))
            if (level - shift.before) / ((shift.after - shift.before) or 1) >= _LEAST_SHARE_OF_MOVE:
                recurring.append(
                    Recurring(entity=shift.entity, cites=found.cites, shift=shift, ago=ago, level=level)
                )
    return recurring
