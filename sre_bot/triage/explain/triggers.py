"""Weighs a change as what set off a fault. Positive points mean that blaming it beats not doing so."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from sre_bot.domain.topology import STORES
from sre_bot.triage.explain.explanation import Explanation, Feature, Trigger
from sre_bot.triage.explain.signs import TELLING, is_harm
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.explain.ties import is_unrelated, ties_between
from sre_bot.triage.findings import Changed, Finding, MetricShift, NewError, Peak
from sre_bot.triage.gather.releases import Release

_SLACK = timedelta(minutes=2)
"""Clocks differ, a sample covers a stretch of time, and a deploy is often recorded when it ends."""
_TIMING = ((timedelta(minutes=3), 0.4), (timedelta(minutes=6), 0.25), (timedelta(minutes=12), 0.1))
_A_WHILE = timedelta(minutes=30)
_A_LONG_WHILE = timedelta(minutes=90)
_SAME_START = timedelta(minutes=10)
_LOOSELY_TIMED = -0.4
_STALE = -0.85
_SERVED = -1.7
_FROM_IDLE = 3
_RENEWED_LATER = 1.2
_SLOW_TO_BITE = -0.6
_OUT = -9.0
_START_OF_CLIMB = 0.15
"""The start of a slow climb is known only to within this share of its length."""


def weigh(release: Release, fault: Explanation, situation: Situation) -> Trigger:
    began = _start_of(fault, release, situation)
    slack = min(_SLACK, situation.precision / 2) if situation.precision < _SLACK else _SLACK
    # A flag or a setting takes effect when it is recorded, where a deploy may be recorded as it ends.
    if release.time > began + (slack if release.is_deploy else slack / 2):
        return Trigger(release, (), (Feature("came after", _OUT),))
    if release.undone and release.after and release.after.time < began - slack:
        return Trigger(release, (), (Feature("outlasted its undoing", _OUT),))
    ties = [*ties_between(release, fault, situation), *_undoing(release, situation, ended=True)]
    timing = _timing(release, began, fault, ties, situation)
    if timing.name == "served traffic" and not any(tie.name.endswith("a name") for tie in ties):
        ties = [tie for tie in ties if not tie.name.startswith("changed the failing")]
    others = (
        timing,
        *(() if ties else _content(release, fault, situation)),
        *_distance(release, fault, bool(ties), situation),
        *_liveness(release, fault, situation),
        *_undoing(release, situation, ended=False),
    )
    return Trigger(release, tuple(ties), others)


def is_raised_by(release: Release, finding: Finding) -> bool:
    """Whatever the records of deploys say, an error from this very revision shows that it is live."""
    return isinstance(finding, NewError) and bool(finding.revision and release.is_known_as(finding.revision))


def _start_of(fault: Explanation, release: Release, situation: Situation) -> datetime:
    lead = fault.lead
    if isinstance(lead, MetricShift) and lead.gradual:
        return lead.onset if lead.from_level and lead.onset else situation.anchor
    if isinstance(lead, NewError) and lead.first_ever and release.time < lead.first_ever and not lead.onset:
        return lead.first_ever
    began = lead.onset or situation.onset or situation.anchor
    signs = [
        one.onset
        for name in (fault.seat, fault.origin)
        for one in situation.at(name, Finding)
        if one.onset and one.strength >= TELLING and is_harm(one) and began - _SAME_START <= one.onset < began
    ]
    # A metric is a rougher clock than a log, so an earlier one does not acquit what came between the two.
    return min([time for time in signs if time >= release.time], default=began)


def _timing(
    release: Release, began: datetime, fault: Explanation, ties: Sequence[Feature], situation: Situation
) -> Feature:
    lead, waited = fault.lead, began - release.time
    if isinstance(lead, MetricShift) and lead.gradual and not lead.from_level:
        return Feature("served traffic", _SLOW_TO_BITE if ties else _SERVED)
    if isinstance(lead, MetricShift) and lead.gradual:
        waited -= _START_OF_CLIMB * (situation.now - began)
    if isinstance(lead, NewError) and lead.first_ever and lead.total:
        # A rare error takes a while to be met at all.
        waited -= min(10 * (situation.now - lead.first_ever) / lead.total, 2 * _A_WHILE) * (
            began == lead.first_ever and not lead.onset
        )
    # A flag or a setting takes hold at once, where a deploy takes minutes to spread.
    for limit, points in _TIMING if release.is_deploy or ties else _TIMING[:2]:
        if waited <= limit:
            return Feature("timing", points - 0.02 * max(waited / limit, 0), lead)
    if waited <= _A_WHILE:
        return Feature("timing", _LOOSELY_TIMED, lead)
    if built := next((tie.finding for tie in ties if tie.name == "started a build-up"), None):
        return Feature("timing", 0.0, built)
    if ties and (early := _early_sign(release, fault, situation)):
        return Feature("timing", 0.0, early)
    lifetimes = (lifetime for tie in ties if tie.edit for lifetime in tie.edit.lifetimes)
    if any(lifetime - _SLACK <= waited <= lifetime * _RENEWED_LATER for lifetime in lifetimes):
        return Feature("its time ran out", 0.0, lead)
    names = {tie.name for tie in ties}
    peak = next((one for name in (fault.seat, fault.origin) for one in situation.at(name, Peak)), None)
    is_strain = fault.playbook.knock_on and not fault.playbook.outside and not fault.playbook.vague
    was_idle = peak is not None and peak.now > _FROM_IDLE * peak.usual and not fault.playbook.outside
    if peak and ("retuned" in names or ((is_strain or was_idle) and "on the subject" in names)):
        return Feature("load is new", _SLOW_TO_BITE + 0.2, peak)
    if fault.neighbour and ties:
        return Feature("had not run", _SLOW_TO_BITE + 0.2, fault.neighbour)
    bites_at_peak = "retuned" in names and not fault.playbook.outside
    # A new line on the subject of a fault is too common to outweigh hours of good service by itself.
    is_climbing = any(one.gradual for one in situation.at(fault.seat, MetricShift))
    took_away = any(tie.name == "on the subject" and tie.edit and not tie.edit.new for tie in ties)
    builds_up = fault.playbook.builds_up and (
        "retuned" in names or took_away or (is_climbing and "on the subject" in names)
    )
    if bites_at_peak or builds_up or "only its version" in names:
        return Feature("timing", _SLOW_TO_BITE, lead)
    if ties and waited <= _A_LONG_WHILE:
        return Feature("timing", _STALE, lead)
    return Feature("served traffic", _SERVED, lead)


def _early_sign(release: Release, fault: Explanation, situation: Situation) -> Finding | None:
    """Something at the seat that moved as the change went out, long before it did harm."""
    shifts = (one for one in situation.at(fault.seat, MetricShift) if one.strength >= TELLING and one.onset)
    return next(
        (one for one in shifts if one.onset and abs(one.onset - release.time) <= _SAME_START / 2), None
    )


def _content(release: Release, fault: Explanation, situation: Situation) -> Iterator[Feature]:
    """For a change that nothing ties to the fault."""
    if fault.neighbour and not release.content.is_cosmetic:
        return
    if fault.lead.end and not release.after and release.is_deploy:
        yield Feature("passed by itself", -0.8)
    if release.content.is_cosmetic:
        yield Feature("cosmetic", -1.0)
    elif is_unrelated(release, fault, situation):
        yield Feature("unrelated", -0.5)
    lead, held = fault.lead, fault.concentration
    is_on_one_machine = held is not None and held.role == "place"
    peer = lead.peer if isinstance(lead, NewError) else None
    is_named = (isinstance(lead, NewError) and lead.failure.playbook) or peer not in (None, release.service)
    yield Feature("untied", -0.9 if fault.playbook.outside or is_on_one_machine else -0.3 if is_named else 0)


def _distance(release: Release, fault: Explanation, is_tied: bool, situation: Situation) -> Iterator[Feature]:
    topology, name = situation.topology, release.service
    involved = {fault.origin, fault.seat, fault.lead.entity}
    if name == fault.origin:
        return
    callees = {callee for one in involved for callee in topology.callees(one)}
    sharing = {
        other
        for one in (*involved, *callees)
        if topology.kind(one) in STORES or (one in callees and not topology.callees(one))
        for other in topology.callers(one)
    }
    sharing |= {
        other for one in involved for node in topology.nodes(one) for other in topology.residents(node)
    }
    callers = {caller for one in involved for caller in topology.callers(one)}
    is_below = (
        name in callees or name in topology.downstream(fault.seat) or situation.is_presumed_callee(name)
    )
    # Work that no longer arrives was most likely stopped by whoever sends it.
    is_silenced = (
        isinstance(fault.lead, MetricShift) and fault.lead.family == "traffic" and not fault.lead.rose
    )
    # A store is only as busy as its clients make it, and so is whatever has one caller and calls nothing.
    clients = topology.callers(fault.seat)
    is_backend = len(clients) == 1 and not topology.callees(fault.seat) and "cpu" in fault.playbook.signs
    is_client = name in clients and (is_backend or topology.kind(fault.seat) in STORES)
    is_the_peer = isinstance(fault.lead, NewError) and (
        fault.lead.peer == name or (not fault.lead.peer and fault.playbook.statuses and name in callees)
    )
    if is_the_peer or (is_silenced and fault.weight and name in topology.upstream(fault.lead.entity)):
        points = -0.05
    elif name in situation.stalls.get(fault.seat, ()):
        # With no trace of trouble along the way, a change there is a bare guess.
        points = -0.45 if fault.lead.entity == fault.seat and not is_tied else -0.2
    elif is_tied:
        points = -0.15 if is_below or name in involved | sharing | callers else -0.5
    elif is_client and fault.playbook.vague and not release.content.whole:
        points = -0.3
    elif name in involved or is_below:
        points = -0.3 if name in callees or name in involved else -0.45
    else:
        points = -0.6 if name in sharing | callers else -1.2
    yield Feature("elsewhere", points, about=fault.seat)


def _liveness(release: Release, fault: Explanation, situation: Situation) -> Iterator[Feature]:
    if is_raised_by(release, fault.lead):
        return
    if release.kind == "commit":
        is_recorded = any(one.release.is_deploy for one in situation.at(release.service, Changed))
        yield Feature("not known to be live", _OUT if is_recorded else -1.5)
    elif release.failed:
        yield Feature("not known to be live", -1.0)
    elif release.is_rollback:
        yield Feature("was a rollback", -0.6)


def _undoing(release: Release, situation: Situation, ended: bool) -> Iterator[Feature]:
    """Going back is an experiment: the trouble ended with it, or did not."""
    if not (release.undone and release.after) or not (own := situation.trouble.get(release.service)):
        return
    if ended and own.end and abs(own.end - release.after.time) <= _SAME_START:
        yield Feature("ended with its undoing", 0.8, own)
    if not ended and own.end is None and situation.now - release.after.time > _SAME_START:
        yield Feature("outlasted its undoing", -1.5, own)
