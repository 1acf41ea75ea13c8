"""Penalises a change by its distance from the fault in the call graph."""

from collections.abc import Iterator
from typing import Literal

from sre_bot.domain.topology import STORES, Topology
from sre_bot.triage.explain.explanation import Explanation, Feature
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import MetricShift, NewError
from sre_bot.triage.gather.releases import Release

Relation = Literal[
    "other end",
    "along the trouble",
    "in the flow",
    "next to it",
    "further below",
    "around it",
    "unplaced",
    "unrelated",
]

_POINTS: dict[Relation, tuple[float, float]] = {
    "other end": (-0.05, -0.05),
    "along the trouble": (-0.2, -0.2),
    "in the flow": (-0.45, -0.2),
    "next to it": (-0.3, -0.15),
    "further below": (-0.45, -0.15),
    "around it": (-0.6, -0.15),
    "unplaced": (-0.6, -0.4),
    "unrelated": (-1.2, -0.5),
}
"""Points for a change linked to the fault (by timing only, by a tie as well)."""


def distance_of(
    release: Release, fault: Explanation, is_tied: bool, situation: Situation
) -> Iterator[Feature]:
    if release.service != fault.origin:
        yield Feature("elsewhere", _POINTS[_relation(release, fault, situation)][is_tied], about=fault.seat)


def _relation(release: Release, fault: Explanation, situation: Situation) -> Relation:
    topology, name = situation.topology, release.service
    involved = {fault.origin, fault.seat, fault.lead.entity}
    callees = {callee for one in involved for callee in topology.callees(one)}
    if _is_the_other_end(name, fault, callees, topology) or _may_fail_unseen(name, fault, situation):
        return "other end"
    if name in situation.stalls.get(fault.seat, ()):
        return "in the flow" if fault.lead.entity == fault.seat else "along the trouble"
    # A client's change may be what overloads the service, if its diff is unread or updates a library.
    is_unread = not release.content.whole or any(edit.in_dependencies for edit in release.content.edits)
    is_its_load = fault.playbook.vague and is_unread and _drives_the_load(name, fault, situation.likely)
    if name in involved | callees or is_its_load:
        return "next to it"
    if name in topology.downstream(fault.seat) or situation.guesses.has_unseen_caller(name):
        return "further below"
    shared = {one for one in callees if topology.kind(one) in STORES or not topology.callees(one)}
    around = {caller for one in involved | shared for caller in topology.callers(one)}
    around |= {
        other for one in involved for node in topology.nodes(one) for other in topology.residents(node)
    }
    if name in around:
        return "around it"
    return "unrelated" if topology.neighbours(name) or topology.callees(fault.seat) else "unplaced"


def _is_the_other_end(name: str, fault: Explanation, callees: set[str], topology: Topology) -> bool:
    """Whether `name` serves the calls that fail, or sends the traffic that has stopped."""
    lead = fault.lead
    if isinstance(lead, NewError):
        return lead.peer == name if lead.peer else bool(fault.playbook.statuses) and name in callees
    is_silenced = isinstance(lead, MetricShift) and lead.family == "traffic" and not lead.rose
    return is_silenced and bool(fault.weight) and name in topology.upstream(lead.entity)


def _may_fail_unseen(name: str, fault: Explanation, situation: Situation) -> bool:
    """Whether `name` is a likely callee with no error metric, while requests fail for no visible reason."""
    is_failing = (
        isinstance(fault.lead, MetricShift) and fault.lead.family == "errors" and fault.playbook.vague
    )
    is_counted = situation.is_steady(name, "errors") or any(
        one.family == "errors" and not one.peer for one in situation.at(name, MetricShift)
    )
    is_callee = name in situation.likely.callees(fault.seat)
    return is_failing and is_callee and situation.is_steady(name, "traffic") and not is_counted


def _drives_the_load(name: str, fault: Explanation, topology: Topology) -> bool:
    """Whether `name` drives the load: it is a client of a busy store, or the only caller of a busy leaf
    service."""
    clients = topology.callers(fault.seat)
    is_backend = len(clients) == 1 and not topology.callees(fault.seat) and "cpu" in fault.playbook.signs
    return name in clients and (is_backend or topology.kind(fault.seat) in STORES)
