"""Marks what an answer's evidence does not bear out, and has its references written out."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from sre_bot.domain.assessment import Action, Assessment, Cause, Claim, CodeQuote, EvidenceItem, Hypothesis
from sre_bot.text.figures import cites_of, quoted
from sre_bot.text.safe import ADDRESS
from sre_bot.verification.commands import danger, is_command, resources
from sre_bot.verification.knowledge import Knowledge
from sre_bot.verification.matching import Statement, Traced, trace
from sre_bot.verification.mentions import Figure, read_mentions
from sre_bot.verification.references import REFERENCE, Reference, cited_in, in_braces, own_words
from sre_bot.verification.walk import claims_of, map_claims
from sre_bot.verification.writing import Writer, defused

C = TypeVar("C", bound=Claim)

_LEVELS = ("low", "medium", "high")


def check(body: Assessment | Claim, known: Knowledge) -> Assessment | Claim:
    body = map_claims(body, lambda one: one if isinstance(one, CodeQuote) else check_claim(one, known))
    if isinstance(body, Claim) or (cause := body.likely_cause) is None:
        return body
    doubts = any(claim.unverified for claim in claims_of(body) if not isinstance(claim, Action))
    code = cause.code and _source_line(cause.code, known)
    cause = cause.model_copy(update={"hypotheses": _weighed(cause, doubts, known), "code": code})
    return body.model_copy(update={"likely_cause": cause})


def check_claim(claim: C, known: Knowledge) -> C:
    raw, is_entry = in_braces(claim.text), isinstance(claim, EvidenceItem)
    words, refers = own_words(raw), bool(REFERENCE.search(raw))
    cited = dict.fromkeys([*cited_in(raw), *(Reference(f"Q{number}") for number in claim.cites)])
    sound = [one for one in cited if not known.fault_in(one)]
    traced = _targets(words, known) if isinstance(claim, Action) else trace(words, sound, known)
    missing = [str(value) for value, cells in traced.items() if cells is None]
    cells = [cell for found in traced.values() for cell in found or ()]
    # The brief has already said how far its findings can be trusted, so their results are not among these.
    results = known.results(
        [*(one.number for one in sound), *cites_of(one.row for one in cells if one.column)]
    )
    rows = [*(one.row for one in cells), *(row for one in sound for row in known.picked(one))]
    cites = cites_of([*rows, *results])

    # Code cannot tell whether words assert or deny, so an empty result bears out a name only as `{Q5}`.
    empty = () if refers else cites_of(one for one in results if one.is_empty)
    names = {name: found[0].row for name, found in traced.items() if found and isinstance(name, str)}
    absent = [name for name, row in names.items() if set(row.cites) & set(empty) and not known.has(name)]
    if empty and cites == empty and not missing and (absent or is_entry):
        return check_claim(claim.model_copy(update={"text": " ".join(f"Q{n}" for n in empty)}), known)
    missing += absent

    # Where all that it states was found, a citation that leads nowhere is mended too.
    is_mended = cells and cites and not (missing or refers)
    problems = [] if is_mended else [fault for one in cited if (fault := known.fault_in(one))]
    problems += [f"{_listed(missing)} not found in the evidence cited"] if missing else []
    if is_entry and not (
        cites or problems or traced or any(Statement(words).fit(r) > 1 for r in known.context)
    ):
        problems.append("it cites no evidence")

    invented = ADDRESS.findall(" ".join(missing))
    raw = ADDRESS.sub(lambda match: defused(match[0]) if match[0] in invented else match[0], raw)
    figures = [cell for value, found in traced.items() if isinstance(value, Figure) for cell in found or ()]
    writer = Writer(raw, known, figures, has_room_for_table=is_entry)
    text = writer.text(f"{'a cited' if results[1:] else 'the'} search found nothing" if empty else "")
    partial = any(not one.report.complete for one in results)
    marks = {"text": text, "cites": cites, "unverified": tuple(problems), "partial": partial}
    checked = claim.model_copy(update=marks | ({"table": writer.table} if writer.table else {}))
    return (
        checked.model_copy(update=_of_step(claim, problems, known)) if isinstance(claim, Action) else checked
    )


def _targets(words: str, known: Knowledge) -> Traced:
    """Advice may propose new values and new code, but what it acts on has to exist."""
    ids = [name for name in read_mentions(words, is_data=True)[0] if re.search(r"\d", name)]
    operands = [name for one in filter(is_command, read_mentions(words)[0]) for name in resources(one)]
    names = (*ids, *ADDRESS.findall(words), *operands)
    return {name: [] if known.has(name, exactly=name in operands) else None for name in names}


def _of_step(step: Action, problems: list[str], known: Knowledge) -> dict[str, Any]:
    changes: dict[str, Any] = {"danger": danger(step, known.evidence.values())}
    if unknown := [name for name in resources(step.command or "") if not known.has(name, exactly=True)]:
        withheld = f"its command is withheld, because no evidence names {_listed(unknown)}"
        changes |= {"command": None, "unverified": (withheld, *problems)}
    return changes


def _source_line(quote: CodeQuote, known: Knowledge) -> CodeQuote | None:
    """The line as it was read, or None if it never was."""
    listings = (one for one in known.results(reversed(list(known.evidence))) if "line" in one.columns)
    for row in (row for one in listings for row in one.holding(f"{quote.path}:{quote.line}")):
        text = row.cells.get("text") or row.cells.get("code")
        if isinstance(text, str) and row.cells["line"] == quote.line:
            return CodeQuote(text=text, path=defused(quote.path), line=quote.line, cites=row.cites)
    return None


def _weighed(cause: Cause, doubts: bool, known: Knowledge) -> tuple[Hypothesis, ...]:
    """High confidence needs a disproof that rests on a source read to the end."""
    reports = [one.report for one in known.results(cause.disproof.cites if cause.disproof else ())]
    ceiling = 2 if any(one.complete and one.origins for one in reports) and not cause.inconclusive else 1
    hypotheses: list[Hypothesis] = []
    for hypothesis in cause.hypotheses:
        has_rows = any(not one.is_empty for one in known.results(hypothesis.cites))
        level = min(_LEVELS.index(hypothesis.confidence), ceiling if has_rows else 0)
        level = max(level - bool(hypothesis.unverified or (doubts and not hypotheses)), 0)
        hypotheses.append(hypothesis.model_copy(update={"confidence": _LEVELS[level]}))
        # Only the first was tested, and none outranks the one before it.
        ceiling = min(level, 1)
    return tuple(hypotheses)


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(quoted(defused(text), 60) for text in dict.fromkeys(texts))
