"""What to do about an explanation, given how sure it is. The safest step that helps comes first."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from sre_bot.domain.assessment import Action, Confidence
from sre_bot.domain.naming import names
from sre_bot.domain.topology import STORES
from sre_bot.text.figures import cites_of, clock, inside_quotes, quoted
from sre_bot.triage.advise.playbooks import Fact, Facts, Playbook, actions
from sre_bot.triage.advise.targets import facts_for, is_old
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.explain.clues import Lines, clues_to
from sre_bot.triage.explain.explanation import Explanation, Trigger
from sre_bot.triage.explain.scorer import accounts_for
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.explain.triggers import is_raised_by
from sre_bot.triage.findings import BrokenObject, Caution, MetricShift, Remark
from sre_bot.triage.gather.releases import Release

_ANNOUNCED = timedelta(hours=12)


@dataclass(frozen=True)
class Advice:
    steps: tuple[Action, ...] = ()
    durable: tuple[Action, ...] = ()
    checks: tuple[Action, ...] = ()


def advise(explanation: Explanation, confidence: Confidence, analysis: Analysis) -> Advice:
    situation, trigger = analysis.situation, explanation.trigger
    fault = _playbook_for(explanation, situation)
    facts = facts_for(explanation, analysis)
    # The fix targets the faulty service, even when a change or a job elsewhere set the fault off.
    at_fault = facts_for(explanation, analysis, explanation.subject)
    mend, checks = actions(fault.immediate, at_fault), actions(fault.checks, at_fault)
    durable = actions(fault.durable, at_fault)
    if confidence == "low":
        looks = checks or actions(situation.playbook("unknown", explanation.subject).checks, at_fault)
        # If only timing points to the change, a before-and-after check adds little, so it goes last.
        is_tied = trigger is not None and bool(trigger.ties)
        deciding = (*_rule_out(trigger), *looks) if is_tied else (*looks, *_rule_out(trigger))
        steps = (
            tuple(_recovery(explanation, analysis))
            or (*_after_failed_rollback(trigger, analysis), *deciding)[:1]
        )
        return Advice(steps, durable, tuple(check for check in deciding if check not in steps))
    if not (trigger or explanation.neighbour):
        mend = (*_follow_up_clue(explanation, analysis), *mend)
    held = explanation.concentration
    # Advise draining a bad instance or zone, unless load is the problem: that would overload the next one.
    if held and held.role == "place" and held.of != "load" and "value" not in explanation.facts:
        place = {"dimension": Fact(held.dimension), "value": Fact(held.value, held.cites)}
        mend = (*actions(situation.playbook("instance", explanation.origin).immediate, place), *mend)
    if explanation.neighbour:
        is_idle = isinstance(explanation.neighbour, MetricShift) and not explanation.neighbour.rose
        pause = situation.playbook("stalled" if is_idle else "neighbour", explanation.origin)
        mend, durable = (*actions(pause.immediate, facts), *mend), (*durable, *actions(pause.durable, facts))
    if trigger:
        undoing = _undoing(explanation, trigger, facts, () if explanation.playbook.vague else mend, analysis)
        mend, durable = undoing.steps or mend, (*durable, *undoing.durable)
    checks = tuple(check for check in checks if check not in mend)
    return Advice((*_recovery(explanation, analysis), *mend), durable, checks)


def _playbook_for(explanation: Explanation, situation: Situation) -> Playbook:
    """Replaces generic CPU or latency advice for a store or provider, which on-call cannot profile."""
    fault, name = explanation.playbook, explanation.subject
    kind = situation.topology.kind(name)
    is_strain = fault.bundled and fault.vague and {"cpu", "latency"} & set(fault.signs)
    if is_strain and kind in STORES:
        return situation.playbook("busy_store", name)
    return situation.playbook("upstream", name) if is_strain and kind == "outside" else fault


def _follow_up_clue(explanation: Explanation, analysis: Analysis) -> Iterator[Action]:
    """For a vague fault, the first step is to follow up a remark or log line from just before it."""
    fault, now = explanation.playbook, analysis.snapshot.now
    if not (fault.bundled and (fault.vague or fault.knock_on or "stack_trace" in fault.signs)):
        return
    for clue in clues_to(explanation, analysis.situation)[:1]:
        if isinstance(clue, Remark) and clue.author and clue.onset:
            yield Action(
                text=f"Ask {clue.author} about what they wrote at {clock(clue.onset, now)}.", cites=clue.cites
            )
        elif isinstance(clue, Lines) and clue.entity not in accounts_for(explanation, analysis.situation):
            yield Action(
                text=f"Look into what {clue.entity} logged, which may be the cause.", cites=clue.cites
            )


def _recovery(explanation: Explanation, analysis: Analysis) -> Iterator[Action]:
    is_undone = explanation.trigger is not None and explanation.trigger.release.undoing is not None
    # A restart resets a leak without fixing it, so that recovery will not last.
    will_return = "leak" in explanation.playbook.signs
    if analysis.ended and not (is_undone or will_return):
        text = "Check that it stays recovered. Change nothing in a hurry unless it comes back."
        yield Action(text=text, cites=analysis.own.cites if analysis.own else explanation.lead.cites)


def _rule_out(trigger: Trigger | None) -> Iterator[Action]:
    if trigger:
        release = trigger.release
        yield Action(text=f"Compare {release.service} before and after {release.name}.", cites=release.cites)


def _undoing(
    explanation: Explanation, trigger: Trigger, facts: Facts, mend: tuple[Action, ...], analysis: Analysis
) -> Advice:
    release, now = trigger.release, analysis.snapshot.now
    if undoing := release.undoing:
        verb = "rolled back" if release.is_deploy else "set back"
        text = f"It was {verb} at {clock(undoing.time, now)}. Watch it recover."
        return Advice((Action(text=text, cites=undoing.cites),))
    if trigger.has("not known to be live"):
        return Advice((Action(text=f"Find out whether {release.name} is live.", cites=release.cites), *mend))
    if is_old(release, analysis) and not is_raised_by(release, explanation.lead):
        return Advice(mend)
    # A workload's first revision has nothing to go back to.
    if release.kind == "rollout" and not (release.before or release.get("previous_ref")):
        return Advice(mend)
    kind, edit = _undo_playbook(trigger)
    if edit:
        facts = {**facts, "edit": Fact(inside_quotes(edit, 90), release.diff.cites if release.diff else ())}
    playbook = analysis.situation.playbook(kind, release.service)
    revert, durable = actions(playbook.immediate, facts), actions(playbook.durable, facts)
    if edit:
        return Advice(revert, durable)
    if release.kind == "config" and isinstance(explanation.lead, BrokenObject) and explanation.lead.decisive:
        # The broken object's own fix goes first, since it names the object and has the command.
        return Advice((*mend, *revert), durable)
    if "cluster" in facts and "context" not in facts:
        revert = _with_suffix(
            f" Run it against cluster `{facts['cluster'].value}`.", revert, only_commands=True
        )
    if caution := _caution_against(release, analysis.situation):
        author = caution.author or "its owner"
        text = f"Ask {author} before any rollback. They wrote: {quoted(caution.text, 160)}"
        return Advice((Action(text=text, cites=caution.cites), *mend), durable)
    if _may_be_chance(trigger) and not explanation.playbook.builds_up:
        text = f"Check that {release.name} on {release.service} can cause this: its timing may be chance."
        return Advice((Action(text=text, cites=cites_of([release, release.diff])), *revert, *mend), durable)
    if not release.after:
        return Advice((*revert, *mend), durable)
    # A rollback also undoes later deploys, so say so. For a slow build-up, a stopgap comes first.
    revert = _with_suffix(
        f" That also undoes what went out from {clock(release.after.time, now)} on.", revert
    )
    return Advice((*mend, *revert) if explanation.playbook.builds_up else (*revert, *mend), durable)


def _after_failed_rollback(trigger: Trigger | None, analysis: Analysis) -> Iterator[Action]:
    if trigger and trigger.has("outlasted its undoing") and (undoing := trigger.release.undoing):
        when = clock(undoing.time, analysis.snapshot.now)
        text = f"Check that undoing it at {when} took effect, and what it left behind: that has not helped."
        yield Action(text=text, cites=undoing.cites)


def _caution_against(release: Release, situation: Situation) -> Caution | None:
    """A warning against rolling back that names this version, or is too new to mean the previous one."""
    since = max(
        release.time - _ANNOUNCED, release.before.time if release.before else release.time - _ANNOUNCED
    )
    for one in situation.at(release.service, Caution) if release.is_deploy else ():
        if (release.version and names(one.text, release.version)) or (one.onset and one.onset >= since):
            return one
    return None


def _may_be_chance(trigger: Trigger) -> bool:
    """Whether a loosely tied change may be a coincidence, since flags and plain code ship all day.

    A config change, or the service's own dependency update, can affect anything and so is not doubted.
    """
    release = trigger.release
    if not trigger.is_loose:
        return False
    edits = release.content.edits
    is_plain_code = release.content.whole and all(edit.path and not edit.in_dependencies for edit in edits)
    return release.kind == "flag" or (release.is_deploy and (is_plain_code or trigger.has("elsewhere")))


def _undo_playbook(trigger: Trigger) -> tuple[str, str | None]:
    """The playbook that undoes the change and, if a migration prevents a plain rollback, its statement."""
    release, blamed = trigger.release, trigger.edit
    if blamed and blamed.in_migration and not blamed.is_one_way:
        return "migration", blamed.new
    later = release
    while True:
        if one_way := later.content.one_way:
            return "forward", one_way.new
        if later.after is None:
            return release.kind if release.kind in ("flag", "config") else "deploy", None
        later = later.after


def _with_suffix(words: str, steps: tuple[Action, ...], only_commands: bool = False) -> tuple[Action, ...]:
    return tuple(
        step if only_commands and not step.command else step.model_copy(update={"text": step.text + words})
        for step in steps
    )
