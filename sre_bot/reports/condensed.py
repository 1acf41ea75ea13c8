"""Shortens an assessment made without a model to two phone screens. The terminal and `show` keep it all."""

from collections.abc import Iterator, Sequence

from sre_bot.domain.assessment import Assessment, Claim, EvidenceItem
from sre_bot.domain.brief import Brief, Change, Reason
from sre_bot.text.figures import clock, sentence
from sre_bot.text.safe import shorten
from sre_bot.triage.write.verdict import hypotheses, placed, reasons_in, summary

_MOST_FINDINGS = 4
_MOST_CHANGES = 3
_LONG_QUOTE = 20


def condensed(assessment: Assessment, brief: Brief) -> Assessment:
    """Says each thing once: observations under Evidence, the mechanism under the cause, changes apart."""
    top, steps = brief.top, assessment.mitigation
    seen = [each for each in reasons_in(brief) if not (top and each == top.blame)]
    parts: dict[str, object] = {"evidence": _best_reasons(seen)}
    if brief.changes:
        parts["what_changed"] = tuple(_changes(brief))
    if top and (cause := assessment.likely_cause):
        likely = f"a change to {top.change.service}" if top.change else f"trouble that began in {top.service}"
        parts["summary"] = summary(brief, likely)
        # Leave rival changes out of the hypotheses. They are listed under What changed.
        ranked = hypotheses(brief, top, top.mechanism or top.title, ())
        parts["likely_cause"] = cause.model_copy(update={"hypotheses": ranked})
    if steps:
        fewer = {
            "durable": steps.durable[:1],
            "next_checks": steps.next_checks[: 1 if steps.immediate else 2],
        }
        parts["mitigation"] = steps.model_copy(update=fewer)
    return assessment.model_copy(update=parts)


def _best_reasons(reasons: Sequence[Reason]) -> tuple[EvidenceItem, ...]:
    """The most useful reasons, preferring those with a distinct quotation, which is often decisive."""
    quoting: list[Reason] = []
    plain: list[Reason] = []
    for reason in reasons:
        if len(reason.quote) < _LONG_QUOTE:
            plain.append(reason)
        elif not any(old.quote in reason.quote or reason.quote in old.quote for old in quoting):
            quoting.append(reason)
    kept = sorted([*quoting, *plain][:_MOST_FINDINGS], key=reasons.index)
    if len({each.about for each in kept}) == 1:
        # All are about one service, so only the first names it.
        kept[1:] = (each.model_copy(update={"about": None}) for each in kept[1:])
    return tuple(map(placed, kept))


def _changes(brief: Brief) -> Iterator[Claim]:
    """One line per change. The blamed one has no reasons here, since the cause gives them."""
    blamed = brief.top.change if brief.top else None
    for change in brief.changes[:_MOST_CHANGES]:
        is_blamed = blamed is not None and change.key == blamed.key
        author = f" by {change.author}" if is_blamed and change.author else ""
        title = f", “{shorten(change.subtitle, 50)}”" if change.subtitle else ""
        what = f"{clock(change.time, brief.time)} {change.service} {change.name}{author}{title}"
        yield Claim(text=what if is_blamed else what + _risk(change), cites=change.cites)
    if more := len(brief.changes[_MOST_CHANGES:]):
        yield Claim(text=f"{more} more, of no higher risk")


def _risk(change: Change) -> str:
    """The risk and why. A low risk skips the first reason (timing), which seldom clears a change."""
    why = (change.reasons[1:2] or change.reasons) if change.risk == "low" else change.reasons[:2]
    return f". {sentence(change.risk)} risk" + (f": {'; '.join(why)}" if why else "")
