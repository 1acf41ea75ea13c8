"""The brief as a model reads it: numbered findings, the leading explanations, and what is still open."""

from collections.abc import Iterator, Mapping

from sre_bot.domain.assessment import Claim
from sre_bot.domain.brief import Brief, Observation, Suspect
from sre_bot.reports.brief import NOTE_LABELS, describe_impact, describe_onset, describe_place
from sre_bot.summaries.cells import clip, one_line, size, take
from sre_bot.triage.write.verdict import describe_changes, nothing_found

BRIEF_BYTES = 9000
"""Under 3,000 tokens, even where the text is mostly ids and figures."""
_LONGEST_LINE = 520
_MOST_EXPLANATIONS = 3
_MOST_CHANGES = 5
_MOST_GAPS = 6


def findings_of(brief: Brief) -> list[Observation]:
    """Triage's findings, then the brief's other facts as further findings, so the model can cite them."""
    found = list(brief.findings)
    said = {one.text for one in found}
    for service, claim in _other_facts(brief):
        if claim and claim.text not in said:
            said.add(claim.text)
            number = len(found) + 1
            found.append(Observation(id=f"F{number}", service=service, text=claim.text, cites=claim.cites))
    return found


def brief_for_model(brief: Brief, room: int = BRIEF_BYTES) -> str:
    """The brief in about `room` bytes. If it does not fit, the last findings are left out."""
    findings = findings_of(brief)
    ids = {one.text: one.id for one in findings}
    head = f"{clip(brief.title, 200)} ({describe_place(brief)}). Data up to {brief.time:%Y-%m-%d %H:%M} UTC."
    still_open = take(map(_line, _open_questions(brief)), room // 5)
    explanations = take(map(_line, _explanations(brief, ids)), room // 3)
    lines = (_line(f"{one.id} {one.service}{': ' * bool(one.service)}{one.text}") for one in findings)
    listed = take(lines, room - size([head, *explanations, *still_open]) - 50)
    more = [f"({len(findings) - len(listed)} more findings left out)"] * (len(listed) < len(findings))
    return "\n".join([head, *listed, *more, *explanations, *still_open])


def _line(text: str) -> str:
    return clip(one_line(text), _LONGEST_LINE)


def _leading(brief: Brief) -> list[Suspect]:
    return [one for one in brief.suspects if one.stands_out][:_MOST_EXPLANATIONS]


def _other_facts(brief: Brief) -> Iterator[tuple[str, Claim | None]]:
    service = brief.service or ""
    yield service, describe_onset(brief)
    if brief.failing_share:
        counted = [brief.symptom, brief.impact.users if brief.impact and brief.users else None]
        cites = tuple(number for claim in counted if claim for number in claim.cites)
        yield service, Claim(text=describe_impact(brief), cites=cites)
    for part, claim in brief.impact or ():
        yield "", Claim(text=f"Affected {part}: {claim.text}", cites=claim.cites)
    for suspect in _leading(brief):
        # A brief stored by an older release has reasons but no findings.
        reasons = suspect.reasons if suspect is brief.top or not brief.findings else ()
        yield from ((suspect.service, claim) for claim in (*reasons, suspect.challenge))
        if code := suspect.code:
            text = f"The failing line, `{code.path}:{code.line}`, is `{code.text.strip()}`"
            yield suspect.service, Claim(text=text, cites=code.cites)
    yield from (("", claim) for claim in describe_changes(brief, brief.changes[:_MOST_CHANGES]))
    yield from (
        ("", Claim(text=f"{NOTE_LABELS[one.kind]}: {one.text}", cites=one.cites)) for one in brief.notes
    )


def _explanations(brief: Brief, ids: Mapping[str, str]) -> Iterator[str]:
    if not brief.top:
        yield f"{nothing_found(brief)}."
    for rank, suspect in enumerate(_leading(brief), 1):
        yield f"Explanation {rank} ({suspect.confidence}): {suspect.service}: {suspect.title}"
        support = ", ".join(ids[one.text] for one in suspect.reasons if one.text in ids)
        challenge = ids[suspect.challenge.text] if suspect.challenge else "nothing yet"
        yield f"- For: {support or 'see its findings'}. {'Tested' if rank == 1 else 'Against'}: {challenge}"
        for step in suspect.steps[:2] if rank == 1 else ():
            harm = f" Destructive: {step.danger}." if step.danger else ""
            yield f"- Playbook: {step.text}{harm}" + (f" `{step.command}`" if step.command else "")
    if brief.edges:
        yield "Calls: " + ", ".join(f"{caller}>{callee}" for caller, callee in brief.edges)


def _open_questions(brief: Brief) -> Iterator[str]:
    yield from (f"Not checked: {clip(gap, 160)}" for gap in brief.not_checked[:_MOST_GAPS])
    if brief.state in ("over", "healthy"):
        yield "The trouble is over." if brief.state == "over" else f"{brief.service} looks healthy."
    if (top := brief.top) and top.confidence != "high":
        rivals = [one.service for one in _leading(brief)[1:] if not one.victim_of]
        yield from (f"Open: whether it began in {service} instead" for service in rivals)
        yield from (f"Open: {check.text}" for check in top.checks[:3])
