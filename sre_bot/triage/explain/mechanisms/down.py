"""A service, or some of its instances, has stopped."""

from collections.abc import Iterator

from sre_bot.triage.advise.playbooks import playbook_with_sign
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import BrokenObject, Down, MetricShift, NewError

_WEIGHT = 1.5
_EXPLAINED = 0.5
_ONLY_UNMONITORED = 0.2


def propose(situation: Situation) -> Iterator[Explanation]:
    for down in situation.every(Down):
        name = down.entity
        facts = {"value": ", ".join(down.instances[:3])} if len(down.instances) < down.total else {}
        playbook, weight = playbook_with_sign("up", name, situation.playbooks), _weight(name, situation)
        if weight == _ONLY_UNMONITORED and not facts:
            playbook = situation.playbook("unmonitored", name)
        yield Explanation(name, name, playbook, down, weight, facts=facts)


def _weight(name: str, situation: Situation) -> float:
    """Lower when another finding says why the service is down, or when its callers are unaffected."""
    own_faults = [one for one in situation.at(name, NewError) if one.failure.playbook and not one.peer]
    saturated = [one for one in situation.at(name, MetricShift) if one.family == "saturation" and one.rose]
    refusing = [
        one
        for one in situation.every(NewError)
        if one.peer == name and one.failure.playbook and one.failure.playbook.is_at_store
    ]
    if (
        situation.at(name, BrokenObject)
        or own_faults
        or refusing
        or any(one.strength > 0.5 for one in saturated)
    ):
        return _EXPLAINED
    callers = situation.topology.callers(name)
    if callers and all(situation.is_steady(caller, "errors", "latency") for caller in callers):
        return _ONLY_UNMONITORED
    return _WEIGHT
