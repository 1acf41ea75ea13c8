"""Fits the assessment that code wrote onto two phone screens. The terminal and `show` keep all of it."""

import re
from collections.abc import Iterator, Sequence

from sre_bot.domain.assessment import Assessment, Claim, EvidenceItem
from sre_bot.domain.brief import Brief, Change, Suspect
from sre_bot.text.figures import clock, sentence
from sre_bot.text.safe import shorten

_MOST_FINDINGS = 4
_MOST_CHANGES = 3
_LONG_QUOTATION = re.compile(r"`([^`]{20,})`")
_DETAIL = re.compile(
    r"(^|: |, with errors like )(?:`([^`]+)`…?(?!…| (?!at `))|(?<=: )([^`:,]+)(?=,|$))|`[^`]*`"
)
"""A quotation or a phrase that stands alone. Any other quotation is matched whole, to be passed over."""


def condensed(assessment: Assessment, brief: Brief) -> Assessment:
    """Evidence has what was seen, the cause how it came about, and What changed the when and the who."""
    top, summary, steps = brief.top, assessment.summary, assessment.mitigation
    blamed = _reason_for_change(top) if top else ""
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
        first = cause.hypotheses[0].model_copy(update={"text": _mechanism(top, blamed, evidence)})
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


def _reason_for_change(top: Suspect) -> str:
    """Such as "Deploy `v2` by dev-bo at 14:05. It wrote the failing line"."""
    about = (each.text for each in top.reasons if top.change and sentence(top.change.name) in each.text)
    return next(about, "")


def _mechanism(top: Suspect, blamed: str, evidence: Sequence[Claim]) -> str:
    """The suspect's title without what the evidence or the code shows, and with the change's tie."""

    def unquoted(match: re.Match[str]) -> str:
        detail = match[2] or match[3]
        is_shown = detail and any(detail.lower() in each.text.lower() for each in evidence)
        return match[0] if not is_shown else "" if match[1] else "the error above"

    title = _DETAIL.sub(unquoted, top.title)
    if top.code:
        title = title.replace(f" at `{top.code.path}:{top.code.line}`", "")
    # A flag's name already says what it did.
    if top.change and top.change.kind != "flag" and (tie := blamed.partition(". ")[2]):
        title = re.sub(rf"(?<={re.escape(top.change.name)}), which .*", "", title) + f". {tie}"
    return f"{top.service}: {title}"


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
