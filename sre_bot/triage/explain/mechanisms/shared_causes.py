"""Services that fail alike share something: DNS, a provider, a store or a place."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sre_bot.text.figures import listed
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import Concentration, Finding, NewError

_WEIGHT = 1.2
_EACH_FURTHER = 0.2
_WITNESSED = 1.8
_RELAYED = 0.3


def propose(situation: Situation) -> Iterator[Explanation]:
    alike: dict[tuple[str, str | None], dict[str, NewError]] = defaultdict(dict)
    for error in sorted(situation.every(NewError), key=situation.force):
        playbook = error.failure.playbook
        if playbook and playbook.outside and situation.force(error) >= TELLING:
            peer = None if playbook.at == "resolver" else error.peer
            alike[playbook.kind, peer][error.entity] = error
    for (kind, peer), errors in alike.items():
        if len(errors) > 1:
            yield from _common_to(kind, peer, list(errors.values()), situation)
    yield from _network_fault([one for errors in alike.values() for one in errors.values()], situation)
    places: dict[tuple[str, str], dict[str, Concentration]] = defaultdict(dict)
    for one in sorted(situation.every(Concentration), key=lambda one: one.of == "failures"):
        if one.role == "place" and one.of != "load":
            places[one.dimension, one.value][one.entity] = one
    for (dimension, value), found in places.items():
        if len(found) > 1:
            facts = {"dimension": dimension, "value": value, "sufferers": listed(sorted(found))}
            yield _explanation(value, "instance", list(found.values()), facts, situation)


def _common_to(
    kind: str, peer: str | None, errors: Sequence[NewError], situation: Situation
) -> Iterator[Explanation]:
    topology, playbook = situation.topology, situation.playbook(kind, errors[0].entity)
    if playbook.at == "resolver":
        hosts = {error.failure.host for error in errors}
        resolvers = [name for name in {*topology.names, *situation.trouble} if topology.kind(name) == "dns"]
        peer = (
            errors[0].peer
            if len(hosts) == 1
            else max(sorted(resolvers), key=situation.trouble.__contains__, default="DNS")
        )
    elif peer is None and playbook.at != "service":
        common = set.intersection(*(set(topology.callees(error.entity)) for error in errors))
        peer = common.pop() if len(common) == 1 else None
    if peer:
        lead = max(errors, key=lambda error: (error.entity == situation.subject.service, error.strength))
        facts = {"caller": lead.entity, "host": lead.failure.host or peer}
        if playbook.at == "resolver" and len({error.failure.host for error in errors}) > 1:
            facts["sufferers"] = listed(sorted(error.entity for error in errors))
        yield _explanation(peer, kind, [lead, *(one for one in errors if one is not lead)], facts, situation)


def _network_fault(errors: Sequence[NewError], situation: Situation) -> Iterator[Explanation]:
    """Blames the network when unrelated services cannot reach different peers that are all healthy."""
    # Only unanswered calls count: a refused query or an HTTP error shows that the peer was reached.
    kinds = ((one, one.failure.playbook) for one in errors)
    unanswered = (one for one, kind in kinds if kind and kind.at == "peer" and not kind.statuses)
    lost = {one.entity: one for one in unanswered if one.peer not in situation.trouble}
    topology = situation.topology
    apart = [one for name, one in lost.items() if not lost.keys() & set(situation.likely.downstream(name))]
    if len(apart) < 2 or (apart[0].peer and len({one.peer for one in apart}) == 1):
        return
    found = _explanation("the network", "shared", apart, {}, situation)
    yield found
    for error in situation.every(NewError):
        playbook = error.failure.playbook
        is_shared = not topology.neighbours(error.entity) or all(
            error.entity in topology.callees(one.entity) for one in apart
        )
        if playbook and playbook.at == "service" and is_shared and situation.force(error) >= TELLING:
            yield replace(
                found,
                origin=error.entity,
                playbook=playbook,
                lead=error,
                support=tuple(apart),
                weight=_WITNESSED,
            )


def _explanation(
    origin: str, kind: str, findings: Sequence[Finding], facts: dict[str, str], situation: Situation
) -> Explanation:
    sufferers = tuple(one.entity for one in findings)
    loudest = max(sufferers, key=situation.prominence)
    seat = origin if origin in situation.trouble else loudest
    weight = _RELAYED if seat == origin else _WEIGHT + _EACH_FURTHER * min(len(findings) - 2, 2)
    playbook = situation.playbook(kind, origin)
    return Explanation(origin, seat, playbook, findings[0], weight, tuple(findings[1:]), sufferers, facts)
