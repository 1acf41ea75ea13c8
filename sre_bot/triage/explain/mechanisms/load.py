"""Explains extra load: it came from outside, one caller multiplied its calls, or a cache stopped working."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from sre_bot.triage.advise.playbooks import playbook_with_sign
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import (
    CallCount,
    Changed,
    Concentration,
    Finding,
    LogShift,
    MetricShift,
    NewError,
)

_AT_THE_EDGE = 1.3
_ONE_SOURCE = 1.7
_CALLER_UNKNOWN = 0.9
_CALLER_SEEN = 1.6
_CALLER_NEEDING_A_TIE = 0.3
"""Low weight for a guessed caller. It wins only if one of its changes is tied to making more calls."""
_GUESSED = -0.1
_ANOTHER_WAS_SEEN = 0.6
_CACHE_UNSEEN = 0.85
_CACHE_SEEN = 1.7
_MOST_OF_THE_GROWTH = 0.7
_FROM_IDLE = 20
_STRAINS_A_STORE = 3
_ENOUGH_TO_PASS_ON = 0.25
"""A surge counts as passed on when a caller's relative growth is at least this share of the callee's."""


def propose(situation: Situation) -> Iterator[Explanation]:
    topology = situation.topology
    names = dict.fromkeys(one.entity for one in situation.every(MetricShift))
    surges = {name: surge for name in names if (surge := situation.surge(name))}

    def is_passed_on(name: str) -> bool:
        growth = surges[name].ratio - 1
        callers = (surges[caller] for caller in topology.upstream(name) if caller in surges)
        return any(
            one.ratio - 1 >= _ENOUGH_TO_PASS_ON * min(growth, 20)
            or _growth(one) >= _MOST_OF_THE_GROWTH * _growth(surges[name])
            for one in callers
        )

    entries = [name for name in surges if not is_passed_on(name)]
    at_edge = [name for name in entries if not _is_internal_surge(surges[name], situation)]
    for name in entries:
        below = [one for one in (name, *topology.downstream(name)) if one in surges]
        if name not in at_edge:
            yield from _internal_surge(surges[name], below, situation)
    if at_edge:
        # With an incomplete call graph, treat all services that surged together as one surge.
        first = max(at_edge, key=lambda name: _nearness_to_edge(name, surges[name], situation))
        everyone = dict.fromkeys(one for name in at_edge for one in (name, *topology.downstream(name)))
        # A flood of costly requests can strain a store without adding much to its count of queries.
        is_flood = surges[first].ratio >= _STRAINS_A_STORE
        loaded = [name for name in everyone if name in surges or (is_flood and _is_strained(name, situation))]
        if callee := _flooded_by_a_job(surges[first], surges, situation):
            yield _amplified(first, surges[callee], callee, loaded, _CALLER_SEEN, situation)
        else:
            yield _external_surge(surges[first], loaded, situation)
        for caller in situation.guesses.possible_callers(first):
            if situation.at(caller, Changed) and not topology.callees(caller) and caller not in surges:
                yield _amplified(caller, surges[first], first, loaded, _CALLER_NEEDING_A_TIE, situation)
    for count in situation.every(CallCount):
        if count.after > count.before and count.callee not in surges:
            yield _amplified(
                count.entity, count, count.callee, [count.entity, count.callee], _CALLER_SEEN, situation
            )


def _is_internal_surge(surge: MetricShift, situation: Situation) -> bool:
    """Whether the surge arose inside the system: its callers' traffic is measured and grew too little."""
    callers = situation.topology.callers(surge.entity) or situation.guesses.senders_to(surge.entity)
    moves = [
        one
        for caller in callers
        for one in situation.at(caller, MetricShift)
        if one.family == "traffic" and not one.peer
    ]
    if any(one.unit == surge.unit and _growth(one) >= _MOST_OF_THE_GROWTH * _growth(surge) for one in moves):
        return False
    return bool(moves) or any(situation.is_steady(caller, "traffic") for caller in callers)


def _flooded_by_a_job(surge: MetricShift, surging: Collection[str], situation: Situation) -> str | None:
    """The callee being flooded, if the surge is in a once idle job that is not upstream of the alert."""
    topology, name = situation.topology, surge.entity
    if surge.ratio < _FROM_IDLE or situation.subject.service in (name, *topology.downstream(name)):
        return None
    return next((one for one in topology.callees(name) if one in surging), None)


def _is_strained(name: str, situation: Situation) -> bool:
    shifts = (one for one in situation.at(name, MetricShift) if one.family == "cpu" and one.rose)
    return any(situation.force(one) >= TELLING for one in shifts)


def _growth(shift: MetricShift) -> float:
    return shift.after - shift.before


def _nearness_to_edge(name: str, surge: MetricShift, situation: Situation) -> tuple[bool, bool, int, float]:
    topology = situation.topology
    is_in_front = situation.subject.service in (name, *topology.downstream(name))
    return (
        topology.kind(name) in ("service", "proxy"),
        is_in_front,
        len(topology.downstream(name)),
        surge.after,
    )


def _loudest(names: list[str], situation: Situation) -> str:
    return max(names, key=situation.prominence)


def _external_surge(surge: MetricShift, loaded: list[str], situation: Situation) -> Explanation:
    name = surge.entity
    playbook = playbook_with_sign("traffic", name, situation.playbooks)
    plain = Explanation(
        name, _loudest(loaded, situation), playbook, surge, _AT_THE_EDGE, reaches=tuple(loaded)
    )
    found = (one for entity in loaded for one in situation.at(entity, Concentration))
    # If the extra requests all fail, the client that dominates the failures is their sender.
    sources = (one for one in found if one.role == "other" and (one.of == "load" or not one.share_before))
    if source := next(sources, None):
        facts = {"dimension": source.dimension, "value": source.value}
        playbook = situation.playbook("heavy_caller", name)
        return replace(plain, playbook=playbook, weight=_ONE_SOURCE, support=(source,), facts=facts)
    return plain


def _internal_surge(surge: MetricShift, loaded: list[str], situation: Situation) -> Iterator[Explanation]:
    """Explains a surge that the callers did not receive: one makes extra calls, or its cache misses."""
    topology, name = situation.topology, surge.entity
    unseen = situation.guesses.senders_to(name)
    callers = topology.callers(name) or unseen
    signs = {caller: _sign_of_calling(caller, name, situation) for caller in callers}
    is_unseen = not any(signs.values())
    is_counted = any(isinstance(sign, Concentration | CallCount) for sign in signs.values())
    for caller, sign in signs.items():
        is_likely = is_unseen and not unseen and (len(callers) == 1 or caller in situation.trouble)
        if sign or is_likely or (situation.at(caller, Changed) and not is_counted):
            weight = _CALLER_SEEN if sign else _CALLER_UNKNOWN + (_GUESSED if unseen else 0.3 / len(callers))
            weight *= 1 if sign or is_unseen else _ANOTHER_WAS_SEEN
            found = _amplified(caller, surge, name, loaded, weight, situation)
            yield replace(found, support=(sign,) if sign else ())
    if (len(callers) > 1 or unseen) and is_unseen:
        playbook, seat = situation.playbook("flooded", name), _loudest(loaded, situation)
        yield Explanation(name, seat, playbook, surge, _CALLER_UNKNOWN, reaches=tuple(loaded))
    caches = [
        one
        for caller in callers
        for one in (caller, *(sorted(situation.named_entities) if unseen else topology.callees(caller)))
        if topology.kind(one) == "cache"
    ]
    for cache in dict.fromkeys(one for one in caches if one != name):
        emptied = [one for one in situation.at(cache, Finding) if _is_sign_of_emptying(one, situation)]
        lost = (one for caller in callers for one in situation.at(caller, NewError) if one.peer == cache)
        emptied += (one for one in lost if situation.force(one) >= TELLING)
        playbook, weight = situation.playbook("cache_miss", cache), _CACHE_SEEN if emptied else _CACHE_UNSEEN
        seat = _loudest(loaded, situation)
        yield Explanation(
            cache, seat, playbook, surge, weight, tuple(emptied[:2]), tuple(loaded), {"host": name}
        )


def _amplified(
    caller: str, lead: Finding, callee: str, loaded: list[str], weight: float, situation: Situation
) -> Explanation:
    playbook, seat = situation.playbook("amplified", caller), _loudest(loaded, situation)
    return Explanation(caller, seat, playbook, lead, weight, reaches=tuple(loaded), facts={"host": callee})


def _sign_of_calling(caller: str, callee: str, situation: Situation) -> Finding | None:
    for one in situation.at(caller, Finding):
        if isinstance(one, CallCount) and one.callee == callee and one.after > one.before:
            return one
        if isinstance(one, MetricShift) and (one.peer, one.family) == (callee, "traffic") and one.rose:
            return one
    for one in situation.at(callee, Concentration):
        if one.of == "load" and caller in one.value:
            return one
    # A job has no request metrics, so look for signs that it started: new log lines or more CPU.
    shifts = [one for one in situation.at(caller, MetricShift) if one.rose and not one.peer]
    if caller in situation.trouble and (
        situation.at(caller, NewError) or any(one.family == "errors" for one in shifts)
    ):
        return None
    woke = [one for one in situation.at(caller, LogShift) if one.trend in ("new", "surging")]
    busy = [one for one in shifts if one.family == "cpu" and not situation.surge(caller)]
    return next((one for one in (*woke, *busy) if situation.force(one) >= TELLING / 2), None)


def _is_sign_of_emptying(finding: Finding, situation: Situation) -> bool:
    if isinstance(finding, LogShift):
        return finding.trend != "vanished" and situation.in_step(finding) > 0.5
    if isinstance(finding, MetricShift) and finding.family == "traffic" and finding.rose:
        return False
    return situation.force(finding) >= TELLING and not isinstance(finding, Concentration)
