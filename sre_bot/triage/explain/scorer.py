"""The one scorer: named features for and against each explanation, summed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from math import sqrt

from sre_bot.domain.brief import change_key, fault_key
from sre_bot.domain.topology import STORES
from sre_bot.triage.explain.data_flow import held_up_by
from sre_bot.triage.explain.explanation import Explanation, Feature
from sre_bot.triage.explain.mechanisms import MECHANISMS, REFINEMENTS
from sre_bot.triage.explain.own_faults import (
    has_own_fault,
    is_knock_on,
    named_fault,
    store_fault,
)
from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.explain.triggers import weigh
from sre_bot.triage.findings import (
    Attribution,
    BrokenObject,
    CallCount,
    Changed,
    Concentration,
    Down,
    ErrorOrigin,
    FailingRoute,
    Finding,
    LogShift,
    MetricShift,
    NewError,
    Remark,
    TimeAdded,
)
from sre_bot.triage.gather.releases import Release

_REFINED = 8
"""How many of the best faults are paired with each change and neighbour."""
_COVERAGE = 0.6
_IN_TROUBLE = 0.5
"""Caps each troubled entity's weight in the "covers the trouble" feature."""
_EACH_KIND = 0.15
_NAMED_BY_CALLERS = 0.35
_CONCENTRATED = 0.4
_REMARKED_ON = 0.25
_PRESUMED = 0.7
_VICTIM = 0.5
_UNCONNECTED = -1.2
_CONNECTION_UNKNOWN = -0.15
_NO_CALLS_KNOWN = -0.01
_OUT_OF_STEP = 1.0
_HARMLESS = 0.5
_SERVICE_STEADY = -0.8
_SERVICE_STEADY_BUT_DILUTED = -0.05
_CLEAR_SURGE = 0.45
"""The strength of a roughly threefold rise in traffic."""
_RULED_OUT = -3.0
_LATE = timedelta(minutes=4)
_ROLES = ("place", "version", "other", "endpoint")


def explain(situation: Situation) -> list[Explanation]:
    """Every explanation that the findings allow, best first."""
    proposed = [one for mechanism in MECHANISMS for one in mechanism(situation)]
    proposed += [one for fault in proposed for one in held_up_by(fault, situation)]
    faults = _best_first([_scored(_with_concentration(one, situation), situation) for one in proposed])
    leaders = _distinct(faults)[:_REFINED]
    refined = [one for fault in leaders for refine in REFINEMENTS for one in refine(fault, situation)]
    triggered = [
        replace(
            fault,
            origin=change.entity,
            moved_from=None if change.entity == fault.lead.entity == fault.seat else fault.origin,
            trigger=weigh(change.release, fault, situation),
        )
        for fault in leaders
        for change in situation.every(Changed)
        if change.entity and not change.release.shipped_in
    ]
    triggered += [
        replace(stirred, trigger=weigh(change.release, stirred, situation))
        for stirred in refined
        for change in situation.at(stirred.origin, Changed)
        if stirred.neighbour and not change.release.shipped_in
    ]
    return _best_first([_penalise_ruled_out(one, situation) for one in (*faults, *refined, *triggered)])


def accounts_for(explanation: Explanation, situation: Situation, presuming: bool = True) -> set[str]:
    """The entities whose trouble the explanation covers, by known calls and, if `presuming`, likely ones."""
    sources = {explanation.origin, explanation.seat, explanation.lead.entity, *explanation.reaches}
    naming = {one.entity for one in _errors_naming_origin(explanation, situation)}
    topology = situation.likely if presuming else situation.topology
    return {name for source in sources | naming for name in (source, *topology.upstream(source))}


def _best_first(explanations: Sequence[Explanation]) -> list[Explanation]:
    return sorted(explanations, key=lambda one: -one.score)


def _distinct(faults: Sequence[Explanation]) -> list[Explanation]:
    """Keeps the best explanation for each origin, seat and kind of fault."""
    best: dict[tuple[str, str, str], Explanation] = {}
    for fault in faults:
        best.setdefault((fault.origin, fault.seat, fault.playbook.kind), fault)
    return list(best.values())


def _with_concentration(fault: Explanation, situation: Situation) -> Explanation:
    """Adds the instance, version, tenant or endpoint in which the fault is concentrated."""
    is_load = isinstance(fault.lead, MetricShift) and fault.lead.family == "traffic"
    is_strained = fault.playbook.vague or situation.surge(fault.seat) is not None
    # A heavy client does not explain changed call counts or log patterns.
    may_be_load = is_strained and not isinstance(fault.lead, CallCount | LogShift)
    found = [
        one
        for name in dict.fromkeys((fault.seat, fault.lead.entity))
        for one in situation.at(name, Concentration)
        if one not in fault.support and one.value != fault.origin
        if (one.of == "load") == is_load or (one.of == "load" and one.role == "other" and may_be_load)
    ]
    if may_be_load and not found:
        # Only the service at the edge sees which client sends the requests, so look upstream.
        above = (name for name in situation.topology.upstream(fault.seat) if not situation.surge(name))
        senders = (one for name in above for one in situation.at(name, Concentration))
        found = [one for one in senders if (one.of, one.role) == ("load", "other")]
    if not found:
        return fault
    held = min(found, key=lambda one: _ROLES.index(one.role))
    if held.role == "place" and held.of != "load" and fault.playbook.vague:
        facts = {**fault.facts, "dimension": held.dimension, "value": held.value}
        return replace(
            fault, concentration=held, playbook=situation.playbook("instance", fault.origin), facts=facts
        )
    return replace(fault, concentration=held)


def _scored(fault: Explanation, situation: Situation) -> Explanation:
    features = (*_support(fault, situation), *_objections(fault, situation))
    return replace(fault, features=tuple(feature for feature in features if feature.points))


def _support(fault: Explanation, situation: Situation) -> Iterator[Feature]:
    # Some faults, such as an expired certificate, show in the caller and not in the peer at fault.
    stage = (fault.seat, fault.lead.entity) if not fault.playbook.knock_on else (fault.seat,)
    prominence = _size_discount(fault, situation) * max(map(situation.prominence, stage))
    yield Feature("prominent", prominence, about=fault.seat)
    yield Feature("direct evidence", _directness(fault, situation), fault.lead)
    yield Feature("corroborated", _EACH_KIND * min(len(kinds_of_evidence(fault, situation)) - 1, 3))
    if fault.origin in (fault.seat, *situation.topology.downstream(fault.seat)) and (
        naming := _errors_naming_origin(fault, situation)
    ):
        yield Feature("named by callers", _NAMED_BY_CALLERS * situation.force(naming[0]), naming[0])
    if weights := {name: min(situation.force(sign), _IN_TROUBLE) for name, sign in situation.trouble.items()}:
        covered = accounts_for(fault, situation)
        share = sum(weight for name, weight in weights.items() if name in covered) / sum(weights.values())
        yield Feature("covers the trouble", _COVERAGE * share)
    held = next(
        (one for one in (fault.concentration, *fault.support) if isinstance(one, Concentration)), None
    )
    is_its_own = held and (held is fault.concentration or held.role == "other" or held.value == fault.origin)
    if held and is_its_own and held.role != "endpoint":
        yield Feature("concentrated", _CONCENTRATED * held.strength, held)
    remarks = (*situation.at(fault.origin, Remark), *situation.at(fault.lead.entity, Remark))
    if remark := next((one for one in remarks if one.announces_work), None):
        yield Feature("remarked on", _REMARKED_ON * remark.strength, remark)


def _directness(fault: Explanation, situation: Situation) -> float:
    """The square root makes a sign's presence count for more than its size."""
    return fault.weight * sqrt(situation.force(fault.lead)) * _size_discount(fault, situation)


def _size_discount(fault: Explanation, situation: Situation) -> float:
    """Discounts an explanation that rests on a small move in a metric, above all in traffic. From 0 to 1."""
    lead = fault.lead
    if not isinstance(lead, MetricShift) or lead.is_alert or lead.gradual:
        return 1.0
    if lead.family != "traffic" or not lead.rose:
        return min(lead.strength / TELLING, 1.0)
    return min(lead.strength / _CLEAR_SURGE, 1.0) * (1.0 if situation.trouble else _HARMLESS)


def _objections(fault: Explanation, situation: Situation) -> Iterator[Feature]:
    lead, service = fault.lead, situation.subject.service
    direct = _directness(fault, situation)
    below = [one for one in situation.callees_in_trouble(fault.seat) if one.entity not in fault.reaches]
    if below:
        yield Feature("callee in trouble", -_victim_penalty(fault, below, situation), below[0])
    if fault.playbook.knock_on and (named := _error_that_says_more(fault, situation)):
        yield Feature("an error says more", -_VICTIM * situation.force(named), named)
    climbs = [one for one in situation.at(fault.seat, MetricShift) if one.gradual and one.family == "memory"]
    if climbs and "memory" in fault.playbook.signs:
        yield Feature("a climb accounts for it", -direct * 0.9, climbs[0])
    surge = situation.surge(fault.seat)
    # Overloaded code fails with many errors that no playbook knows, so load may explain those too.
    is_unread = isinstance(lead, NewError) and not lead.failure.playbook
    is_strain = fault.playbook.knock_on or fault.playbook.vague or isinstance(lead, MetricShift) or is_unread
    if surge and is_strain and not fault.reaches and not _is_late(surge, situation):
        yield Feature("load accounts for it", -direct * 0.6, surge)
    if lead.onset and situation.onset and (step := situation.in_step(lead)) < 0.5:
        yield Feature(
            "began after" if lead.onset > situation.onset else "began long before",
            -_OUT_OF_STEP * (1 - 2 * step),
            lead,
        )
    elif fault.reaches and isinstance(lead, MetricShift) and _is_late(lead, situation):
        yield Feature("began after", -direct * 0.6, lead)
    goes_on = (alerting := situation.trouble.get(service or "")) is not None and alerting.end is None
    if goes_on and isinstance(lead, NewError) and lead.end and lead.end < situation.anchor:
        yield Feature("stopped too soon", -direct * 0.6 - _VICTIM, lead)
    if lead in situation.recurring:
        yield Feature("usual at this hour", -_OUT_OF_STEP, situation.recurring[lead])
    is_apart = bool(service) and situation.guesses.stands_apart(service or "", fault.origin)
    is_presumed = situation.guesses.has_unseen_caller(fault.origin) and not is_apart
    if service and service not in accounts_for(fault, situation) and not is_presumed:
        is_known = bool(situation.topology.callees(service)) and bool(
            situation.topology.neighbours(fault.origin)
        )
        is_unrelated = is_known or service not in situation.trouble
        doubt = _CONNECTION_UNKNOWN if situation.topology.calls else _NO_CALLS_KNOWN
        is_unconnected = is_apart or (is_unrelated and situation.topology.calls)
        yield Feature("unconnected", _UNCONNECTED if is_unconnected else doubt, about=service)
    if service and situation.is_well(service):
        # The alert's query is unknown. It may watch a few requests that service-wide metrics hide.
        is_diluted = not situation.subject.query and fault.seat in situation.topology.downstream(service)
        yield Feature(
            "alerting service is steady",
            _SERVICE_STEADY_BUT_DILUTED if is_diluted else _SERVICE_STEADY,
            about=service,
        )


def _penalise_ruled_out(explanation: Explanation, situation: Situation) -> Explanation:
    """Penalises what a person or a watch has ruled out. A ruled-out change ranks below the bare fault."""
    trigger = explanation.trigger
    if trigger is None:
        keys = {fault_key(explanation.origin, explanation.playbook.kind)}
    else:
        releases = (trigger.release, *_deploys_of(trigger.release, situation))
        keys = {change_key(explanation.origin, one.version, one.name) for one in releases}
    if keys.isdisjoint(situation.ruled_out):
        return explanation
    return replace(
        explanation,
        features=(
            *explanation.features,
            Feature("ruled out", _RULED_OUT - (trigger.points if trigger else 0)),
        ),
    )


def _deploys_of(commit: Release, situation: Situation) -> list[Release]:
    """Ruling out a deploy also rules out its commit, even if the deploy failed or is listed apart from it."""
    changes = situation.at(commit.service, Changed) if commit.kind == "commit" else []
    return [one.release for one in changes if one.release.is_deploy and one.release.keys & commit.keys]


def kinds_of_evidence(fault: Explanation, situation: Situation) -> set[str]:
    """The independent sources (logs, tracker, metrics, workloads, traces) that show the fault."""
    own = (one for name in {fault.seat, fault.origin} for one in situation.at(name, Finding))
    telling = [fault.lead, *(one for one in own if situation.force(one) >= TELLING)]
    return set(filter(None, map(_kind_of_evidence, telling))) or {"logs"}


def _kind_of_evidence(finding: Finding) -> str | None:
    match finding:
        case NewError():
            return "logs" if finding.example else "tracker"
        case MetricShift() | Down():
            return "metrics"
        case BrokenObject():
            return "workloads"
        case TimeAdded() | ErrorOrigin():
            return "traces"
    return None


def _errors_naming_origin(fault: Explanation, situation: Situation) -> list[NewError]:
    """Other services' errors about calls to the origin, strongest first."""
    is_resolver = situation.topology.kind(fault.origin) == "dns"
    errors = [
        one
        for one in situation.every(NewError)
        if one.entity != fault.origin
        if (is_resolver and one.failure.playbook and one.failure.playbook.at == "resolver")
        or (situation.peer_of(one) == fault.origin and (one.is_of_a_call or is_knock_on(one)))
    ]
    return sorted(errors, key=situation.force, reverse=True)


def _victim_penalty(fault: Explanation, below: Sequence[Finding], situation: Situation) -> float:
    """The points to deduct because the fault may only be an effect of its callees' trouble."""
    direct, force = _directness(fault, situation), situation.force(below[0])
    if not fault.playbook.knock_on:
        peer = fault.lead.peer if isinstance(fault.lead, NewError) else None
        is_dead = any(
            isinstance(one, Down | BrokenObject)
            or (peer is not None and (one.entity == peer or has_own_fault(one.entity, situation)))
            or (situation.topology.kind(one.entity) in STORES and store_fault(one.entity, situation))
            for one in below
        )
        if is_dead and isinstance(fault.lead, NewError) and fault.lead.failure.is_second_hand:
            # The error only relays a callee's message, so it is no evidence against this service.
            return direct + _VICTIM
        # An unrecognised exception may be a client library's report of its server's fault.
        is_unread = isinstance(fault.lead, NewError) and not fault.lead.failure.playbook
        # So may an HTTP error that names no peer, such as a 401, when a callee logs a specific fault.
        is_refusal = isinstance(fault.lead, NewError) and fault.playbook.statuses and not fault.lead.peer
        is_told = is_refusal and any(named_fault(one.entity, situation) for one in below)
        return (direct * 0.6 + _VICTIM) * force if (is_unread and is_dead) or is_told else 0.0
    errors = (one for one in situation.at(fault.seat, NewError) if situation.force(one) >= TELLING)
    named = {*map(situation.peer_of, errors), *(one.peer for one in situation.at(fault.seat, FailingRoute))}
    is_decisive = any(one.entity in named or has_own_fault(one.entity, situation) for one in below)
    # The statistical ranking has already discounted the service for its known callees.
    is_discounted = any(one.explained_by for one in situation.at(fault.seat, Attribution))
    known = situation.topology.downstream(fault.seat)
    is_unknown = not is_discounted and any(one.entity not in known for one in below)
    is_unknown |= any(_is_untraced_wait(one, fault.seat, situation) for one in below)
    # If the errors name a callee that has a fault of its own, mild metrics there matter less.
    is_proven = any(one.entity in named and has_own_fault(one.entity, situation) for one in below)
    inherited = (
        direct * 0.6 + _VICTIM * is_decisive + _PRESUMED * situation.prominence(fault.seat) * is_unknown
    )
    return inherited * (sqrt(force) if is_proven else force)


def _is_untraced_wait(sign: Finding, seat: str, situation: Situation) -> bool:
    """Calls to a slow store that have no spans look, in traces, like the caller's own work."""
    is_slow = isinstance(sign, MetricShift) and sign.family == "latency"
    if not is_slow or situation.topology.kind(sign.entity) not in STORES:
        return False
    return bool(situation.at(seat, TimeAdded)) and not situation.at(sign.entity, TimeAdded)


def _error_that_says_more(fault: Explanation, situation: Situation) -> NewError | None:
    if fault.playbook.vague and (named := named_fault(fault.seat, situation)):
        return named
    return store_fault(fault.seat, situation) if fault.playbook.is_at_store else None


def _is_late(finding: Finding, situation: Situation) -> bool:
    """Whether it began well after the incident. Load that comes so late is probably retries."""
    return bool(finding.onset and situation.onset and finding.onset - situation.onset > _LATE)
