"""Scores a change as the trigger of a fault. Above zero, blaming it beats blaming no change."""

from collections.abc import Iterator

from sre_bot.triage.explain.distance import distance_of
from sre_bot.triage.explain.explanation import BY_NAME, BY_PLACE, Explanation, Feature, Trigger
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.explain.ties import is_unrelated, ties_between
from sre_bot.triage.explain.timing import SAME_START, SLACK, start_of, timing_of
from sre_bot.triage.findings import CallCount, Changed, Finding, MetricShift, NewError
from sre_bot.triage.gather.releases import Release

_IMPOSSIBLE = -9.0


def weigh(release: Release, fault: Explanation, situation: Situation) -> Trigger:
    began = start_of(fault, release, situation)
    slack = situation.precision / 2 if situation.precision < SLACK else SLACK
    # A flag or a setting takes effect when it is recorded, where a deploy may be recorded as it ends.
    if release.time > began + (slack if release.is_deploy else slack / 2):
        return Trigger(release, (), (Feature("came after", _IMPOSSIBLE),))
    # A change that was reverted before the trouble began is cleared. Allow slack if the trouble is over.
    if release.undoing and release.undoing.time < began - slack * bool(fault.lead.end):
        return Trigger(release, (), (Feature("outlasted its undoing", _IMPOSSIBLE),))
    ties = [*ties_between(release, fault, situation), *_undoing(release, situation, ended=True)]
    timing = timing_of(release, began, fault, ties, situation)
    if timing.name == "served traffic" and not any(tie.name in BY_NAME for tie in ties):
        ties = [tie for tie in ties if tie.name not in BY_PLACE]
    others = (
        timing,
        *(() if ties else _untied_penalties(release, fault, situation)),
        *distance_of(release, fault, bool(ties), situation),
        *_liveness(release, fault, situation),
        *_undoing(release, situation, ended=False),
    )
    return Trigger(release, tuple(ties), others)


def is_raised_by(release: Release, finding: Finding) -> bool:
    """Whether the error came from this revision, which proves it live whatever deploy records say."""
    return isinstance(finding, NewError) and bool(finding.revision and release.is_known_as(finding.revision))


def _untied_penalties(release: Release, fault: Explanation, situation: Situation) -> Iterator[Feature]:
    """Penalties for a change that has no tie to the fault."""
    if fault.neighbour and not release.content.is_cosmetic:
        return
    if fault.lead.end and not release.after and release.is_deploy:
        yield Feature("passed by itself", -0.8)
    if release.content.is_cosmetic:
        yield Feature("cosmetic", -1.0)
    elif _is_cosmetic_flag(release, fault):
        yield Feature("for show", -0.45)
    elif is_unrelated(release, fault, situation):
        yield Feature("unrelated", -0.5)
    lead, held = fault.lead, fault.concentration
    is_on_one_machine = held is not None and held.role == "place"
    peer = lead.peer if isinstance(lead, NewError) else None
    is_named = (isinstance(lead, NewError) and lead.failure.playbook) or peer not in (None, release.service)
    # A fault that is external to the caller can still come from the callee's own change.
    is_its_callee = fault.playbook.knock_on and release.service == fault.origin != lead.entity
    is_outside = fault.playbook.outside and not is_its_callee
    yield Feature("untied", -0.9 if is_outside or is_on_one_machine else -0.3 if is_named else 0)


def _is_cosmetic_flag(release: Release, fault: Explanation) -> bool:
    """Whether it is a flag for a banner, icon or the like, which can add requests but little else."""
    is_named_so = any(edit.names_a_screen_part for edit in release.content.edits[:1])
    is_load = (
        isinstance(fault.lead, MetricShift | CallCount)
        and fault.lead.after > fault.lead.before
        and fault.reaches
    )
    return release.kind == "flag" and is_named_so and not is_load


def _liveness(release: Release, fault: Explanation, situation: Situation) -> Iterator[Feature]:
    if is_raised_by(release, fault.lead):
        return
    if release.kind == "commit":
        is_recorded = any(one.release.is_deploy for one in situation.at(release.service, Changed))
        yield Feature("not known to be live", _IMPOSSIBLE if is_recorded else -1.5)
    elif release.failed:
        yield Feature("not known to be live", -1.0)
    elif release.is_rollback:
        yield Feature("was a rollback", -0.6)


def _undoing(release: Release, situation: Situation, ended: bool) -> Iterator[Feature]:
    """Treats a rollback as an experiment: did the trouble end with it, or go on?"""
    if not release.undoing or not (own := situation.trouble.get(release.service)):
        return
    if ended and own.end and abs(own.end - release.undoing.time) <= SAME_START:
        yield Feature("ended with its undoing", 0.8, own)
    if (
        not ended
        and own.end is None
        and situation.now - release.undoing.time > (SAME_START if release.is_deploy else SAME_START / 2)
    ):
        yield Feature("outlasted its undoing", -1.5, own)
