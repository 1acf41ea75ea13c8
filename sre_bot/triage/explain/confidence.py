"""How sure to be of the leading explanation."""

from collections.abc import Sequence
from dataclasses import dataclass

from sre_bot.domain.assessment import Confidence
from sre_bot.triage.explain.doubts import is_doubtful
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.scorer import accounts_for, kinds_of_evidence
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import BrokenObject, Down, MetricShift, NewError

WORTH_NAMING = 0.7
"""The lowest score at which an explanation is shown as a suspect."""
NEAR_MISS = -0.65
"""A change that scores above this as a trigger is not blamed, but is still worth ruling out."""
_HIGH_SCORE = 2.6
_FIRMLY_BLAMED = 0.8
_NARROWLY_BLAMED = 0.15


@dataclass(frozen=True)
class Margins:
    """The lead over the runner-up that each level needs. benchmarks/diagnosis.py fits and checks them."""

    medium: float = 0.1
    medium_if_vague: float = 0.4
    high: float = 0.8


def margin_of(top: Explanation, ranked: Sequence[Explanation]) -> float:
    """The top explanation's lead over the best one with a different origin."""
    return top.score - max((one.score for one in ranked if _is_rival(one, top)), default=0.0)


def confidence_in(
    top: Explanation, ranked: Sequence[Explanation], situation: Situation, margins: Margins
) -> Confidence:
    margin = margin_of(top, ranked)
    needed = margins.medium_if_vague if top.is_vague else margins.medium
    if margin < needed or is_doubtful(top, situation) or _change_has_close_rival(top, ranked):
        return "low"
    return (
        "high" if margin >= margins.high and _supports_high_confidence(top, ranked, situation) else "medium"
    )


def _change_has_close_rival(top: Explanation, ranked: Sequence[Explanation]) -> bool:
    """Whether the change is blamed narrowly, on timing alone, and another change fits nearly as well."""
    if not (blamed := top.trigger) or blamed.ties or blamed.points >= _NARROWLY_BLAMED:
        return False
    others = (one.trigger for one in ranked if one.trigger and one.lead is top.lead)
    return any(one.release is not blamed.release and one.points > -2 * _NARROWLY_BLAMED for one in others)


def _is_rival(other: Explanation, top: Explanation) -> bool:
    """Whether `other` really competes with `top`, and is not the same fault or one of its effects."""
    if other.trigger:
        return other.origin != top.origin and other.trigger.points > 0
    is_its_effect = other.origin == top.seat and other.playbook.knock_on and top.origin in top.reaches
    is_its_effect |= other.concentration is not None and other.concentration.value == top.origin
    # A vaguer account of the same service's trouble does not compete with a specific one.
    is_a_guess = other.playbook.kind == "unknown" or (
        other.lead is top.lead and other.playbook.kind == "shared"
    )
    says_less = is_a_guess and other.seat == top.seat and not top.is_vague
    # Nor does "other services' DNS lookups fail too", which has the same fix.
    is_wider = (
        top.playbook.at == "resolver" and top.lead in (other.lead, *other.support) and bool(other.reaches)
    )
    return other.origin not in (top.origin, top.moved_from) and not (is_its_effect or says_less or is_wider)


def _supports_high_confidence(top: Explanation, ranked: Sequence[Explanation], situation: Situation) -> bool:
    """Whether the evidence allows high confidence.

    That takes two independent kinds of evidence (or a decisive broken object), no close rival among the
    changes, and either a firmly blamed change or a fault that explains all the trouble without one.
    """
    trigger, is_decisive = top.trigger, isinstance(top.lead, BrokenObject) and top.lead.decisive
    if top.score < _HIGH_SCORE or top.has("unconnected"):
        return False
    service = situation.subject.service
    is_linked = not service or service in accounts_for(top, situation, presuming=False)
    if not (is_linked or is_decisive):
        return False
    if not is_decisive and len(kinds_of_evidence(top, situation)) + bool(trigger and trigger.ties) < 2:
        return False
    # Ignore the "unrelated" penalty here: a diff that looks unrelated may still be the cause.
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
    # Failing calls to a service that we monitor show where the fault is, but not what it is.
    is_ours = situation.is_steady(top.origin, "traffic") or bool(situation.at(top.origin, MetricShift))
    if top.playbook.outside and top.playbook.knock_on and is_ours and not is_decisive:
        return False
    return is_decisive or (situation.trouble.keys() <= affected and _needs_no_trigger(top))


def _needs_no_trigger(top: Explanation) -> bool:
    """Certificates expire and disks fill by themselves. Overload or a new exception needs a trigger."""
    playbook = top.playbook
    if top.neighbour or top.has("confirmed before") or isinstance(top.lead, Down):
        return True
    is_read = not isinstance(top.lead, NewError) or top.lead.failure.playbook is not None
    return playbook.outside or (is_read and not playbook.knock_on and not playbook.vague)
