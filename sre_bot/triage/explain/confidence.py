"""How sure to be of the leading explanation."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sre_bot.domain.assessment import Confidence
from sre_bot.triage.explain.clues import clues_to
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.scorer import accounts_for, kinds_of_evidence
from sre_bot.triage.explain.signs import TELLING, is_harm
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import BrokenObject, Down, Finding, LogShift, MetricShift, NewError, Remark
from sre_bot.triage.gather.identifiers import stems_in

WORTH_NAMING = 0.7
"""The score from which an explanation stands out."""
NEAR_MISS = -0.65
"""A change whose points as a trigger are above this is still worth ruling out."""
_MEDIUM_SCORE = 1.3
_UNCONNECTED_SCORE = 1.8
_HIGH_SCORE = 2.6
_FIRMLY_BLAMED = 0.8
_BARELY = 0.15
_HABIT = 2
"""A move that has come and gone this often, with nothing else known, is how the service behaves."""
_BLIP = timedelta(minutes=8)
_SAYS_IT_FAILED = stems_in("request failed failure error internal server unexpected occurred")


@dataclass(frozen=True)
class Margins:
    """The lead over the runner-up that each level needs. benchmarks/diagnosis.py fits and checks them."""

    medium: float = 0.1
    medium_if_vague: float = 0.4
    high: float = 0.8


def margin_of(top: Explanation, ranked: Sequence[Explanation]) -> float:
    """Its lead over the best explanation that began somewhere else."""
    return top.score - max((one.score for one in ranked if _is_rival(one, top)), default=0.0)


def confidence_in(
    top: Explanation, ranked: Sequence[Explanation], situation: Situation, margins: Margins
) -> Confidence:
    margin = margin_of(top, ranked)
    needed = margins.medium_if_vague if top.is_vague else margins.medium
    if margin < needed or _is_doubtful(top, situation) or _is_one_of_several(top, ranked):
        return "low"
    return "high" if margin >= margins.high and _is_whole(top, ranked, situation) else "medium"


def _is_one_of_several(top: Explanation, ranked: Sequence[Explanation]) -> bool:
    """Its change is barely blamed, by timing alone, and another would do nearly as well."""
    if not (blamed := top.trigger) or blamed.ties or blamed.points >= _BARELY:
        return False
    others = (one.trigger for one in ranked if one.trigger and one.lead is top.lead)
    return any(one.release is not blamed.release and one.points > -2 * _BARELY for one in others)


def _is_rival(other: Explanation, top: Explanation) -> bool:
    """The same fault without its trigger is no rival, and nor is a change that is better left unblamed."""
    if other.trigger:
        return other.origin != top.origin and other.trigger.points > 0
    is_its_effect = other.origin == top.seat and other.playbook.knock_on and top.origin in top.reaches
    is_its_effect |= other.concentration is not None and other.concentration.value == top.origin
    # Of the same trouble, it says only that something is wrong somewhere.
    is_a_guess = other.playbook.kind == "unknown" or (
        other.lead is top.lead and other.playbook.kind == "shared"
    )
    says_less = is_a_guess and other.seat == top.seat and not top.is_vague
    return other.origin not in (top.origin, top.moved_from) and not (is_its_effect or says_less)


def _is_doubtful(top: Explanation, situation: Situation) -> bool:
    """There may be no incident at all, or this may be another one."""
    harm = _harm(top, situation)
    # That a change came just before does not make a slight move an incident.
    by_timing = top.trigger.points if top.trigger and not top.trigger.ties else 0
    return (
        top.score - by_timing < (_UNCONNECTED_SCORE if top.has("unconnected") else _MEDIUM_SCORE)
        or (top.has("alerting service is steady") or top.has("ruled out") or top.has("usual at this hour"))
        or not (harm or top.trigger)
        or _may_be_a_strangers(top, situation)
        or _only_restates_the_alert(top, situation)
        or _was_only_out_of_sight(top, situation)
        or _is_a_spare(top, situation)
        or (_is_blip(harm) and not (top.trigger and top.trigger.ties))
        or (top.is_vague and bool(harm) and all(one.end for one in harm))
        or (top.is_vague and isinstance(top.lead, MetricShift) and top.lead.repeats >= _HABIT)
    )


def _was_only_out_of_sight(top: Explanation, situation: Situation) -> bool:
    """Its monitor lost it for a while, and those who call it noticed nothing."""
    callers = situation.topology.callers(top.origin)
    is_back = any(one.end for one in situation.at(top.origin, Down))
    return is_back and bool(callers) and all(map(situation.is_well, callers))


def _is_a_spare(top: Explanation, situation: Situation) -> bool:
    """Others carry the work of what is down, and its callers or a remark about it show as much."""
    lead = top.lead
    if not (isinstance(lead, Down) and situation.is_steady(lead.entity, "errors", "latency")):
        return False
    callers = situation.topology.callers(lead.entity)
    is_unnoticed = bool(callers) and all(map(situation.is_well, callers)) and len(lead.instances) < lead.total
    return is_unnoticed or any(isinstance(one, Remark) for one in clues_to(top, situation))


def _may_be_a_strangers(top: Explanation, situation: Situation) -> bool:
    """Nothing links it to the service that was asked about, which shows no trouble for it to explain."""
    service = situation.subject.service
    if not service or service in situation.trouble or isinstance(top.lead, BrokenObject):
        return False
    # An alert says that something is wrong, which makes a guessed call likelier.
    return service not in accounts_for(top, situation, presuming=situation.subject.alert_time is not None)


def _only_restates_the_alert(top: Explanation, situation: Situation) -> bool:
    """It names the alerting service and the symptom that fired, and nothing that was not known."""
    lead, service = top.lead, situation.subject.service
    if top.origin != service or top.trigger or top.neighbour or top.concentration:
        return False
    is_watched = isinstance(lead, MetricShift) and lead.is_alert
    is_bare = top.playbook.vague and (top.playbook.knock_on or is_watched)
    if not (is_bare or (is_watched and top.playbook.knock_on)):
        return False
    if any(not (is_watched and isinstance(one, Remark)) for one in clues_to(top, situation)):
        return False
    said = [one.failure.text for one in situation.at(service, NewError) if situation.is_news(one)]
    said += [one.quote for one in situation.at(service, LogShift) if situation.is_news(one)]
    is_object = isinstance(lead, BrokenObject) or (
        isinstance(lead, MetricShift) and lead.family == "restarts"
    )
    return not is_object and stems_in(" ".join(said)) <= _SAYS_IT_FAILED


def _is_whole(top: Explanation, ranked: Sequence[Explanation], situation: Situation) -> bool:
    """It is shown twice over, leaves no trouble unexplained, and says why now."""
    trigger, is_decisive = top.trigger, isinstance(top.lead, BrokenObject) and top.lead.decisive
    if top.score < _HIGH_SCORE or top.has("unconnected"):
        return False
    service = situation.subject.service
    is_linked = not service or service in accounts_for(top, situation, presuming=False)
    if not (is_linked or is_decisive):
        return False
    if not is_decisive and len(kinds_of_evidence(top, situation)) + bool(trigger and trigger.ties) < 2:
        return False
    # A diff that only looks unrelated is enough to spare a change, but not to be sure of that.
    rival_changes = [
        one.trigger.points - one.trigger.points_for("unrelated") - (trigger.points if trigger else 0)
        for one in ranked
        if one.trigger and one.lead is top.lead and one.trigger.release is not (trigger and trigger.release)
    ]
    if max(rival_changes, default=NEAR_MISS) > NEAR_MISS:
        return False
    if trigger:
        return is_decisive or (not trigger.is_loose and trigger.points >= _FIRMLY_BLAMED)
    affected = accounts_for(top, situation)
    # That calls to a service of ours fail does not say what is wrong with it.
    is_ours = situation.is_steady(top.origin, "traffic") or bool(situation.at(top.origin, MetricShift))
    if top.playbook.outside and top.playbook.knock_on and is_ours and not is_decisive:
        return False
    return is_decisive or (situation.trouble.keys() <= affected and _needs_no_trigger(top))


def _needs_no_trigger(top: Explanation) -> bool:
    """Certificates expire and disks fill by themselves. Strain, or code that used to work, has a cause."""
    playbook = top.playbook
    if top.neighbour or top.has("confirmed before") or isinstance(top.lead, Down):
        return True
    is_read = not isinstance(top.lead, NewError) or top.lead.failure.playbook is not None
    return playbook.outside or (is_read and not playbook.knock_on and not playbook.vague)


def _harm(top: Explanation, situation: Situation) -> list[Finding]:
    affected = accounts_for(top, situation)
    signs = (one for one in situation.findings if one.entity in affected and is_harm(one))
    return [one for one in signs if situation.force(one) >= TELLING]


def _is_blip(harm: Sequence[Finding]) -> bool:
    """It was over within minutes, going by the alert's own metric if that is known."""
    signs = [one for one in harm if isinstance(one, MetricShift) and one.is_alert] or harm
    return bool(signs) and all(one.end and one.onset and one.end - one.onset <= _BLIP for one in signs)
