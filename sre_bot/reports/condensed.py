"""Fits the assessment that code wrote onto two phone screens. The terminal and `show` keep all of it."""

import re
from collections.abc import Iterator, Sequence

from sre_bot.domain.assessment import Assessment, Claim, EvidenceItem
from sre_bot.domain.brief import Brief, Change
from sre_bot.text.figures import clock, sentence
from sre_bot.text.safe import shorten

_MOST_FINDINGS = 4
_MOST_CHANGES = 3
_LONG_QUOTATION = re.compile(r"`([^`]{20,})`")


def condensed(assessment: Assessment, brief: Brief) -> Assessment:
    """Evidence has what was seen, the cause how it came about, and What changed the when and the who."""
    top, summary, steps = brief.top, assessment.summary, assessment.mitigation
    blamed = top.blame.text if top and top.blame else ""
    seen = [each for each in assessment.evidence or () if not (blamed and each.text.endswith(blamed))]
    # "Memory is 2 GiB" adds nothing to "Memory has climbed to 2 GiB".
    measure = f"{brief.service}: {brief.symptom.text.partition(' is ')[0]} " if brief.symptom else None
    is_repeated = measure and sum(each.text.startswith(measure) for each in seen) > 1
    evidence = _fewer(seen[1:] if is_repeated and seen[0].text.startswith(f"{measure}is ") else seen)
    parts: dict[str, object] = {"evidence": evidence}
    if top:
        likely = f"a change to {top.change.service}" if top.change else f"a fault in {top.service}"
        text = summary.text.replace(f"{top.service}: {top.title}", likely)
        parts["summary"] = summary.model_copy(update={"text": text})
    if brief.changes:
        parts["what_changed"] = tuple(_changes(brief))
    if top and (cause := assessment.likely_cause):
        first = cause.hypotheses[0].model_copy(
            update={"text": f"{top.service}: {top.mechanism or top.title}"}
        )
        # A change that nothing ties to the trouble is weighed under What changed.
        tied = {each.key for each in brief.suspects}
        loose = [each.name for each in brief.changes[:_MOST_CHANGES] if each.key not in tied]
        rivals = (each for each in cause.hypotheses[1:] if not any(name in each.text for name in loose))
        parts["likely_cause"] = cause.model_copy(update={"hypotheses": (first, *rivals)})
    if steps:
        fewer = {
            "durable": steps.durable[:1],
            "next_checks": steps.next_checks[: 1 if steps.immediate else 2],
        }
        parts["mitigation"] = steps.model_copy(update=fewer)
    return assessment.model_copy(update=parts)


def _fewer(findings: Sequence[EvidenceItem]) -> tuple[EvidenceItem, ...]:
    """Those that quote something new are kept first, since a quotation often decides the matter."""
    quoted: list[str] = []
    ranks: dict[int, int] = {}
    for place, finding in enumerate(findings):
        quotations = _LONG_QUOTATION.findall(finding.text)
        new = [text for text in quotations if not any(old in text or text in old for old in quoted)]
        if finding.table is None and (new or not quotations):
            ranks[place] = 0 if new else 1
        quoted += new
    kept = [findings[place] for place in sorted(sorted(ranks, key=ranks.__getitem__)[:_MOST_FINDINGS])]
    if len({each.text.partition(": ")[0] for each in kept}) > 1:
        return tuple(kept)
    # All are about one service, so only the first names it.
    return (*kept[:1], *(each.model_copy(update={"text": each.text.split(": ", 1)[-1]}) for each in kept[1:]))


def _changes(brief: Brief) -> Iterator[Claim]:
    """Why the blamed one is blamed is in the cause."""
    blamed = brief.top.change if brief.top else None
    for change in brief.changes[:_MOST_CHANGES]:
        is_blamed = blamed is not None and change.key == blamed.key
        author = f" by {change.author}" if is_blamed and change.author else ""
        is_news = change.title and change.title[:40] not in change.name
        title = f", “{shorten(change.title, 50)}”" if is_news else ""
        what = f"{clock(change.time, brief.time)} {change.service} {change.name}{author}{title}"
        yield Claim(text=what if is_blamed else what + _risk(change), cites=change.cites)
    if more := len(brief.changes[_MOST_CHANGES:]):
        yield Claim(text=f"{more} more, of no higher risk")


def _risk(change: Change) -> str:
    """The first reason is its timing, which is given only if no other adds to its name."""
    name = change.name.partition("`")[2]
    why = [each for each in change.reasons[1:] if not (name and name in each)] or change.reasons
    return f". {sentence(change.risk)} risk" + "".join(f": {each}" for each in why[:1])
