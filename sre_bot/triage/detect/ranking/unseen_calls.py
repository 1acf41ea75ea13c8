"""Few services measure their outgoing calls. Where the call graph ends, symptoms show how it goes on."""

from collections.abc import Iterator, Sequence

from sre_bot.domain.topology import STORES, Edge, Topology
from sre_bot.triage.detect.ranking.symptoms import Kind, RankedSymptom, Symptoms

_CLEAR = 0.4
_SAME_MOMENT = 60.0
_OF_THE_WAIT = 0.3
"""The least share of a caller's added time that a callee's must make up."""


def unseen_calls(symptoms: Symptoms, alerting: str | None, topology: Topology) -> Iterator[Edge]:
    """From each suffering service whose calls are unknown, to what has no known caller and is worse off."""
    if not alerting or not topology.callees(alerting):
        return
    reached = {alerting, *topology.downstream(alerting)}
    known = {*reached, *topology.upstream(alerting)}
    strays = [
        name
        for name in symptoms
        if name not in known and topology.kind(name) == "service" and not topology.callers(name)
    ]
    stores = [name for name in symptoms if topology.kind(name) in STORES]
    for caller in sorted(reached):
        callees = topology.callees(caller)
        if topology.kind(caller) != "service" or any(topology.kind(one) not in STORES for one in callees):
            continue
        signs = _clear(symptoms.get(caller, ()), "slow", "failing")
        for name in strays:
            theirs = _clear(symptoms[name], "slow", "failing")
            if any(_may_come_from(mine, one) for mine in signs for one in theirs):
                yield caller, name
        for name in () if callees else stores:
            if any(_together(mine, one) for mine in signs for one in _clear(symptoms[name], "starved")):
                yield caller, name


def _clear(symptoms: Sequence[RankedSymptom], *kinds: Kind) -> list[RankedSymptom]:
    return [one for one in symptoms if one.kind in kinds and one.move and one.strength >= _CLEAR]


def _together(one: RankedSymptom, other: RankedSymptom) -> bool:
    return one.onset is not None and other.onset is not None and abs(one.onset - other.onset) <= _SAME_MOMENT


def _may_come_from(caller: RankedSymptom, callee: RankedSymptom) -> bool:
    """Trouble is diluted on its way up, so the one that got more times worse is the deeper."""
    above, below = caller.move, callee.move
    if not (above and below and caller.kind == callee.kind and _together(caller, callee)):
        return False
    if caller.kind == "failing":
        return below.rise > above.rise
    return (
        below.unit == above.unit
        and below.before < above.before
        and below.after - below.before >= _OF_THE_WAIT * (above.after - above.before)
    )
