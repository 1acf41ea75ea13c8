"""Writes up each contending explanation as a suspect: its title, reasons, confidence and next steps."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from sre_bot.domain.assessment import Action, Claim, CodeQuote
from sre_bot.domain.brief import Suspect
from sre_bot.domain.topology import STORES
from sre_bot.text.figures import cites_of, clock, listed, quoted, sentence
from sre_bot.triage import findings as found
from sre_bot.triage.advise.playbooks import Facts, fill
from sre_bot.triage.advise.steps import Advice, advise
from sre_bot.triage.advise.targets import facts_for, failing_line
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.explain.clues import Lines, clues_to
from sre_bot.triage.explain.confidence import WORTH_NAMING, margin_of
from sre_bot.triage.explain.explanation import Explanation, Trigger
from sre_bot.triage.explain.scorer import accounts_for
from sre_bot.triage.explain.signs import TELLING, is_harm
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import Finding
from sre_bot.triage.write.changes import ChangeRisk, risk_of
from sre_bot.triage.write.features import edit_words, objection, objection_words, tie_words
from sre_bot.triage.write.findings import claim_of, detail, excerpt, headline, held_by

_MOST = 10
_MOST_METRICS = 3
_MOST_LINES = 2


def write_suspects(analysis: Analysis, changes: Sequence[ChangeRisk], is_early: bool) -> tuple[Suspect, ...]:
    """The contenders and then, to complete the ranking, services with nothing unusual."""
    suspects = [_suspect(one, analysis, changes, is_early) for one in analysis.contenders[:_MOST]]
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
    """The lead, what the scorer counted for it, then the rest of what is wrong there. Nothing twice."""
    situation = analysis.situation
    counted = [one.finding for one in explanation.features if one.finding and one.points > 0]
    places = dict.fromkeys((explanation.lead.entity, explanation.seat, explanation.origin))
    own = [
        one
        for name in places
        for one in situation.at(name, Finding)
        if _is_worth_saying(one, explanation, analysis)
    ]
    moments = [] if explanation.trigger or explanation.neighbour else clues_to(explanation, situation)
    kept: dict[object, Finding] = {}
    for one in (explanation.lead, *explanation.support[:3], *moments, *counted, *own):
        same = (one.entity, one.failure.type or one.quote) if isinstance(one, found.NewError) else one
        kept.setdefault(same, one)
    return list(kept.values())


def _suspect(
    explanation: Explanation, analysis: Analysis, changes: Sequence[ChangeRisk], is_early: bool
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
        title=_title(explanation, analysis),
        score=round(explanation.score, 3),
        confidence=confidence,
        margin=round(margin_of(explanation, analysis.explanations), 3) if is_top else None,
        reasons=tuple(_reasons(explanation, analysis)),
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
    """With nothing more to say about the fault, its trigger names it."""
    trigger, playbook = explanation.trigger, explanation.playbook
    if trigger and playbook.vague and playbook.knock_on:
        return trigger.release.kind if trigger.release.kind in ("flag", "config") else "deploy"
    return playbook.kind


def _title(explanation: Explanation, analysis: Analysis) -> str:
    """Whole enough to act on when it is all that the reader sees."""
    now = analysis.snapshot.now
    fault = _fault(explanation, facts_for(explanation, analysis, explanation.subject), analysis)
    if (held := explanation.concentration) and held.value not in fault:
        fault += f", {'mostly from' if held.of == 'load' else 'only on'} {held_by(held)}"
    elsewhere = f"in {explanation.subject}, {fault}" if explanation.subject != explanation.origin else fault
    confirmed = next((one.finding for one in explanation.features if one.name == "confirmed before"), None)
    if isinstance(confirmed, found.Precedent):
        return f"looks like {confirmed.time.day} {confirmed.time:%B} again: {quoted(confirmed.cause, 160)}"
    if trigger := explanation.trigger:
        cause = _cause(trigger)
        return f"{fault}, after {cause}" if elsewhere == fault else f"after its {cause}: {elsewhere}"
    if stirring := explanation.neighbour:
        if isinstance(stirring, found.LogShift) and stirring.trend == "new":
            return f"it began to log {excerpt(stirring.quote)}; then {elsewhere}"
        return f"{detail(stirring, now)}; then {elsewhere}"
    if explanation.has("restarted as it began"):
        return f"it restarted just as this began, perhaps in a deploy: {elsewhere}"
    clues = (
        one
        for one in clues_to(explanation, analysis.situation)
        if not isinstance(one, found.NewError | found.LogShift) or excerpt(one.quote) not in fault
    )
    return ", ".join([fault, *(_meanwhile(one, explanation.origin, now) for one in clues)])


def _meanwhile(moment: Finding, origin: str, now: datetime) -> str:
    if not isinstance(moment, found.NewError | found.LogShift):
        link = (
            "with"
            if isinstance(moment, found.Down)
            else "and"
            if isinstance(moment, found.StandingWarning)
            else "after"
        )
        return f"{link} {detail(moment, now)}"
    who = "it" if moment.entity == origin else moment.entity
    is_over = moment.end or found.is_rare_line(moment)
    return f"{f'after {who} logged' if is_over else f'while {who} logs'} {excerpt(moment.quote)}"


def _fault(explanation: Explanation, facts: Facts, analysis: Analysis) -> str:
    lead, playbook, now = explanation.lead, explanation.playbook, analysis.snapshot.now
    filled = fill(playbook.title, facts)
    if isinstance(lead, found.BrokenObject) and (lead.decisive or not filled):
        return filled.value if filled and not playbook.bundled else headline(lead, now)
    if filled and (not playbook.bundled or isinstance(lead, found.Down)):
        return filled.value
    if isinstance(lead, found.NewError):
        # An error in the log does not show that requests fail.
        if not filled or (playbook.vague and analysis.situation.is_steady(lead.entity, "errors")):
            return headline(lead, now)
        is_quoted = facts["quote"].value in filled.value
        if is_quoted and lead.peer and analysis.situation.topology.kind(lead.peer) in STORES:
            return f"{filled.value}, in a call to {lead.peer}"
        return filled.value if is_quoted else f"{filled.value}: {excerpt(lead.quote)}"
    is_load = isinstance(lead, found.MetricShift) and lead.family == "traffic"
    is_symptom = (playbook.vague or playbook.knock_on or is_load) and not isinstance(lead, found.LogShift)
    words = _loudest_line(explanation, analysis.situation) if is_symptom else None
    fault = f"{filled.value}: {headline(lead, now)}" if filled else headline(lead, now)
    return f"{fault}, with log lines like {excerpt(words)}" if words else fault


def _loudest_line(explanation: Explanation, situation: Situation) -> str | None:
    seat = explanation.seat
    lines: list[Lines] = [*situation.at(seat, found.NewError), *situation.at(seat, found.LogShift)]
    return next((one.quote for one in lines if situation.is_news(one)), None)


def _cause(trigger: Trigger) -> str:
    name, edit = trigger.release.name, trigger.edit
    is_telling = (
        trigger.ties and trigger.ties[0].edit and not trigger.ties[0].name.startswith("changed the failing")
    )
    is_in_title = trigger.ties and trigger.ties[0].name == "added a name"
    edits = trigger.release.content.edits
    if not edit and trigger.release.kind == "rollout" and edits and not edits[0].path:
        # Its settings are what tells it from the rollout before.
        return f"{name}, which {edit_words(edits[0], 60)}{', and more' * (len(edits) > 1)}"
    if edit and is_telling and not is_in_title and (edit.path or trigger.release.is_deploy):
        return f"{name}, which {edit_words(edit, 60)}"
    return name


def _is_worth_saying(finding: Finding, explanation: Explanation, analysis: Analysis) -> bool:
    if isinstance(finding, found.LogShift) and finding.trend == "rare":
        is_told = isinstance(explanation.lead, found.BrokenObject) and explanation.lead.decisive
        return not (explanation.trigger or is_told) and analysis.situation.in_step(finding) > 2 * TELLING
    if isinstance(finding, found.MetricShift | found.LogShift | found.CallCount):
        return analysis.situation.force(finding) >= TELLING / 2
    if isinstance(finding, found.Recurring | found.Concentration | found.BuildUp):
        return True
    return is_harm(finding) and analysis.situation.force(finding) >= TELLING / 2


def _reasons(explanation: Explanation, analysis: Analysis) -> Iterator[Claim]:
    """The lead, the change, then the rest, with each service's metrics on one line."""
    now = analysis.snapshot.now
    lead, *rest = evidence_for(explanation, analysis)

    def placed(finding: Finding, claim: Claim) -> Claim:
        is_own = finding.entity == explanation.origin or isinstance(finding, found.Remark | found.Precedent)
        return claim if is_own else claim.model_copy(update={"text": f"{finding.entity}: {claim.text}"})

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
        own = [one for one in steps if one.entity == entity and not one.is_alert][:_MOST_METRICS]
        if own:
            text = "; ".join(detail(one, now) for one in own)
            yield placed(own[0], Claim(text=sentence(text), cites=cites_of(own)))


def _blame(trigger: Trigger, analysis: Analysis) -> Claim:
    release = trigger.release
    author = f" by {author}" if (author := release.get("author")) else ""
    why = tie_words(trigger.ties[0]) if trigger.ties else "the trouble began just after it"
    text = (
        f"{sentence(release.name)}{author} at {clock(release.time, analysis.snapshot.now)}. {sentence(why)}"
    )
    return Claim(text=text, cites=cites_of([release, release.diff]))


def _disproof(top: Explanation, analysis: Analysis) -> Claim | None:
    """The usual other causes that were looked for and found steady: a callee, and load."""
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
