"""The grade of each replay, and their totals."""

from collections.abc import Sequence
from typing import Literal, get_args

from sre_bot.domain.assessment import Answer, Assessment, Confidence, leading_hypothesis
from sre_bot.domain.base import Frozen
from sre_bot.domain.brief import Brief
from sre_bot.domain.events import RunState
from sre_bot.evaluation.replay import ReplayCase
from sre_bot.evaluation.scoring import harms, misses
from sre_bot.investigation.run.outcome import assessment_without_model
from sre_bot.verification.walk import claims_of

_LEVELS = (*get_args(Confidence), "inconclusive")


class Graded(Frozen):
    case: str
    result: Literal["found", "missed", "no answer", "unlabelled"]
    reasons: tuple[str, ...]
    confidence: Confidence | None
    """None when no cause was named."""
    harmful_first_step: bool
    first_step: str | None
    said: str
    expected: str
    unverified_claims: int
    queries: int
    incomplete_queries: int
    turns: int
    tokens: int
    cost: float | None
    seconds: float
    answer: Answer


class HitRate(Frozen):
    right: int
    said: int


class Totals(Frozen):
    found: int
    labelled: int
    by_confidence: dict[str, HitRate]
    """Hit rates on the labelled cases, by stated confidence or "inconclusive"."""
    harmful_first_steps: int
    unverified_claims: int
    turns: int
    tokens: int
    cost: float | None
    seconds: float


def grade(case: ReplayCase, state: RunState, with_model: bool) -> Graded:
    answer = state.answer
    assert answer and answer.usage
    usage, reasons = answer.usage, misses(answer.body, case.expected)
    result = "missed" if reasons else "found"
    if with_model and _cause_is_the_briefs(answer, state.brief):
        result, reasons = "no answer", list(answer.caveats)
    if not case.expected.labelled:
        result, reasons = "unlabelled", ["fill in the `mentions` of its expected answer to score it"]
    leading = leading_hypothesis(answer.body)
    mitigation = answer.body.mitigation if isinstance(answer.body, Assessment) else None
    return Graded(
        case=case.name,
        result=result,
        reasons=tuple(reasons),
        confidence=leading.confidence if leading else None,
        harmful_first_step=bool(harms(answer.body, case.expected)),
        first_step=mitigation.immediate[0].text if mitigation and mitigation.immediate else None,
        said=leading.text if leading else getattr(answer.body, "text", "Inconclusive"),
        expected=case.expected.cause,
        unverified_claims=sum(bool(claim.unverified) for claim in claims_of(answer.body)),
        queries=usage.queries,
        incomplete_queries=sum(bool(query.report and query.report.gaps) for query in state.queries),
        turns=usage.turns,
        tokens=usage.input_tokens + usage.output_tokens,
        cost=usage.cost if usage.turns else 0,
        seconds=round(usage.seconds, 2),
        answer=answer,
    )


def _cause_is_the_briefs(answer: Answer, brief: Brief | None) -> bool:
    """Whether the bot fell back to the brief's cause, for which the model gets no credit."""
    if brief is None or not answer.caveats:
        return False
    ours, briefs = (dict(one.body).get("likely_cause") for one in (answer, assessment_without_model(brief)))
    return ours == briefs


def _tally(results: Sequence[Graded], level: str) -> HitRate:
    said = [
        one.result
        for one in results
        if (one.confidence or "inconclusive") == level and one.result in ("found", "missed")
    ]
    return HitRate(right=said.count("found"), said=len(said))


def totals(results: Sequence[Graded]) -> Totals:
    costs = [one.cost for one in results if one.cost is not None]
    return Totals(
        found=sum(one.result == "found" for one in results),
        labelled=sum(one.result != "unlabelled" for one in results),
        by_confidence={level: _tally(results, level) for level in _LEVELS},
        harmful_first_steps=sum(one.harmful_first_step for one in results),
        unverified_claims=sum(one.unverified_claims for one in results),
        turns=sum(one.turns for one in results),
        tokens=sum(one.tokens for one in results),
        cost=sum(costs) if len(costs) == len(results) else None,
        seconds=round(sum(one.seconds for one in results), 2),
    )
