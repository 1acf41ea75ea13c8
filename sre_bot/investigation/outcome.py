"""How a run ends, with or without a model."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sre_bot.domain.assessment import Action, Answer, Assessment, Claim, Hypothesis, Usage
from sre_bot.domain.brief import Brief
from sre_bot.domain.evidence import Evidence
from sre_bot.investigation.checking.commands import danger
from sre_bot.investigation.checking.walk import map_claims
from sre_bot.triage.verdict import assessment_from

STOPPED = "Partial: stopped on request."
NO_MODEL = "No model is set: add ANTHROPIC_API_KEY, OPENAI_API_KEY or SRE_AGENT_MODEL."


@dataclass(frozen=True)
class Outcome:
    answer: Answer | None = None
    """None when no model gave one."""
    caveats: tuple[str, ...] = ()
    usage: Usage = field(default_factory=Usage)
    stopped: bool = False


def flag_dangers(brief: Brief, evidence: Sequence[Evidence]) -> Brief:
    """Playbooks are written by teams, and a rollback is only as safe as what it crosses."""

    def flag(claim: Claim) -> Claim:
        if not isinstance(claim, Action) or claim.danger:
            return claim
        return claim.model_copy(update={"danger": danger(claim.text, claim.command, evidence)})

    return brief.model_copy(update={"suspects": map_claims(brief.suspects, flag)})


def assessment_without_model(brief: Brief) -> Answer:
    def untested(claim: Claim) -> Claim:
        is_sure = isinstance(claim, Hypothesis) and claim.confidence == "high"
        return claim.model_copy(update={"confidence": "medium"}) if is_sure else claim

    caveat = "Made without a model, from the brief; untested, so confidence is at most medium."
    return Answer(body=map_claims(assessment_from(brief), untested), links=brief.links, caveats=(caveat,))


def completed(answer: Answer, brief: Brief | None) -> Answer:
    """An assessment that broke off keeps the sections that were shown, and takes the rest from the brief."""
    if brief is None or not isinstance(answer.body, Assessment) or answer.body.mitigation:
        return answer
    written = {name: section for name, section in answer.body if section is not None}
    sources = tuple(dict.fromkeys((*answer.links.sources, *brief.links.sources)))
    return Answer(
        body=assessment_without_model(brief).body.model_copy(update=written),
        links=answer.links.model_copy(update={"sources": sources}),
        caveats=("The sections that the model did not finish were made from the brief.",),
    )


def reply_without_model(briefed: bool) -> Answer:
    if not briefed:
        return Answer(body=Claim(text="I have no answer yet. This run's queries show what was found."))
    text = (
        "This brief is fresh, but it is not written for your question. A model would read the question"
        " and the thread, run its own queries and answer it."
    )
    return Answer(body=Claim(text=text))
