"""Searches a suspect's many unclassified metrics for moves that coincide with the incident."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sre_bot.summaries.climbs import find_ramp
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.detect.metrics import shifts_in, with_new_outcomes
from sre_bot.triage.detect.ranking.services import rank
from sre_bot.triage.findings import BuildUp, Finding, MetricShift
from sre_bot.triage.gather import state
from sre_bot.triage.gather.alert_metric import all_series
from sre_bot.triage.gather.earlier_incidents import earlier_incidents
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.snapshot import METRIC_HISTORY, Snapshot

_MOST_SERVICES = 6
_MOST_OF_A_KIND = 3
_CLEAR = 0.4
_SAME_MOMENT = timedelta(minutes=1)
_ENDS_OF_A_RAMP = 0.08
"""A ramp's start and end are known only to within this share of its length."""


async def test(snapshot: Snapshot, leads: Leads) -> Iterable[Finding]:
    if not leads.is_open:
        return []
    services = list(dict.fromkeys((*leads.entities[:2], *leads.in_the_flow)))[:_MOST_SERVICES]
    scope = await state.scope_of(snapshot, services)
    found = await snapshot.reader.metric_view(scope, snapshot.window(METRIC_HISTORY), "other")
    earlier = await snapshot.shared(earlier_incidents)
    ranked = rank(earlier.cut_from_metrics(found.table), None, None, snapshot.anchor)
    reach = max(_SAME_MOMENT, (snapshot.anchor - leads.onset) / 2)
    steps = [
        replace(one, family="other")
        for one in shifts_in(ranked, dict(all_series(found)), found)
        if one.strength > _CLEAR and one.onset and abs(one.onset - leads.onset) <= reach
    ]
    # A service with no error metric may count its failures under a label that we do not recognise.
    standard = dict(all_series(await snapshot.shared(state.metrics)))
    has_errors = {key.service for key in standard if key.family == "errors" and not key.peer}
    steps = with_new_outcomes(
        steps, {key: one for key, one in standard.items() if key.service not in has_errors}
    )
    known = {(one.entity, one.metric) for one in (*steps, *leads.known) if isinstance(one, MetricShift)}
    ramps = [one for one in _build_ups(found, leads.onset) if (one.entity, one.metric) not in known]
    return [*_strongest(steps), *_strongest(ramps)]


def _strongest(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda one: -one.strength)[:_MOST_OF_A_KIND]


def _build_ups(found: Found, onset: datetime) -> Iterator[BuildUp]:
    for key, series in all_series(found):
        if not (ramp := find_ramp(series)):
            continue
        start, end = (datetime.fromtimestamp(time, UTC) for time in (ramp.start, ramp.end))
        slack = (end - start) * _ENDS_OF_A_RAMP
        ran_out = ramp.to_level and abs(end - onset) <= slack
        if ran_out or abs(start - onset) <= slack:
            yield BuildUp(
                entity=key.service,
                onset=start if ramp.from_level else None,
                strength=1 - min(ramp.before, ramp.after) / max(ramp.before, ramp.after) / (1 + ran_out),
                cites=found.cites,
                metric=key.metric,
                unit=key.unit,
                before=ramp.before,
                after=ramp.after,
                ran_out=ran_out,
            )
