"""Marks an answer's unsupported claims, and replaces its references with their values."""

import re
from collections.abc import Iterable
from itertools import chain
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
_LOW, _MEDIUM, _HIGH = range(3)
_EMPTY_RESULT_WARNING = "The search found nothing. The model's reading, not verified: "


def check(body: Assessment | Claim, known: Knowledge) -> Assessment | Claim:
    body = map_claims(body, lambda one: one if isinstance(one, CodeQuote) else check_claim(one, known))
    if isinstance(body, Claim) or (cause := body.likely_cause) is None:
        return body
    code = cause.code and _source_line(cause.code, known)
    cause = cause.model_copy(update={"hypotheses": _with_capped_confidence(cause, body, known), "code": code})
    return body.model_copy(update={"likely_cause": cause})


def check_claim(claim: C, known: Knowledge) -> C:
    raw, is_entry = in_braces(claim.text), isinstance(claim, EvidenceItem)
    words, written = own_words(raw), [Reference.of(one).number for one in REFERENCE.finditer(raw)]
    cited = dict.fromkeys([*cited_in(raw), *(Reference(f"Q{number}") for number in claim.cites)])
    sound = [one for one in cited if not known.fault_in(one)]
    traced = _targets(words, known) if isinstance(claim, Action) else trace(words, sound, known)
    missing = [str(value) for value, cells in traced.items() if cells is None]
    cells = [(value, cell) for value, found in traced.items() for cell in found or ()]
    # Cells with no column come from findings, whose results the brief has already judged for completeness.
    mended = cites_of(cell.row for _, cell in cells if cell.column)
    results = known.results([*(one.number for one in sound), *mended])
    cites = cites_of([*results, *(cell.row for _, cell in cells), *chain(*map(known.picked, sound))])

    # Code cannot tell "X happened" from "no X happened", so an empty result may be cited only as `{Q5}`.
    empty = cites_of(one for one in results if one.is_empty and one.evidence.number not in written)
    searched = [one for one, cell in cells if isinstance(one, str) and set(cell.row.cites) & set(empty)]
    absent = [name for name in searched if not known.has(name)]
    cites_only_empty = bool(empty) and cites == empty and not isinstance(claim, Action)
    if cites_only_empty and not missing and (absent or is_entry) and not isinstance(claim, Hypothesis):
        return _as_absence(claim, empty, known)
    missing += absent

    # A bad citation is forgiven if every value in the claim was found elsewhere.
    is_forgiven = cells and cites and not (missing or written)
    problems = [] if is_forgiven else [fault for one in cited if (fault := known.fault_in(one))]
    problems += [f"{_listed(missing)} not found in the evidence cited"] if missing else []
    is_of_alert = any(Statement(words).fit(row) > 1 for row in known.context)
    if is_entry and not (cites or problems or traced or is_of_alert):
        problems.append("it cites no evidence")

    invented = ADDRESS.findall(" ".join(missing))
    raw = ADDRESS.sub(lambda match: defused(match[0]) if match[0] in invented else match[0], raw)
    writer = Writer(raw, known, [cell for one, cell in cells if isinstance(one, Figure)], is_entry)
    if cites_only_empty:
        # The warning comes first, where shortening the sentence cannot cut it off.
        text = _EMPTY_RESULT_WARNING + writer.text()
    else:
        text = writer.text("a cited search found nothing" if empty else "")
    partial = any(not one.report.complete for one in results)
    changes = {"text": text, "cites": cites, "unverified": tuple(problems), "partial": partial}
    changes |= {"reads_into_empty": bool(empty)}
    changes |= {"table": writer.table} if writer.table else {}
    changes |= _step_marks(claim, problems, known) if isinstance(claim, Action) else {}
    return claim.model_copy(update=changes)


def _as_absence(claim: C, empty: Iterable[int], known: Knowledge) -> C:
    """Replaces the model's words about empty results with a statement of what was searched for."""
    searches = claim.model_copy(update={"text": " ".join(f"Q{number}" for number in empty)})
    return check_claim(searches, known).model_copy(update={"reads_into_empty": True})


def _targets(words: str, known: Knowledge) -> Traced:
    """Traces only the ids, URLs and resources that a step acts on.

    New values that it proposes need no evidence.
    """
    ids = [name for name in read_mentions(words, is_data=True)[0] if re.search(r"\d", name)]
    operands = [name for one in filter(is_command, read_mentions(words)[0]) for name in resources(one)]
    names = (*ids, *ADDRESS.findall(words), *operands)
    return {name: [] if known.has(name, exactly=name in operands) else None for name in names}


def _step_marks(step: Action, problems: list[str], known: Knowledge) -> dict[str, Any]:
    harm = danger(step, known.evidence.values())
    changes: dict[str, Any] = {"danger": harm, "unchecked": not (step.kind or step.command or harm)}
    if unknown := [name for name in resources(step.command or "") if not known.has(name, exactly=True)]:
        withheld = f"its command is withheld, because no evidence names {_listed(unknown)}"
        changes |= {"command": None, "unverified": (withheld, *problems)}
    return changes


def _source_line(quote: CodeQuote, known: Knowledge) -> CodeQuote | None:
    """The quoted line as a query returned it, or None if no query did."""
    listings = (one for one in known.results(reversed(list(known.evidence))) if "line" in one.columns)
    for row in (row for one in listings for row in one.holding(f"{quote.path}:{quote.line}")):
        text = row.cells.get("text") or row.cells.get("code")
        if isinstance(text, str) and row.cells["line"] == quote.line:
            return CodeQuote(text=text, path=defused(quote.path), line=quote.line, cites=row.cites)
    return None


def _with_capped_confidence(cause: Cause, body: Assessment, known: Knowledge) -> tuple[Hypothesis, ...]:
    ceiling = _HIGH if _is_tested(cause, body, known) else _MEDIUM
    has_doubts = any(claim.unverified for claim in claims_of(body) if not isinstance(claim, Action))
    hypotheses: list[Hypothesis] = []
    for hypothesis in cause.hypotheses:
        is_first = not hypotheses
        has_rows = any(not one.is_empty for one in known.results(hypothesis.cites))
        level = min(_LEVELS.index(hypothesis.confidence), ceiling if has_rows else _LOW)
        if hypothesis.unverified or hypothesis.reads_into_empty or (is_first and has_doubts):
            level = max(level - 1, _LOW)
        changes: dict[str, Any] = {"confidence": _LEVELS[level]}
        if is_first and hypothesis.reads_into_empty and not (has_rows or cause.inconclusive):
            changes["text"] = hypothesis.text.removeprefix(_EMPTY_RESULT_WARNING)
            changes["unverified"] = (*hypothesis.unverified, "the search that it cites found nothing")
        hypotheses.append(hypothesis.model_copy(update=changes))
        # Only the first hypothesis can be high, and none can be above the one before it.
        ceiling = min(level, _MEDIUM)
    return tuple(hypotheses)


def _is_tested(cause: Cause, body: Assessment, known: Knowledge) -> bool:
    """Whether the disproof cites a complete read of a source, and no key claim interprets an empty result."""
    if cause.inconclusive or cause.disproof is None:
        return False
    if any(one.reads_into_empty for one in (body.summary, *(body.evidence or ()), cause.disproof)):
        return False
    return any(one.report.complete and one.report.origins for one in known.results(cause.disproof.cites))


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(quoted(defused(text), 60) for text in dict.fromkeys(texts))
