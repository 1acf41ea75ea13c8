"""Blames a noisy neighbour: a service that shares the troubled store or node and had just started or stopped
work, or that was the confirmed cause last time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from sre_bot.domain.naming import names
from sre_bot.domain.topology import STORES
from sre_bot.triage.explain.clues import is_just_before
from sre_bot.triage.explain.explanation import Explanation, Feature
from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import (
    BrokenObject,
    Changed,
    Down,
    Finding,
    LogShift,
    MetricShift,
    NewError,
    Peak,
    Precedent,
    Remark,
    is_rare_line,
)

_LEAD = timedelta(minutes=12)
_CLOCKS_DIFFER = timedelta(minutes=2)
_EACH_SIGN = 0.35
_POSSIBLY_SHARING = 0.5
_STOPPED_CONSUMING = 0.7
_HALTED = 0.5
_SLOW_GROWTH_FACTOR = 8
_CONFIRMED = 0.8
_RESTARTED = 0.4
_AT_ONCE = timedelta(seconds=30)


def refine(fault: Explanation, situation: Situation) -> Iterator[Explanation]:
    origin = fault.origin
    sharing = _sharing(fault, situation) if situation.force(fault.lead) >= TELLING / 2 else {}
    confirmed = {one.entity: one for one in situation.every(Precedent) if _describes(one.cause, fault)}
    writers = _possible_data_writers(fault, situation)
    peak = _lone_peak(sharing, situation)
    for name in {**sharing, **confirmed, **dict.fromkeys(writers)}:
        own = situation.at(name, Finding)
        signs = [one for one in own if _is_new_activity(one, fault, situation)]
        signs = signs or ([peak] if peak and peak.entity == name else [])
        names_it = any(isinstance(one, LogShift) and origin in one.quote for one in signs)
        # Any starting pod logs one-off lines, so those count only for a known client of the origin.
        is_busy = names_it or any(not is_rare_line(one) or sharing.get(name) == 1 for one in signs)
        features = []
        if name in sharing and (halt := _halt(name, fault, situation)):
            signs = [halt, *situation.at(name, NewError)]
            features.append(Feature("idle as it began", _STOPPED_CONSUMING, halt))
        elif is_busy and name in sharing and not _is_a_victim(name, fault, situation):
            kinds = len({type(one) for one in signs})
            features.append(
                Feature("busy as it began", _EACH_SIGN * kinds * max(sharing[name], names_it), signs[0])
            )
        elif name in writers and (warning := _warning(own, fault, situation)):
            signs = [warning, *signs]
            features.append(Feature("busy as it began", _EACH_SIGN, warning))
        if name in confirmed and (signs or name == origin):
            features.append(Feature("confirmed before", _CONFIRMED, confirmed[name]))
        if features:
            telling = max(signs, key=lambda one: isinstance(one, LogShift | Remark), default=None)
            yield replace(
                fault,
                origin=name,
                moved_from=origin,
                neighbour=telling if name != origin else None,
                support=(*fault.support, *signs[:2]),
                features=(*fault.features, *features),
            )


def restarted(fault: Explanation, situation: Situation) -> Iterator[Explanation]:
    """Where deploys are not recorded, a single restart at the onset may be the only trace of one."""
    began, origin = situation.onset, fault.origin
    if not began or not (fault.playbook.vague or fault.playbook.knock_on):
        return
    for name in (origin, *situation.topology.callers(origin)):
        if name not in situation.trouble or situation.at(name, Changed):
            continue
        for one in situation.at(name, MetricShift):
            if one.family == "restarts" and one.end and one.onset and abs(one.onset - began) <= _AT_ONCE:
                yield replace(
                    fault,
                    origin=name,
                    moved_from=origin,
                    support=(*fault.support, one),
                    features=(*fault.features, Feature("restarted as it began", _RESTARTED, one)),
                )


def _sharing(fault: Explanation, situation: Situation) -> dict[str, float]:
    """The services that share the origin or its node, each with how certain that is, up to 1."""
    topology, origin = situation.topology, fault.origin
    if isinstance(fault.lead, Down | BrokenObject):
        return {}
    # Clients can overload a store or make its replica lag, but cannot make it fail over.
    is_from_use = not fault.playbook.outside or (fault.playbook.is_at_store and fault.playbook.raised)
    if topology.kind(origin) in STORES and is_from_use:
        # Jobs are seldom traced, so any service with no known calls may be a client.
        loners = (
            name for name in sorted(situation.named_entities - {origin}) if not topology.neighbours(name)
        )
        return {**dict.fromkeys(loners, _POSSIBLY_SHARING), **dict.fromkeys(topology.callers(origin), 1.0)}
    if (held := fault.concentration) and held.role == "place":
        there = (one.entity for one in situation.every(LogShift) if names(one.quote, held.value))
        if others := [name for name in there if name not in (origin, *topology.neighbours(origin))]:
            return dict.fromkeys(others, 1.0)
    # A quota or rate limit may be shared, and used up by another caller.
    lead, kind = fault.lead, fault.playbook
    if isinstance(lead, NewError) and kind.raised and topology.kind(lead.peer or origin) not in STORES:
        alike = (
            one.entity for one in situation.every(NewError) if kind.outside and one.failure.playbook is kind
        )
        users = {*topology.callers(lead.peer or ""), *alike} - {origin, *topology.downstream(origin)}
        if users:
            return dict.fromkeys(sorted(users), _POSSIBLY_SHARING)
    residents = {name for node in topology.nodes(origin) for name in topology.residents(node)}
    unrelated = residents - {origin, *topology.upstream(origin), *topology.downstream(origin)}
    return dict.fromkeys(sorted(unrelated), _POSSIBLY_SHARING) if fault.playbook.vague else {}


def _possible_data_writers(fault: Explanation, situation: Situation) -> list[str]:
    """For a new exception: the healthy services that share its stores, and so may have written bad data."""
    topology, lead = situation.topology, fault.lead
    if not isinstance(lead, NewError) or lead.failure.playbook or lead.peer:
        return []
    return [name for name in topology.sharing_a_store(lead.entity) if name not in situation.trouble]


def _warning(own: Sequence[Finding], fault: Explanation, situation: Situation) -> Finding | None:
    lines = (one for one in own if isinstance(one, LogShift) and one.is_warning)
    return next((one for one in lines if is_just_before(one, fault.lead, situation)), None)


def _halt(name: str, fault: Explanation, situation: Situation) -> Finding | None:
    """A fall in this client's throughput, if the origin is a queue that is backing up."""
    if situation.topology.kind(fault.origin) != "queue" or fault.origin not in situation.stalls:
        return None
    return situation.slump(name, _HALTED)


def _is_new_activity(finding: Finding, fault: Explanation, situation: Situation) -> bool:
    began = fault.lead.onset or situation.onset
    earliest, latest = min(_LEAD, 3 * situation.precision), min(_CLOCKS_DIFFER, situation.precision / 2)
    if not began or not finding.onset or not began - earliest <= finding.onset <= began + latest:
        return False
    if isinstance(finding, MetricShift):
        is_activity = finding.family in ("cpu", "traffic", "memory", "disk", "other") and finding.rose
        return is_activity and finding.strength >= TELLING
    if isinstance(finding, LogShift) and finding.trend == "rare":
        return is_just_before(finding, fault.lead, situation)
    if isinstance(finding, Remark):
        return finding.announces_work
    return isinstance(finding, LogShift) and finding.trend != "vanished"


def _lone_peak(sharing: Mapping[str, float], situation: Situation) -> Finding | None:
    """The peak of the only neighbour whose traffic has slowly grown many times over."""
    peaks = [
        one
        for other in sharing
        for one in situation.at(other, Peak)
        if one.now > _SLOW_GROWTH_FACTOR * one.usual
    ]
    return peaks[0] if len(peaks) == 1 and not situation.surge(peaks[0].entity) else None


def _is_a_victim(name: str, fault: Explanation, situation: Situation) -> bool:
    """Whether the neighbour suffers from the fault. Not if its own surge came first and may have used up the
    limit."""
    surge, began = situation.surge(name), fault.lead.onset
    is_first = surge and surge.onset and began and surge.onset < began - _CLOCKS_DIFFER
    if is_first and fault.playbook.raised and not any(map(situation.surge, situation.topology.callers(name))):
        return False
    return any(_is_suffering(one, situation) for one in situation.at(name, Finding))


def _is_suffering(finding: Finding, situation: Situation) -> bool:
    """Errors or a surge in incoming requests: these make a service busy without making it the cause."""
    if finding is situation.surge(finding.entity):
        return True
    is_failing = isinstance(finding, MetricShift) and finding.family == "errors" and finding.rose
    return (is_failing or isinstance(finding, NewError)) and situation.force(finding) >= TELLING


def _describes(cause: str, fault: Explanation) -> bool:
    playbook = fault.playbook
    patterns = (re.compile(rf"(?i)\b{re.escape(playbook.kind)}"), *playbook.text)
    return not playbook.vague and any(pattern.search(cause) for pattern in patterns)
