"""The brief as Markdown."""

from collections.abc import Iterator, Sequence

from sre_bot.domain.assessment import Claim
from sre_bot.domain.brief import Brief, Note, Suspect
from sre_bot.reports.markdown import labelled, render_action, render_claim, render_code
from sre_bot.text.figures import amount, clock, counted, span
from sre_bot.text.safe import link, literal, shorten
from sre_bot.triage.write.verdict import describe_changes, first_step, nothing_found

MAX_CHARACTERS = 8000
"""About 2,000 tokens."""

_MOST_OTHERS = 2
_MOST_CHANGES = 3
_FELT_SHARE = 0.01
_BACKGROUND = {"fact": 3, "runbook": 2, "discussion": 1}
NOTE_LABELS = {
    "fact": "Team note",
    "history": "Before",
    "alert": "Also firing",
    "recovered": "Recovered",
    "oncall": "On call",
    "runbook": "Runbook",
    "discussion": "Said",
}


def render_brief(brief: Brief, numbered: bool = True, advises: bool = True) -> str:
    """The opening lines say what broke, since when, the top suspect and what to do."""
    parts = (_why, _others, _changes, _notes)
    sections = [
        _opening(brief, numbered, advises),
        *(text for part in parts for text in part(brief, numbered)),
    ]
    gaps = "; ".join(literal(shorten(gap, 160)) for gap in brief.not_checked[:6])
    return _within_limit(sections, f"**Not checked:** {gaps}" if gaps else "")


def render_background(brief: Brief) -> str:
    """The team's notes, runbooks and discussions about the incident, to go under an assessment."""
    # Skip the first runbook if a search found it: the card already links to it, and it has only a title.
    linked = next((note for note in brief.notes if note.kind == "runbook" and note.url), None)
    notes = [
        note
        for kind, most in _BACKGROUND.items()
        for note in [each for each in brief.notes if each.kind == kind][:most]
        if not (note is linked and note.cites)
    ]
    lines = [f"**{NOTE_LABELS[note.kind]}:** {_note(note, False)}" for note in notes]
    mind = (
        [f"**Mind, for {literal(top.service)}:** {literal(top.notes)}"]
        if (top := brief.top) and top.notes
        else []
    )
    return "  \n".join([*mind, *lines])


def describe_place(brief: Brief) -> str:
    assumed = f", assuming {brief.assumed_environment}" if brief.assumed_environment else ""
    service = [brief.service] if brief.service and brief.service not in brief.title else []
    return " · ".join([*service, brief.environment or f"environment unknown{assumed}"])


def describe_impact(brief: Brief, is_past: bool = False) -> str:
    """The impact as a share of requests and a number of users, since an error rate alone means little."""
    share, parts = brief.failing_share or 0, []
    is_about_errors = brief.symptom is None or brief.symptom_family == "errors"
    if brief.symptom and not (is_about_errors and share >= _FELT_SHARE):
        parts.append(brief.symptom.text.rstrip("."))
    if share and (is_about_errors or share >= _FELT_SHARE):
        parts.append(
            f"{amount(float(f'{share * 100:.2g}'), '%')} of requests {'failed' if is_past else 'fail'}"
        )
    return "; ".join([*parts, *([f"at least {counted(brief.users, 'user')} hit"] if brief.users else [])])


def _within_limit(parts: Sequence[str], closing: str) -> str:
    """Keeps the parts that fit, earliest first. `closing`, which lists the gaps, is always kept."""
    kept, room = [], MAX_CHARACTERS - len(closing)
    for part in parts:
        if len(part) + 2 <= room:
            kept.append(part)
            room -= len(part) + 2
    return "\n\n".join(filter(None, [*kept, closing]))


def _opening(brief: Brief, numbered: bool, advises: bool) -> str:
    lines = [f"**{literal(shorten(brief.title, 120))}** · {literal(describe_place(brief))}"]
    if since := describe_onset(brief):
        lines.append(render_claim(since, numbered=numbered))
    if top := brief.top:
        lines.append(
            f"**Top suspect:** {literal(_named(top), brief.links.records)} ({top.confidence} confidence)"
        )
    else:
        lines.append(f"**{nothing_found(brief)}.**")
    if advises:
        lines.append(f"**Do now:** {render_action(first_step(brief), brief.links, numbered=False)}")
    return "  \n".join(lines) + (f"\n\n**Mind:** {literal(top.notes)}" if top and top.notes else "")


def describe_onset(brief: Brief) -> Claim | None:
    time, verb = (brief.onset, "Began") if brief.onset else (brief.alert_time, "Fired")
    parts = [brief.symptom.text] if brief.symptom else []
    if time:
        parts.insert(0, f"{verb} {clock(time, brief.time)} UTC, {span(brief.time - time)} ago")
    return Claim(text=". ".join(parts), cites=brief.symptom.cites if brief.symptom else ()) if parts else None


def _why(brief: Brief, numbered: bool) -> Iterator[str]:
    if top := brief.top:
        if reasons := [reason for reason in top.reasons if not brief.repeats_symptom(reason)]:
            yield labelled("Why", [render_claim(reason, brief.links, numbered) for reason in reasons[:5]])
        if top.code:
            yield render_code(top.code, brief.links, numbered)


def _others(brief: Brief, numbered: bool) -> Iterator[str]:
    others = [
        item for item in brief.suspects if item.stands_out and item is not brief.top and not item.victim_of
    ]
    if lines := [
        render_claim(Claim(text=_named(item), cites=item.reasons[0].cites), brief.links, numbered)
        for item in others[:_MOST_OTHERS]
    ]:
        yield labelled("Other suspects", lines)


def _changes(brief: Brief, numbered: bool) -> Iterator[str]:
    blamed = brief.top.change if brief.top else None
    changes = [change for change in brief.changes if change != blamed]
    if lines := [
        render_claim(claim, brief.links, numbered)
        for claim in describe_changes(brief, changes[:_MOST_CHANGES])
    ]:
        yield labelled("Other changes" if blamed else "Changes", lines)


def _notes(brief: Brief, numbered: bool) -> Iterator[str]:
    for kind, label in NOTE_LABELS.items():
        lines = [_note(note, numbered) for note in brief.notes if note.kind == kind]
        if lines:
            yield labelled(label, lines)


def _note(note: Note, numbered: bool) -> str:
    return render_claim(note, numbered=numbered) + (f" {link('open', note.url)}" if note.url else "")


def _named(suspect: Suspect) -> str:
    return f"{suspect.service}: {suspect.title}"
