"""Traces show where errors originate, where time was added, and which calls stopped."""

from collections.abc import Iterator

from sre_bot.triage.advise.playbooks import playbook_with_sign
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import CallCount, ErrorOrigin, Finding, MetricShift, TimeAdded

_LOCATES_IT = 0.3
_ENDS_EARLY = 0.25
_ON_THE_WIRE = 0.6


def propose(situation: Situation) -> Iterator[Explanation]:
    playbooks = situation.playbooks
    for origin in situation.every(ErrorOrigin):
        name = origin.entity
        yield Explanation(name, name, playbook_with_sign("errors", name, playbooks), origin, _LOCATES_IT)
    for added in situation.every(TimeAdded):
        name = added.entity
        if (added.caller or added.callee) and not _is_strained(name, situation):
            playbook, facts = (
                situation.playbook("network", name),
                {"caller": added.caller} if added.caller else {},
            )
            yield Explanation(name, name, playbook, added, _ON_THE_WIRE, facts=facts)
        else:
            yield Explanation(name, name, playbook_with_sign("latency", name, playbooks), added, _LOCATES_IT)
    for count in situation.every(CallCount):
        if count.after < count.before:
            name = count.entity
            yield Explanation(name, name, situation.playbook("ends_early", name), count, _ENDS_EARLY)


def _is_strained(name: str, situation: Situation) -> bool:
    """Whether the service is itself busy. It then reads its sockets late, which looks like network delay."""
    return any(
        (isinstance(one, MetricShift) and one.family == "cpu" and one.rose)
        or (isinstance(one, TimeAdded) and not (one.caller or one.callee))
        for one in situation.at(name, Finding)
        if situation.force(one) >= TELLING
    )
