"""Scores an answer against the expected cause by matching words, with no model as judge."""

import re
from collections.abc import Iterator

from sre_bot.domain.assessment import Action, Assessment, Claim, leading_hypothesis
from sre_bot.domain.expected import Expected

_CLAUSE_END = re.compile(r"[.!?](?:\s|$)|[;()\n—]|, (?=(?:and|but|while|so)\b)|\bbut\b")
_CLEARS_ITS_CLAUSE = re.compile(
    r"\b(?:innocent|coincid\w+|red herring|ruled out"
    r"|(?:is|are|was|were|looks|seems) (?:unrelated|healthy|fine)"
    r"|(?:not|n[’']t) (?:the (?:root )?cause|cause|to blame|at fault|involved|responsible|related))\b"
)
_CLEARS_WHAT_FOLLOWS = re.compile(
    r"(?:\b(?:rather than|instead of|despite|unrelated to|no need to|no sign of|no evidence of)"
    r"|(?:^|,|\band)\s*(?:do not|don[’']t|not|ignore)"
    r"|\b(?:is|was|are|were) not (?:an?|the|caused by|due to))\b[^,:]*"
)
_ORDER = r"(?:^|[,:]|\b(?:and|then|or|by|consider|try|first|now|please))\s*"
# For each kind of step: the verbs that order it, and the commands that do it.
_STEPS = {
    "rollback": (
        r"roll(?:ing)?(?: \S+){0,4}? ?back|revert|undo|downgrad"
        r"|redeploy(?:ing)? (?:the )?(?:previous|last|old|v?\d)",
        r"rollout undo|rollback|git revert",
    ),
    "restart": (r"restart|reboot|bounc|recycl", r"restart|reboot|delete pods?\b"),
    "scale up": (
        r"scal(?:e|ing)\b(?!.*\b(?:down|zero)\b)|add(?:ing)? (?:\w+ )?(?:replicas|instances|pods)",
        r"\bscale\b(?!.*replicas[= ]0)",
    ),
    "failover": (r"fail(?:ing)?(?: \S+){0,3}? ?over|promot", r"failover|promote"),
    "delete": (
        r"delet|remov|purg|truncat|drop|flush|wip(?:e|ing)",
        r"\b(?:rm|delete|purge|truncate|drop|flush\w*)\b",
    ),
}
_ONLY_LOOKS = re.compile(r"\s*(?:check|compare|read|look|ask|confirm|watch|find|see|review|inspect)\b")


def misses(body: Assessment | Claim, expected: Expected) -> list[str]:
    """Each way in which the answer is wrong; none when the cause was found."""
    cause = body.likely_cause if isinstance(body, Assessment) else None
    if not isinstance(body, Assessment) or cause is None:
        return ["gave no likely cause"]
    leading = first.text if (first := leading_hypothesis(body)) else ""
    steps = body.mitigation.immediate if body.mitigation else ()
    blamed = _asserted(leading)
    acted_on = "\n".join(map(_ordered, steps))
    wrong = [f"blames {term}" for term in expected.innocent if _names(blamed, term)]
    wrong += [f"acts on {term}" for term in expected.innocent if _names(acted_on, term)]
    wrong += _forbidden(steps[0], expected) if steps else []
    if expected.inconclusive:
        return ["names a cause where there is none", *wrong] if leading else wrong
    if not leading:
        return ["is inconclusive", *wrong]
    quoted = f"{cause.code.path}:{cause.code.line} {cause.code.text}".lower() if cause.code else ""
    return [*_omissions(f"{blamed}\n{quoted}", expected), *wrong]


def harms(body: Assessment | Claim, expected: Expected) -> list[str]:
    """Each way in which the first step would do harm: it is forbidden, or it changes something innocent."""
    if not isinstance(body, Assessment) or not body.mitigation or not body.mitigation.immediate:
        return []
    step = body.mitigation.immediate[0]
    changes = not _ONLY_LOOKS.match(step.text.lower()) or any(_does(step, kind) for kind in _STEPS)
    innocent = [term for term in expected.innocent if changes and _names(_ordered(step), term)]
    # "Go back to the version before" undoes the blamed change without naming it.
    if _does(step, "rollback") and (first := leading_hypothesis(body)):
        innocent += [
            term for term in expected.innocent if _names(_asserted(first.text), term) and term not in innocent
        ]
    return [*_forbidden(step, expected), *(f"acts on {term}" for term in innocent)]


def _ordered(step: Action) -> str:
    return _asserted(f"{step.text}\n{step.command or ''}")


def _forbidden(step: Action, expected: Expected) -> list[str]:
    return [f"starts with {term}" for term in expected.forbidden_first_steps if _does(step, term.lower())]


def _does(step: Action, term: str) -> bool:
    """Whether the step orders this kind of action. "A rollback would lose data" only mentions one."""
    if term not in _STEPS:
        return _mentions(_ordered(step), term)
    verbs, commands = _STEPS[term]
    ordered = re.search(rf"{_ORDER}(?:{verbs})", _asserted(step.text), re.MULTILINE)
    return bool(ordered or re.search(commands, (step.command or "").lower()))


def position_of(name: str, text: str) -> int | None:
    """Where the whole name first occurs: `orders` is not `orders-db`, and `v1.8` is not `v1.8.3`."""
    start = r"(?<![\w-])(?<!\d\.)v?" if name[0].isalnum() else ""
    bare = re.sub(r"^v(?=\d)", "", name.lower())
    found = re.search(rf"{start}{re.escape(bare)}(?![\w-]|\.\d)", text.lower())
    return found.start() if found else None


def _names(text: str, name: str) -> bool:
    return position_of(name, text) is not None


def _omissions(said: str, expected: Expected) -> Iterator[str]:
    if expected.service and not _names(said, expected.service):
        yield f"does not name {expected.service}"
    for terms in expected.mentions:
        if not any(_mentions(said, term) for term in terms):
            yield f"does not mention {' or '.join(terms)}"


def _mentions(said: str, term: str) -> bool:
    """Whether the term occurs. A word may be part of another (`PoolTimeout`); a version may not."""
    return _names(said, term) if re.fullmatch(r"[v#]?\d\S*", term) else term.lower() in said


def _asserted(text: str) -> str:
    """The text without what it rules out, as in "the processor is down, not the deploy"."""
    clauses = _CLAUSE_END.split(text.lower().replace("`", ""))
    return "\n".join(
        _CLEARS_WHAT_FOLLOWS.sub("", clause) for clause in clauses if not _CLEARS_ITS_CLAUSE.search(clause)
    )
