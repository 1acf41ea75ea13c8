"""Blames a broken orchestrator object, such as a pod that cannot pull its image."""

from collections.abc import Iterator

from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import BrokenObject, Finding, LogShift, NewError, is_rare_line

_DECISIVE = 2.4
"""Outweighs any logged error, since a broken object causes the errors around it."""
_SYMPTOM = 0.6
_EXITS = ("crash", "start_command")


def propose(situation: Situation) -> Iterator[Explanation]:
    for broken in situation.every(BrokenObject):
        playbook = situation.playbook(broken.fault, broken.entity)
        if broken.decisive:
            playbook = playbook.model_copy(update={"knock_on": False, "vague": False})
        weight = _DECISIVE if broken.decisive else _SYMPTOM
        facts = {"object": broken.object, **broken.facts}
        yield Explanation(
            broken.entity,
            broken.entity,
            playbook,
            broken,
            weight,
            _last_words(broken, situation),
            broken.affected,
            facts,
        )


def _last_words(broken: BrokenObject, situation: Situation) -> tuple[Finding, ...]:
    """The last log lines and errors of a crashed container, since an exit code seldom says why it stopped."""
    if broken.fault not in _EXITS:
        return ()
    errors = (one for one in situation.at(broken.entity, NewError) if one.failure.playbook and not one.peer)
    lines = (one for one in situation.at(broken.entity, LogShift) if is_rare_line(one) and not one.onset)
    return (*lines, *errors)[:2]
