"""Explains backlogs and stale data, where requests succeed and the call graph alone misses the cause."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import Finding, MetricShift, NewError

_LATER = timedelta(minutes=3)
_PIPELINE_FAULT_BONUS = 0.75
"""Bonus that ranks a fault anywhere in the pipeline above the backlog that it causes."""


def held_up_by(fault: Explanation, situation: Situation) -> Iterator[Explanation]:
    """Proposes the fault as the cause of each stalled service whose data passes through it."""
    lead = fault.lead
    if situation.force(lead) < TELLING / 2 or fault.reaches or fault.playbook.piles_up:
        return
    for name, flow in situation.stalls.items():
        is_victim = isinstance(lead, NewError) and lead.is_of_a_call and lead.peer == name
        is_idle = isinstance(lead, MetricShift) and lead.family == "traffic" and not lead.rose
        is_victim |= is_idle and lead.entity in situation.topology.downstream(name)
        if fault.seat in flow and not is_victim and not _began_after_backlog(lead, name, situation):
            reaches = (fault.seat, *situation.topology.downstream(name))
            yield replace(fault, seat=name, reaches=reaches, weight=fault.weight + _PIPELINE_FAULT_BONUS)


def _began_after_backlog(lead: Finding, stalled: str, situation: Situation) -> bool:
    """Errors that began after the backlog did are its effect, not its cause."""
    starts = [one.onset for one in situation.at(stalled, MetricShift) if one.onset and one.from_level]
    is_error = isinstance(lead, NewError) or (isinstance(lead, MetricShift) and lead.family == "errors")
    return bool(is_error and starts and lead.onset and lead.onset > min(starts) + _LATER)
