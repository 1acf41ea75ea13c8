"""Writes up each contending explanation as a suspect: its title, reasons, confidence and next steps."""

from collections.abc import Iterator, Sequence

from sre_bot.domain.assessment import Action, Claim, CodeQuote
from sre_bot.domain.brief import Reason, Suspect
from sre_bot.text.figures import cites_of, clock, listed, sentence
from sre_bot.triage import findings as found
from sre_bot.triage.advise.steps import Advice, advise
from sre_bot.triage.advise.targets import failing_line
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.explain.clues import clues_to
from sre_bot.triage.explain.confidence import WORTH_NAMING, margin_of
from sre_bot.triage.explain.explanation import Explanation, Trigger
from sre_bot.triage.explain.scorer import accounts_for
from sre_bot.triage.explain.signs import TELLING, is_harm
from sre_bot.triage.findings import Finding
from sre_bot.triage.write.changes import ChangeRisk, risk_of
from sre_bot.triage.write.features import objection, objection_words, tie_words
from sre_bot.triage.write.findings import claim_of, detail
from sre_bot.triage.write.symptom import Symptom
from sre_bot.triage.write.titles import mechanism_of, title_of

_MOST = 10
_MOST_METRICS = 3
_MOST_LINES = 2


def write_suspects(
    analysis: Analysis, changes: Sequence[ChangeRisk], symptom: Symptom, is_early: bool
) -> tuple[Suspect, ...]:
    """The contenders and then, to complete the ranking, services with nothing unusual."""
    suspects = [_suspect(one, analysis, changes, symptom, is_early) for one in analysis.contenders[:_MOST]]
    suspects.sort(key=lambda suspect: not suspect.stands_out)
    named = {suspect.service for suspect in suspects}
    others = sorted(analysis.situation.every(found.Attribution), key=lambda one: -one.score)
    quiet = {
        "kind": "unknown",
        "title": "nothing unusual",
        "confidence": "low",
        "reasons": (),
        "stands_out": False,
    }
    suspects += [
        Suspect.model_validate({"service": one.entity, "score": 0, **quiet})
        for one in others
        if one.entity not in named
    ][: _MOST - len(suspects)]
    return tuple(suspects)


def evidence_for(explanation: Explanation, analysis: Analysis) -> list[Finding]:
    """The lead finding, those that earned points, then other trouble in the same places, without repeats."""
    situation = analysis.situation
    counted = [one.finding for one in explanation.features if one.finding and one.points > 0]
    # Drop remarks that merely mention the service. Relevant ones come back below as clues.
    counted = [one for one in counted if not isinstance(one, found.Remark) or explanation.neighbour]
    places = dict.fromkeys((explanation.lead.entity, explanation.seat, explanation.origin))
    own = [
        one
        for name in places
        for one in situation.at(name, Finding)
        if _is_worth_saying(one, explanation, analysis)
    ]
    moments = [] if explanation.trigger or explanation.neighbour else clues_to(explanation, situation)
    routes = [
        one
        for one in situation.every(found.FailingRoute)
        if one.entity in accounts_for(explanation, situation)
    ]
    kept: dict[object, Finding] = {}
    for one in (explanation.lead, *explanation.support[:3], *routes, *moments, *counted, *own):
        same = (one.entity, one.failure.type or one.quote) if isinstance(one, found.NewError) else one
        if not any(found.repeats(one, said) for said in kept.values()):
            kept.setdefault(same, one)
    return list(kept.values())


def _suspect(
    explanation: Explanation,
    analysis: Analysis,
    changes: Sequence[ChangeRisk],
    symptom: Symptom,
    is_early: bool,
) -> Suspect:
    top, situation, trigger = analysis.top, analysis.situation, explanation.trigger
    is_top = explanation is top
    is_affected = (
        bool(top) and not is_top and top is not None and explanation.origin in accounts_for(top, situation)
    )
    is_victim = (
        is_affected
        and top is not None
        and (explanation.playbook.knock_on or explanation.seat != top.seat or not trigger)
    )
    confidence = analysis.confidence if is_top and not is_early else "low"
    stands_out = top is not None and explanation.score >= WORTH_NAMING
    advice = advise(explanation, confidence, analysis) if stands_out else Advice()
    line = failing_line(explanation, analysis)
    return Suspect(
        service=explanation.origin,
        kind=_kind(explanation),
        title=title_of(explanation, analysis),
        mechanism=mechanism_of(explanation, analysis) if is_top else "",
        blame=_blame(trigger, analysis) if trigger else None,
        score=round(explanation.score, 3),
        confidence=confidence,
        margin=round(margin_of(explanation, analysis.explanations), 3) if is_top else None,
        reasons=tuple(_reasons(explanation, symptom, analysis)),
        stands_out=stands_out,
        victim_of=top.origin if top and is_victim else None,
        change=risk_of(trigger, analysis, "high" if is_top else "medium").change if trigger else None,
        code=line and CodeQuote(text=line.text[:200], path=line.path, line=line.line, cites=line.cites),
        challenge=_disproof(explanation, analysis) if is_top else _against(explanation, analysis),
        steps=advice.steps,
        durable=advice.durable,
        checks=(*advice.checks, *_rule_out(changes, analysis)) if is_top else advice.checks,
        notes=analysis.snapshot.services.get(explanation.origin).notes,
    )


def _kind(explanation: Explanation) -> str:
    """The playbook's kind or, for a vague fault with a blamed change, the kind of that change."""
    trigger, playbook = explanation.trigger, explanation.playbook
    if trigger and playbook.vague and playbook.knock_on:
        return trigger.release.kind if trigger.release.kind in ("flag", "config") else "deploy"
    return playbook.kind


def _is_worth_saying(finding: Finding, explanation: Explanation, analysis: Analysis) -> bool:
    if isinstance(finding, found.LogShift) and finding.trend == "rare":
        is_told = isinstance(explanation.lead, found.BrokenObject) and explanation.lead.decisive
        return not (explanation.trigger or is_told) and analysis.situation.in_step(finding) > 2 * TELLING
    if isinstance(finding, found.MetricShift | found.LogShift | found.CallCount):
        return analysis.situation.force(finding) >= TELLING / 2
    if isinstance(finding, found.Recurring | found.Concentration | found.BuildUp):
        return True
    return is_harm(finding) and analysis.situation.force(finding) >= TELLING / 2


def _reasons(explanation: Explanation, symptom: Symptom, analysis: Analysis) -> Iterator[Reason]:
    """The lead, the change, then the rest, with each service's metrics on one line."""
    now = analysis.snapshot.now
    lead, *rest = evidence_for(explanation, analysis)

    def placed(finding: Finding, claim: Claim) -> Reason:
        is_own = finding.entity == explanation.origin
        is_named = is_own or isinstance(finding, found.Remark | found.Precedent)
        return Reason(
            text=claim.text if is_named else f"{finding.entity}: {claim.text}",
            cites=claim.cites,
            about=finding.entity if is_own else None,
            quote=found.words_of(finding),
            is_symptom=finding in symptom.tells_of,
        )

    yield placed(lead, claim_of(lead, now))
    if trigger := explanation.trigger:
        yield _blame(trigger, analysis)
    steps = [one for one in rest if isinstance(one, found.MetricShift) and not one.gradual]
    lines = [
        one
        for one in rest
        if isinstance(one, found.NewError | found.LogShift) and one not in explanation.support
    ]
    for one in rest:
        if one not in steps and one not in lines[_MOST_LINES:]:
            yield placed(one, claim_of(one, now))
    for entity in dict.fromkeys(one.entity for one in steps):
        own = [one for one in steps if one.entity == entity and one not in symptom.tells_of][:_MOST_METRICS]
        if own:
            text = "; ".join(detail(one, now) for one in own)
            yield placed(own[0], Claim(text=sentence(text), cites=cites_of(own)))


def _blame(trigger: Trigger, analysis: Analysis) -> Reason:
    release = trigger.release
    author = f" by {author}" if (author := release.get("author")) else ""
    why = tie_words(trigger.ties[0], release) if trigger.ties else "the trouble began just after it"
    text = (
        f"{sentence(release.name)}{author} at {clock(release.time, analysis.snapshot.now)}. {sentence(why)}"
    )
    return Reason(text=text, cites=cites_of([release, release.diff]), about=release.service)


def _disproof(top: Explanation, analysis: Analysis) -> Claim | None:
    """Reports the usual alternatives that were checked and found normal: a failing callee, and extra load."""
    situation, seat = analysis.situation, top.seat
    callees = [name for name in situation.topology.downstream(seat) if situation.is_well(name)]
    said = (
        [f"errors and latency are steady in what it calls, {listed(callees)}"]
        if callees and seat == top.origin
        else []
    )
    if situation.is_steady(seat, "traffic"):
        said.append(f"the traffic of {seat} did not rise, so it is not load")
    steady = (
        one
        for name in (seat, *callees)
        for one in situation.at(name, found.Steady)
        if one.aspect == "latency"
    )
    return Claim(text=sentence("; ".join(said)), cites=cites_of(steady)) if said else None


def _against(other: Explanation, analysis: Analysis) -> Claim | None:
    top = analysis.top
    is_covered = top is not None and other.origin in accounts_for(top, analysis.situation)
    if not is_covered and (feature := objection(other)):
        return Claim(text=objection_words(feature, analysis.snapshot.now), cites=cites_of([feature.finding]))
    if top is None:
        return None
    text = f"the trouble with {top.origin} accounts for it" if is_covered else f"more points to {top.origin}"
    return Claim(text=text, cites=top.lead.cites)


def _rule_out(changes: Sequence[ChangeRisk], analysis: Analysis) -> Iterator[Action]:
    for rival in [one for one in changes[:1] if one.risk == "medium"]:
        release = rival.release
        when = clock(release.time, analysis.snapshot.now)
        text = f"Rule out {release.service} {release.name} at {when}: {'; '.join(rival.reasons)}."
        if release.kind == "commit":
            text = f"Find out whether {release.name} is live: {rival.reasons[-1]}."
        yield Action(text=text, cites=rival.change.cites)
