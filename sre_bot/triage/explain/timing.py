"""Whether a change came at the right time: just before a fault, or earlier with a reason for the delay."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from sre_bot.triage.explain.explanation import Explanation, Feature
from sre_bot.triage.explain.signs import TELLING, is_harm
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import Finding, MetricShift, NewError, Peak
from sre_bot.triage.gather.releases import Release

SLACK = timedelta(minutes=2)
"""Clocks differ, a sample covers a stretch of time, and a deploy is often recorded when it ends."""
SAME_START = timedelta(minutes=10)
_JUST_BEFORE = ((timedelta(minutes=3), 0.4), (timedelta(minutes=6), 0.25), (timedelta(minutes=12), 0.1))
_A_WHILE = timedelta(minutes=30)
_A_LONG_WHILE = timedelta(minutes=90)
_LOOSELY_TIMED = -0.4
_DELAYED_EFFECT = -0.6
_STALE = -0.85
_RAN_WITHOUT_TROUBLE = -1.7
_FROM_IDLE = 3
_RENEWED_LATER = 1.2
_START_OF_CLIMB = 0.15
"""The start of a slow climb is known only to within this share of its length."""


def start_of(fault: Explanation, release: Release, situation: Situation) -> datetime:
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
        if one.onset and one.strength >= TELLING and is_harm(one) and began - SAME_START <= one.onset < began
    ]
    # Ignore signs from before the change: metric onsets are too coarse to prove that it came too late.
    return min([time for time in signs if time >= release.time], default=began)


def timing_of(
    release: Release, began: datetime, fault: Explanation, ties: Sequence[Feature], situation: Situation
) -> Feature:
    lead = fault.lead
    if isinstance(lead, MetricShift) and lead.gradual and not lead.from_level:
        return Feature("served traffic", _DELAYED_EFFECT if ties else _RAN_WITHOUT_TROUBLE)
    waited = began - release.time - _time_to_show(lead, began, situation.now)
    # A flag or a setting takes hold at once, where a deploy takes minutes to spread.
    for limit, points in _JUST_BEFORE if release.is_deploy or ties else _JUST_BEFORE[:2]:
        if waited <= limit:
            return Feature("timing", points - 0.02 * max(waited / limit, 0), lead)
    if waited <= _A_WHILE:
        return Feature("timing", _LOOSELY_TIMED, lead)
    served = Feature("served traffic", _RAN_WITHOUT_TROUBLE, lead)
    return next(_reasons_for_delay(release, waited, fault, ties, situation), served) if ties else served


def _time_to_show(lead: Finding, began: datetime, now: datetime) -> timedelta:
    """The expected lag before a fault is seen: a climb must grow first, and a rare error must be hit."""
    if isinstance(lead, MetricShift) and lead.gradual:
        return _START_OF_CLIMB * (now - began)
    if isinstance(lead, NewError) and began == lead.first_ever and lead.total and not lead.onset:
        return min(10 * (now - began) / lead.total, 2 * _A_WHILE)
    return timedelta()


def _reasons_for_delay(
    release: Release, waited: timedelta, fault: Explanation, ties: Sequence[Feature], situation: Situation
) -> Iterator[Feature]:
    """Reasons why a change that is tied to the fault could have run well for a while first, best first."""
    playbook, names = fault.playbook, {tie.name for tie in ties}
    shifts = situation.at(fault.seat, MetricShift)
    yield from (Feature("timing", 0.0, tie.finding) for tie in ties if tie.name == "started a build-up")
    for early in shifts:
        if early.strength >= TELLING and early.onset and abs(early.onset - release.time) <= SAME_START / 2:
            yield Feature("timing", 0.0, early)
    lifetimes = (lifetime for tie in ties if tie.edit for lifetime in tie.edit.lifetimes)
    if any(lifetime - SLACK <= waited <= lifetime * _RENEWED_LATER for lifetime in lifetimes):
        yield Feature("its time ran out", 0.0, fault.lead)
    for peak in (one for name in (fault.seat, fault.origin) for one in situation.at(name, Peak)):
        is_strain = (playbook.knock_on or playbook.builds_up) and not playbook.vague
        needs_load = (is_strain or peak.now > _FROM_IDLE * peak.usual) and not playbook.outside
        if "retuned" in names or (needs_load and "on the subject" in names):
            yield Feature("load is new", _LOOSELY_TIMED, peak)
    if fault.neighbour:
        yield Feature("had not run", _LOOSELY_TIMED, fault.neighbour)
    # After hours without trouble, a related edit counts only if it changed a limit or can cause a build-up.
    on_the_subject = [tie.edit for tie in ties if tie.name == "on the subject" and tie.edit]
    is_climbing = any(one.gradual for one in shifts)
    builds_up = playbook.builds_up and any(is_climbing or not edit.new for edit in on_the_subject)
    is_a_limit = "retuned" in names and (playbook.builds_up or not playbook.outside)
    if is_a_limit or builds_up or "only its version" in names:
        yield Feature("timing", _DELAYED_EFFECT, fault.lead)
    # Sessions, certificates and DNS records are cached for hours, so a config change can bite late.
    is_kept = playbook.outside and not playbook.knock_on and release.kind == "config" and on_the_subject
    if waited <= _A_LONG_WHILE or is_kept:
        yield Feature("timing", _STALE, fault.lead)
