"""An explanation in one sentence: the fault, where it is concentrated, and what set it off or preceded it."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from sre_bot.domain.topology import STORES
from sre_bot.text.figures import listed, quoted, sentence
from sre_bot.triage import findings as found
from sre_bot.triage.advise.playbooks import Fact, Playbook, fill
from sre_bot.triage.advise.targets import facts_for
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.explain.clues import Lines, clues_to
from sre_bot.triage.explain.explanation import BY_PLACE, Explanation, Trigger
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import Finding
from sre_bot.triage.write.features import adds_to_the_name, edit_words, tie_words
from sre_bot.triage.write.findings import detail, excerpt, headline, held_by


@dataclass(frozen=True)
class _Fault:
    whole: str
    brief: str
    """A shorter form, without the lead finding's quotation and figures."""
    quotes: Finding | None = None
    """The log lines that `whole` quotes, besides the lead finding."""


def title_of(explanation: Explanation, analysis: Analysis) -> str:
    """A title that is complete enough to act on when it is all that the reader sees."""
    fault, trigger = _fault(explanation, analysis), explanation.trigger
    return _with_context(
        explanation, fault.whole, fault.quotes, _cause(trigger) if trigger else None, analysis
    )


def mechanism_of(explanation: Explanation, analysis: Analysis) -> str:
    """A shorter title, for a reader who has just seen the evidence."""
    fault, trigger = _fault(explanation, analysis), explanation.trigger
    shown = fault.quotes if fault.brief == fault.whole else None
    is_its_own = explanation.subject == explanation.origin
    if is_its_own and trigger and trigger.ties and adds_to_the_name(trigger.ties[0].edit, trigger.release):
        told = _with_context(explanation, fault.brief, shown, trigger.release.name, analysis)
        return f"{told}. {sentence(tie_words(trigger.ties[0], trigger.release))}"
    return _with_context(explanation, fault.brief, shown, _cause(trigger) if trigger else None, analysis)


def _with_context(
    explanation: Explanation, fault: str, shown: Finding | None, cause: str | None, analysis: Analysis
) -> str:
    now = analysis.snapshot.now
    held, lead = explanation.concentration, explanation.lead
    if (
        held
        and not isinstance(lead, found.FailingRoute)
        and held.value not in f"{explanation.facts.get('value', '')} {found.words_of(lead)}"
    ):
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
    told = (
        _clue_phrase(one, explanation.origin, analysis)
        for one in clues_to(explanation, analysis.situation)
        if one is not shown
    )
    alike = groupby(told, key=itemgetter(0))
    return ", ".join([fault, *(f"{link} {listed(what for _, what in parts)}" for link, parts in alike)])


def _clue_phrase(moment: Finding, origin: str, analysis: Analysis) -> tuple[str, str]:
    """A clue as a connecting phrase and a description, such as ("while it logs", "`disk full`")."""
    who, began = "it" if moment.entity == origin else moment.entity, analysis.situation.onset
    if isinstance(moment, found.StandingWarning):
        return f"and {who} keeps warning", excerpt(moment.quote)
    if not isinstance(moment, found.NewError | found.LogShift):
        return "with" if isinstance(moment, found.Down) else "after", detail(moment, analysis.snapshot.now)
    if not (moment.end or found.is_rare_line(moment)):
        return f"while {who} logs", excerpt(moment.quote)
    is_later = began and moment.onset and moment.onset - began > analysis.situation.precision
    return f"and {who} has since logged" if is_later else f"after {who} logged", excerpt(moment.quote)


def _fault(explanation: Explanation, analysis: Analysis) -> _Fault:
    lead, playbook, situation = explanation.lead, explanation.playbook, analysis.situation
    filled = fill(playbook.title, facts_for(explanation, analysis, explanation.subject))
    seen = headline(lead, situation.now)
    if isinstance(lead, found.NewError):
        return _error(lead, filled, playbook, situation)
    if filled and not playbook.bundled:
        return _Fault(filled.value, filled.value)
    if isinstance(lead, found.BrokenObject) and (lead.decisive or not filled):
        return _Fault(seen, seen)
    if filled and isinstance(lead, found.Down):
        return _Fault(filled.value, filled.value)
    if isinstance(lead, found.FailingRoute):
        seen = seen if lead.entity == explanation.subject else f"at {lead.entity}, {seen}"
        return _Fault(seen, seen)
    is_load = isinstance(lead, found.MetricShift) and lead.family == "traffic"
    is_symptom = (playbook.vague or playbook.knock_on or is_load) and not isinstance(lead, found.LogShift)
    lines = _loudest_line(explanation, situation) if is_symptom else None
    place = lead.entity if isinstance(lead, found.MetricShift) and not lead.peer else explanation.subject
    seen += "" if place == explanation.subject else f" in {place}"
    whole = f"{filled.value}: {seen}" if filled else seen
    if lines:
        whose = "" if lines.entity == place else f" in {lines.entity}"
        whole += f", with log lines{whose} like {excerpt(lines.quote)}"
    return _Fault(whole, filled.value if filled else whole, lines)


def _error(lead: found.NewError, filled: Fact | None, playbook: Playbook, situation: Situation) -> _Fault:
    brief = filled.value if filled and "quote" not in filled.holds else "the error above"
    if filled and not playbook.bundled:
        return _Fault(filled.value, brief)
    # An error in the log does not show that requests fail.
    if not filled or (playbook.vague and situation.is_steady(lead.entity, "errors")):
        return _Fault(headline(lead, situation.now), "the error above")
    if "quote" not in filled.holds:
        return _Fault(f"{filled.value}: {excerpt(lead.quote)}", brief)
    is_of_a_store = lead.peer and situation.topology.kind(lead.peer) in STORES
    return _Fault(filled.value + (f", in a call to {lead.peer}" if is_of_a_store else ""), brief)


def _loudest_line(explanation: Explanation, situation: Situation) -> Lines | None:
    seat = explanation.seat
    lines: list[Lines] = [*situation.at(seat, found.NewError), *situation.at(seat, found.LogShift)]
    return next((one for one in lines if situation.is_news(one)), None)


def _cause(trigger: Trigger) -> str:
    name, edit = trigger.release.name, trigger.edit
    is_telling = trigger.ties and trigger.ties[0].edit and trigger.ties[0].name not in BY_PLACE
    is_in_title = trigger.ties and trigger.ties[0].name == "added a name"
    edits = trigger.release.content.edits
    if not edit and trigger.release.kind == "rollout" and edits and not edits[0].path:
        # Name the changed setting, since that is what distinguishes this rollout from the previous one.
        return f"{name}, which {edit_words(edits[0], 60)}{', and more' * (len(edits) > 1)}"
    if edit and is_telling and not is_in_title and (edit.path or trigger.release.is_deploy):
        return f"{name}, which {edit_words(edit, 60)}"
    return name
