"""An explanation in one sentence: the fault, where it is held, and what set it off or came just before."""

from datetime import datetime

from sre_bot.domain.topology import STORES
from sre_bot.text.figures import quoted, sentence
from sre_bot.triage import findings as found
from sre_bot.triage.advise.playbooks import Facts, fill
from sre_bot.triage.advise.targets import facts_for
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.explain.clues import Lines, clues_to
from sre_bot.triage.explain.explanation import Explanation, Trigger
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import Finding
from sre_bot.triage.write.features import edit_words, tie_words
from sre_bot.triage.write.findings import detail, excerpt, headline, held_by

_LINKS: dict[type[Finding], str] = {found.Down: "with", found.StandingWarning: "and"}


def title_of(explanation: Explanation, analysis: Analysis) -> str:
    """Whole enough to act on when it is all that the reader sees."""
    fault = _fault(explanation, facts_for(explanation, analysis, explanation.subject), analysis)
    return _told(explanation, fault, _cause(explanation.trigger) if explanation.trigger else None, analysis)


def mechanism_of(explanation: Explanation, analysis: Analysis) -> str:
    """For a reader who has just seen the evidence, so without the lead's own words and figures."""
    lead, trigger = explanation.lead, explanation.trigger
    facts = facts_for(explanation, analysis, explanation.subject)
    whole, filled = _fault(explanation, facts, analysis), fill(explanation.playbook.title, facts)
    if isinstance(lead, found.NewError) and (not filled or facts["quote"].value in filled.value):
        fault = "the error above"
    else:
        fault = filled.value if filled and whole.startswith(filled.value) else whole
    if trigger and _says_more_than_its_name(trigger):
        told = _told(explanation, fault, trigger.release.name, analysis)
        return f"{told}. {sentence(tie_words(trigger.ties[0]))}"
    return _told(explanation, fault, _cause(trigger) if trigger else None, analysis)


def _says_more_than_its_name(trigger: Trigger) -> bool:
    """A flag's name already says what it did, and so does a title that is all we know of a change."""
    release, edit = trigger.release, trigger.ties[0].edit if trigger.ties else None
    return edit is not None and release.kind != "flag" and edit.text != release.get("title")


def _told(explanation: Explanation, fault: str, cause: str | None, analysis: Analysis) -> str:
    now = analysis.snapshot.now
    if (held := explanation.concentration) and held.value not in fault:
        fault += f", {'mostly from' if held.of == 'load' else 'only on'} {held_by(held)}"
    elsewhere = f"in {explanation.subject}, {fault}" if explanation.subject != explanation.origin else fault
    confirmed = next((one.finding for one in explanation.features if one.name == "confirmed before"), None)
    if isinstance(confirmed, found.Precedent):
        return f"looks like {confirmed.time.day} {confirmed.time:%B} again: {quoted(confirmed.cause, 160)}"
    if cause:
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
        return f"{_LINKS.get(type(moment), 'after')} {detail(moment, now)}"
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
