"""Guesses from symptoms how the call graph continues, since few services measure their outgoing calls."""

from collections.abc import Iterator, Sequence

from sre_bot.domain.topology import STORES, Edge, Topology
from sre_bot.triage.detect.ranking.symptoms import Kind, RankedSymptom, Symptoms

_CLEAR = 0.4
_SAME_MOMENT = 60.0
_LEAST_LATENCY_SHARE = 0.3
"""The callee's added latency must be at least this share of the caller's."""


def unseen_calls(symptoms: Symptoms, alerting: str | None, topology: Topology) -> Iterator[Edge]:
    """Edges from troubled services with unknown calls to worse-off services that have no known caller."""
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
    """Whether the callee's symptom could cause the caller's: same kind, same time, and large enough."""
    above, below = caller.move, callee.move
    if not (above and below and caller.kind == callee.kind and _together(caller, callee)):
        return False
    if caller.kind == "failing":
        return below.rise > above.rise
    return (
        below.unit == above.unit
        and below.before < above.before
        and below.after - below.before >= _LEAST_LATENCY_SHARE * (above.after - above.before)
    )
