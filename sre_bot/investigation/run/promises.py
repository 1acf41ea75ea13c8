"""Replaces sentences such as "I'll keep watching" or "I rolled it back", since the model cannot act."""

import re

from sre_bot.domain.assessment import Answer, Claim
from sre_bot.verification.walk import map_claims

_I_WILL = (
    r"\b(?:I|we)(?:['’]ll| will| am going to|['’]m going to| shall)"
    r"(?: (?:also|now|definitely|continue(?: to)?|keep|be|make sure to|be sure to))* "
)
_INSTEAD = {
    re.compile(
        rf"{_I_WILL}(?:watch|monitor|an eye|track|check(?:ing)? (?:back|again)|re-?check|report back"
        r"|follow up|get back|you (?:posted|updated|informed)"
        r"|(?:let|tell|notify|ping|update|alert|remind) you)"
        r"|\bI(?:['’]m| am) (?:now )?(?:watching|monitoring|keeping an eye)",
        re.IGNORECASE,
    ): "Say `watch this` in an incident's thread to have its symptoms watched.",
    re.compile(
        rf"{_I_WILL}(?:remember|note|make a note|(?:bear |keep )?(?:that|this|it) in mind)"
        r"|\bI(?:['’]ve| have) (?:saved|stored|recorded|memori[sz]ed|made a note)"
        r"|\bnoted for (?:next|the future)",
        re.IGNORECASE,
    ): "Say “Remember that…” to have it kept for later incidents.",
    re.compile(
        r"\bI(?: have|['’]ve)? (?:\w+ )?(?:rolled|re(?:start|vert)ed|scaled|deleted|muted|paged)\b"
    ): "I can only read, and have changed nothing.",
}
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_CODE = re.compile("`[^`]*`")


def without_promises(answer: Answer) -> Answer:
    return answer.model_copy(update={"body": map_claims(answer.body, _truthful)})


def _truthful(claim: Claim) -> Claim:
    said = _SENTENCE_END.split(claim.text)
    true = [
        next((how for promise, how in _INSTEAD.items() if promise.search(_CODE.sub("", sentence))), sentence)
        for sentence in said
    ]
    return claim if true == said else claim.model_copy(update={"text": " ".join(dict.fromkeys(true))})
