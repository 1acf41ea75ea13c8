"""The assessment that the brief supports by itself, for when there is no model."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from sre_bot.domain.assessment import (
    Action,
    Assessment,
    Cause,
    Claim,
    EvidenceItem,
    Grid,
    Hypothesis,
    Mitigation,
)
from sre_bot.domain.brief import Brief, Change, Reason, Suspect
from sre_bot.text.figures import cites_of, clock, listed, sentence

_MOST_HYPOTHESES = 3
_CLOSE = 1.0
_MOST_CHANGES = 5
_MOST_MOMENTS = 12


def assessment_from(brief: Brief) -> Assessment:
    top = brief.top
    return Assessment(
        summary=summary(brief, f"{top.service}: {top.title}" if top else ""),
        evidence=(*map(placed, reasons_in(brief)), *_timeline(brief)),
        likely_cause=Cause(
            inconclusive=top is None or top.confidence == "low",
            hypotheses=hypotheses(brief, top, top.title, brief.changes[:2]) if top else (),
            disproof=top.challenge if top else None,
            code=top.code if top else None,
        ),
        blast_radius=brief.impact,
        what_changed=tuple(describe_changes(brief, brief.changes[:_MOST_CHANGES])),
        mitigation=Mitigation(immediate=top.steps, durable=top.durable, next_checks=top.checks)
        if top and top.steps
        else Mitigation(immediate=(), next_checks=(first_step(brief),)),
    )


def first_step(brief: Brief) -> Action:
    if brief.top and brief.top.steps:
        return brief.top.steps[0]
    if brief.top:
        return Action(text=f"Start with {brief.top.victim_of or brief.top.service}.")
    if not brief.checked:
        return Action(text="Look at your dashboards; no source could be read. `sre-bot status` says why.")
    if brief.alert_time is None and brief.service and not _symptoms_read(brief):
        return Action(
            text=f"Check that the sources know it as {brief.service}. `sre-bot status` lists their names."
        )
    if brief.alert_time is None and brief.state != "ongoing" and _symptoms_read(brief):
        return Action(text="Nothing, going by this data.")
    if brief.state == "over":
        return Action(text="Check that it stays recovered. Change nothing unless it comes back.")
    if brief.state != "healthy" and brief.not_checked:
        return Action(
            text=f"Look at {brief.service or 'it'} yourself, starting with what could not be checked."
        )
    if brief.onset:
        return Action(text=f"Read one failing or slow request to {brief.service or 'it'} from end to end.")
    return Action(text="Check whether users are affected before you change anything.")


def _symptoms_read(brief: Brief) -> list[str]:
    return [name for name in brief.checked if name in ("metrics", "logs", "errors", "workloads")]


def nothing_found(brief: Brief) -> str:
    if not (looked := _symptoms_read(brief)):
        return f"No metrics, logs or errors{f' of {brief.service}' if brief.service else ''} could be read"
    return f"{'No cause' if brief.onset else 'Nothing'} stands out in {listed(looked)}"


def describe_changes(brief: Brief, changes: Iterable[Change]) -> list[Claim]:
    return [*(_describe(change, brief.time) for change in changes), *filter(None, [brief.other_changes])]


def _describe(change: Change, now: datetime) -> Claim:
    title = f", “{change.subtitle[:70]}”" if change.subtitle else ""
    what = f"{clock(change.time, now)} {change.service} {change.name}{title}"
    return Claim(
        text=f"{what}. {sentence(change.risk)} risk: {'; '.join(change.reasons[:3])}", cites=change.cites
    )


def summary(brief: Brief, cause: str) -> Claim:
    """`cause` is the top suspect, in as many words as there is room for."""
    since = f" since {clock(brief.onset, brief.time)} UTC" if brief.onset else ""
    if top := brief.top:
        lead_in = "Not settled; the best guess is" if top.confidence == "low" else "Most likely"
        text = f"{brief.title}{since}. {lead_in} {cause}."
        return Claim(text=text, cites=cites_of([*top.reasons, top.code, brief.symptom]))
    return Claim(text=f"{brief.title}{since}. {nothing_found(brief)}.", cites=cites_of([brief.symptom]))


def reasons_in(brief: Brief) -> list[Reason]:
    """The symptom, all that speaks for the top suspect, the best for each rival, and earlier incidents."""
    symptom = [Reason(**dict(brief.symptom), about=brief.service)] if brief.symptom else []
    reasons = (
        reason
        for suspect in brief.suspects[:_MOST_HYPOTHESES]
        if suspect.stands_out
        for reason in suspect.reasons[: None if suspect is brief.top else 1]
        if not brief.repeats_symptom(reason)
    )
    earlier = (Reason(text=note.text, cites=note.cites) for note in brief.notes if note.kind == "history")
    return [*symptom, *reasons, *earlier]


def placed(reason: Reason) -> EvidenceItem:
    text = f"{reason.about}: {reason.text}" if reason.about else reason.text
    return EvidenceItem(text=text, cites=reason.cites)


def _timeline(brief: Brief) -> Iterator[EvidenceItem]:
    moments = brief.timeline
    if len(moments) > _MOST_MOMENTS:
        # Each service keeps its first symptom, which says when its trouble began.
        symptoms = [item for item in moments if item.kind in ("metric", "log")]
        firsts = {item.service: item for item in reversed(symptoms)}.values()
        moments = tuple(item for item in moments if item in firsts or item not in symptoms)[-_MOST_MOMENTS:]
    if len(moments) > 1:
        rows = tuple((clock(item.time, brief.time), item.service or "", item.text) for item in moments)
        grid = Grid(columns=("UTC", "Service", "What"), rows=rows)
        yield EvidenceItem(text="Timeline", cites=cites_of(moments), table=grid)


def hypotheses(brief: Brief, top: Suspect, title: str, changes: Iterable[Change]) -> tuple[Hypothesis, ...]:
    """The top suspect under this title, then any real rival or risky change, with what argues against it."""
    cites = cites_of([*top.reasons, top.code])
    rivals = [item for item in brief.suspects if item is not top and item.stands_out and not item.victim_of]
    return (
        Hypothesis(text=f"{top.service}: {title}", confidence=top.confidence, cites=cites),
        *(_rival(item) for item in rivals if top.confidence != "high" and item.score >= top.score - _CLOSE),
        *(_rival_change(change) for change in changes if change.risk == "medium"),
    )[:_MOST_HYPOTHESES]


def _rival(suspect: Suspect) -> Hypothesis:
    against = f". Against: {suspect.challenge.text}" if suspect.challenge else ""
    cites = cites_of([*suspect.reasons, suspect.challenge])
    return Hypothesis(text=f"{suspect.service}: {suspect.title}{against}", confidence="low", cites=cites)


def _rival_change(change: Change) -> Hypothesis:
    text = f"{change.service}: {change.name}. Not blamed: {'; '.join(change.reasons[1:] or change.reasons)}"
    return Hypothesis(text=text, confidence="low", cites=change.cites)
