"""Explains failing calls: blames the callee or, if that is healthy, the caller."""

from collections.abc import Iterator
from datetime import timedelta

from sre_bot.domain.topology import STORES
from sre_bot.triage.advise.playbooks import Playbook
from sre_bot.triage.explain.clues import is_just_before
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.mechanisms.errors import KILLS_IT
from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import BrokenObject, Changed, Finding, LogShift, MetricShift, NewError

_NAMED = 1.1
_FIRST_HAND = 1.4
"""A store's own error says more about its fault than its clients' errors do."""
_RELAYED = 0.25
"""Low weight for "calls to X fail" when X has findings of its own, which say more."""
_UNRECOGNISED = 0.5
_FROM_METRICS = 1.0
_CALLS_PER_REQUEST = 10
_IDLE = 0.5
_JUST_CHANGED = timedelta(minutes=3)


def propose(situation: Situation) -> Iterator[Explanation]:
    for error in situation.every(NewError):
        playbook = error.failure.playbook
        if playbook is None and error.is_of_a_call and error.peer in situation.named_entities:
            playbook = situation.playbook("upstream", error.entity)
            yield _blame_caller_or_peer(error, playbook, error.peer, None, _UNRECOGNISED, situation)
        elif playbook and playbook.at not in ("service", "caller"):
            peer = _store_of(error, situation) if playbook.is_at_store else situation.peer_of(error)
            peer = peer or (_complaining_callee(error, situation) if playbook.at == "peer" else None)
            peer = peer or _changed_callee(error, playbook, situation)
            if playbook.statuses and not peer and not situation.callees_in_trouble(error.entity):
                peer = situation.only_unwatched_callee(error.entity)
            is_first_hand = playbook.is_at_store and situation.topology.kind(error.entity) in STORES
            weight = _FIRST_HAND if is_first_hand else _NAMED
            yield _blame_caller_or_peer(error, playbook, peer, error.failure.host, weight, situation)
    for shift in situation.every(MetricShift):
        if shift.peer and shift.rose and shift.family in ("errors", "latency"):
            # The callee's own findings say the same, and more.
            if shift.peer in situation.trouble:
                continue
            playbook = situation.playbook(
                "upstream" if shift.family == "errors" else "slow_callee", shift.entity
            )
            weight = _FROM_METRICS * _share_of_added_latency(shift, situation)
            yield _blame_caller_or_peer(shift, playbook, shift.peer, None, weight, situation)


def _share_of_added_latency(call: MetricShift, situation: Situation) -> float:
    """How much of the service's added latency these slower calls explain, from 0 to 1.

    A CPU-starved process is slightly slower at everything, so slightly slower calls are not the cause.
    """
    own = (one for one in situation.at(call.entity, MetricShift) if not one.peer and one.rose)
    whole = next((one for one in own if (one.family, one.unit) == ("latency", call.unit)), None)
    if call.family != "latency" or whole is None:
        return 1.0
    return min(_CALLS_PER_REQUEST * (call.after - call.before) / (whole.after - whole.before), 1.0)


def _store_of(error: NewError, situation: Situation) -> str | None:
    topology = situation.topology
    if topology.kind(error.entity) in STORES:
        return None
    if error.peer in topology.names and topology.kind(error.peer) in STORES:
        return error.peer
    near = topology.callees(error.entity) + [
        name for name in situation.trouble if situation.guesses.has_unseen_caller(name)
    ]
    playbook = error.failure.playbook
    # Without a call graph, another client of the store may log the same fault. Prefer a real store.
    if speakers := [name for name in near if _logs_same_fault(name, error, situation)]:
        return max(speakers, key=lambda name: topology.kind(name) in STORES)
    wanted = "cache" if playbook and playbook.at == "cache" else error.failure.peer_kind or "datastore"
    stores = [name for name in near if topology.kind(name) == wanted]
    stores = stores or [name for name in near if topology.kind(name) in STORES]
    troubled = [name for name in stores if name in situation.trouble]
    return troubled[0] if troubled else stores[0] if len(stores) == 1 else error.peer


def _logs_same_fault(name: str, error: NewError, situation: Situation) -> bool:
    """Whether `name` has no callees and logs the same fault, or one that reaches clients, such as a full
    disk."""
    kinds = (one.failure.playbook for one in situation.at(name, NewError) if situation.force(one) >= TELLING)
    is_told = any(kind and (kind is error.failure.playbook or kind.relayed) for kind in kinds)
    return is_told and not situation.topology.callees(name)


def _complaining_callee(error: NewError, situation: Situation) -> str | None:
    """For a failed call that names no peer: the only callee that logged a warning just before."""
    if not all(_is_filling(one, situation) for one in situation.callees_in_trouble(error.entity)):
        return None
    callees = situation.topology.callees(error.entity)
    warned = [name for name in callees if _warned_just_before(name, error, situation)]
    return warned[0] if len(warned) == 1 else None


def _warned_just_before(name: str, error: NewError, situation: Situation) -> bool:
    lines = situation.at(name, LogShift)
    return any(one.is_warning and is_just_before(one, error, situation) for one in lines)


def _changed_callee(error: NewError, playbook: Playbook, situation: Situation) -> str | None:
    """For a failed call that names no peer: the callee that just changed, if nothing else nearby did."""
    if playbook.at != "peer" or not error.onset or situation.callees_in_trouble(error.entity):
        return None
    callees = situation.topology.callees(error.entity)
    changed = {
        name
        for name in (error.entity, *callees)
        for release in (one.release for one in situation.at(name, Changed))
        if release.kind != "commit" and not release.content.is_cosmetic
        if timedelta() <= error.onset - release.time <= _JUST_CHANGED
    }
    if len(changed) != 1 or (name := changed.pop()) not in callees:
        return None
    return None if _is_cleared(name, playbook, situation) else name


def _is_filling(sign: Finding, situation: Situation) -> bool:
    """Whether the sign is only a store's slow growth, which does not explain a sudden failure."""
    is_store = situation.topology.kind(sign.entity) in STORES
    return is_store and isinstance(sign, MetricShift) and sign.gradual


def _blame_caller_or_peer(
    lead: Finding, playbook: Playbook, peer: str | None, host: str | None, weight: float, situation: Situation
) -> Explanation:
    caller = lead.entity
    is_entity = peer is not None and peer in situation.named_entities
    is_about_the_name = not is_entity or playbook.at == "resolver"
    shown = host if host and (is_about_the_name or (peer or "") in host) else peer
    facts = {"caller": caller, **({"host": shown} if shown else {})}
    if isinstance(lead, NewError):
        facts |= lead.failure.captured if not is_entity else {}
    if situation.at(caller, BrokenObject):
        weight += KILLS_IT
    origin, seat = caller, caller
    if (
        peer
        and playbook.at != "resolver"
        and peer in situation.trouble
        and not _is_filling(situation.trouble[peer], situation)
    ):
        origin, seat = peer, peer
        weight = _RELAYED if playbook.at == "peer" and playbook.knock_on else weight
    elif playbook.at == "peer" and not peer and situation.callees_in_trouble(caller):
        weight = _RELAYED
    elif peer and is_entity and playbook.at != "resolver" and not _is_cleared(peer, playbook, situation):
        origin = peer
    elif peer and not playbook.unseen_by_peer and playbook.lowered and _sits_idle(peer, situation):
        playbook = situation.playbook("idle_store", caller)
    return Explanation(origin, seat, situation.playbook(playbook.kind, origin), lead, weight, facts=facts)


def _sits_idle(store: str, situation: Situation) -> bool:
    """Whether the store's traffic fell, which suggests that clients time out waiting for a connection."""
    return situation.topology.kind(store) in STORES and situation.slump(store, _IDLE) is not None


def _is_cleared(peer: str, playbook: Playbook, situation: Situation) -> bool:
    """Whether the callee is healthy by a measure that would have shown this fault."""
    if playbook.is_at_store or any(one.is_warning for one in situation.at(peer, LogShift)):
        return False
    if playbook.unseen_by_peer:
        is_up = situation.is_steady(peer, "workloads") and not situation.is_steady(peer, "cpu")
        return playbook.knock_on and (is_up or situation.is_steady(peer, "traffic"))
    return situation.is_steady(peer, "errors", "latency")
