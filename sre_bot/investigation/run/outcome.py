"""How a run ends, with or without a model."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sre_bot.domain.assessment import Action, Answer, Assessment, Claim, EvidenceItem, Links, Usage
from sre_bot.domain.brief import Brief
from sre_bot.domain.evidence import Evidence
from sre_bot.triage.write.verdict import assessment_from
from sre_bot.verification.commands import danger
from sre_bot.verification.walk import map_claims

STOPPED = "Partial: stopped on request."
RECOVERED_MEANWHILE = "It recovered while it waited its turn, so no model looked. Mention me for a full look."
NO_MODEL = "No model is set: add ANTHROPIC_API_KEY, OPENAI_API_KEY or SRE_AGENT_MODEL."


@dataclass(frozen=True)
class RunOutcome:
    answer: Answer | None = None
    """None when no model gave one."""
    caveats: tuple[str, ...] = ()
    usage: Usage = field(default_factory=Usage)
    stopped: bool = False
    can_go_on: bool = False


def flag_dangers(brief: Brief, evidence: Sequence[Evidence]) -> Brief:
    """Marks destructive playbook steps, such as a rollback across a migration."""

    def flag(claim: Claim) -> Claim:
        if not isinstance(claim, Action) or claim.danger:
            return claim
        return claim.model_copy(update={"danger": danger(claim, evidence)})

    return brief.model_copy(update={"suspects": map_claims(brief.suspects, flag)})


def assessment_without_model(brief: Brief) -> Answer:
    caveat = "Made without a model, from the brief."
    return Answer(body=assessment_from(brief), links=brief.links, caveats=(caveat,))


def completed_from_brief(answer: Answer, brief: Brief | None, for_alert: bool) -> Answer:
    """Takes from the brief the sections that the model did not write."""
    body = answer.body
    lacking = None in dict(body).values() if isinstance(body, Assessment) else for_alert
    if brief is None or not lacking:
        return answer
    made = assessment_from(brief)
    if isinstance(body, Assessment):
        body, caveat = body.over(made), "The sections that the model did not finish were made from the brief."
    else:
        said = EvidenceItem(**dict(body) | {"text": f"The model says: {' '.join(body.text.split())}"})
        body = made.model_copy(update={"evidence": (*(made.evidence or ()), said)})
        caveat = "The model replied in plain text, so this was made from the brief."
    links = Links(
        records=brief.links.records | answer.links.records,
        sources=tuple(dict.fromkeys((*answer.links.sources, *brief.links.sources))),
    )
    return Answer(body=body, links=links, caveats=(caveat,))


def reply_without_model(brief: Brief | None) -> Answer:
    """Answers a follow-up from the brief: the top suspect's first reason, and whether it was seen before."""
    if brief is None:
        return Answer(body=Claim(text="I have no answer yet. This run's queries show what was found."))
    facts: list[Claim] = [*(brief.top.reasons[:1] if brief.top else ())]
    if earlier := [note for note in brief.notes if note.kind in ("discussion", "history")]:
        facts.append(Claim(text=f"Seen before: {earlier[0].text}", cites=earlier[0].cites))
    elif brief.top and "discussions" in brief.checked:
        facts.append(Claim(text="I found no earlier discussion of it"))
    sentences = [
        *(f"{fact.text.rstrip('.')}." for fact in facts),
        "The brief above is fresh. A model would read your question and run queries to answer it.",
    ]
    cites = tuple(sorted({number for fact in facts for number in fact.cites}))
    return Answer(body=Claim(text=" ".join(sentences), cites=cites), links=brief.links)
