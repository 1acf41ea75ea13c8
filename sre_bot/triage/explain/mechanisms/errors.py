"""An error says what is wrong with the service that reports it."""

from collections.abc import Iterator

from sre_bot.domain.topology import STORES
from sre_bot.triage.advise.playbooks import Playbook, playbook_with_sign
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import BrokenObject, Concentration, MetricShift, NewError, StuckItem

_NAMED = 1.1
_MAY_BE_KNOCK_ON = 0.9
_EXCEPTION = 0.9
_UNRECOGNISED = 0.55
_ACCESS = 0.3
_LOCATED = 0.15
_STUCK = 1.6
_HALTED = 0.2
KILLS_IT = 0.6
"""Added when the service's pods are dying, since its last error is then the likely reason."""


def propose(situation: Situation) -> Iterator[Explanation]:
    for error in situation.every(NewError):
        name, failure = error.entity, error.failure
        playbook = failure.playbook
        if (playbook and playbook.at != "service") or (
            error.is_of_a_call and error.peer in situation.trouble
        ):
            continue
        host = error.peer or (
            situation.only_unwatched_callee(name) if playbook and playbook.statuses else None
        )
        facts = {**({"host": host} if host else {}), **failure.captured}
        fatal = KILLS_IT if situation.at(name, BrokenObject) else 0
        if playbook:
            playbook, weight = (
                situation.playbook(playbook.kind, name),
                _MAY_BE_KNOCK_ON if playbook.knock_on else _NAMED,
            )
        elif error.file or failure.type:
            playbook, weight = playbook_with_sign("stack_trace", name, situation.playbooks), _EXCEPTION
        else:
            playbook = playbook_with_sign("errors", name, situation.playbooks)
            weight = (
                0
                if _is_slow_but_not_failing(name, situation)
                else _ACCESS
                if failure.is_access
                else _UNRECOGNISED
            )
        # Prefer the error tracker's record, which has a file and line, to the same error in the logs.
        located = _LOCATED if error.file else 0
        is_relayed = playbook.relayed or failure.is_passed_on
        if is_relayed and (source := _relayed_from(error, playbook, situation)):
            yield Explanation(
                source, name, situation.playbook(playbook.kind, source), error, weight + located
            )
            continue
        if playbook.outside and not playbook.relayed and (client := _client_of(name, situation)):
            yield Explanation(client, client, playbook, error, weight, facts=facts | {"host": name})
            continue
        if not (playbook.relayed or playbook.knock_on) and (
            client := _client_with_same_error(error, situation)
        ):
            yield Explanation(client, name, playbook, error, weight, facts=facts)
            continue
        yield Explanation(name, name, playbook, error, weight + fatal + located, facts=facts)
        for stuck in _stuck_items(name, situation) if not playbook.knock_on or playbook.vague else ():
            facts = {"dimension": stuck.dimension, "value": stuck.value}
            yield Explanation(
                name, name, situation.playbook("stuck", name), error, _STUCK + fatal, (stuck,), facts=facts
            )


def _is_slow_but_not_failing(name: str, situation: Situation) -> bool:
    """Whether the service is slow but not failing, so that its warnings merely describe the slowness."""
    is_slow = any(one.family == "latency" and one.rose for one in situation.at(name, MetricShift))
    return is_slow and situation.is_steady(name, "errors")


def _stuck_items(name: str, situation: Situation) -> list[StuckItem | Concentration]:
    """Stuck items, plus any value that every failure shares once the service's throughput has collapsed."""
    shifts = (one for one in situation.at(name, MetricShift) if not one.peer)
    has_stopped = any(one.family == "traffic" and one.ratio < _HALTED for one in shifts)
    shared = (one for one in situation.at(name, Concentration) if has_stopped and one.of == "failures")
    return [
        *situation.at(name, StuckItem),
        *(one for one in shared if one.role == "other" and one.share == 1),
    ]


def _relayed_from(error: NewError, playbook: Playbook, situation: Situation) -> str | None:
    """The callee that the error really comes from: one with the same fault, or the store that it names."""
    topology = situation.topology
    for callee in reversed(topology.downstream(error.entity)):
        says_so = any(
            one.failure.playbook is error.failure.playbook for one in situation.at(callee, NewError)
        )
        shows_it = callee in situation.trouble and any(
            one.family in playbook.signs and one.rose for one in situation.at(callee, MetricShift)
        )
        if says_so or (shows_it and topology.kind(callee) in STORES):
            return callee
    is_from_store = error.peer in topology.callees(error.entity) and topology.kind(error.peer or "") in STORES
    return error.peer if is_from_store and not situation.at(error.entity, BrokenObject) else None


def _client_with_same_error(error: NewError, situation: Situation) -> str | None:
    """For an error that a store logged: the only client with the same error, which sent the bad query."""
    topology, kind = situation.topology, error.failure.playbook
    if kind is None or topology.kind(error.entity) not in STORES:
        return None
    told = {one.entity for one in situation.every(NewError) if one.failure.playbook is kind} - {error.entity}
    return told.pop() if len(told) == 1 else None


def _client_of(store: str, situation: Situation) -> str | None:
    """The troubled client to blame when a store logs a client's mistake, such as a wrong password."""
    is_store = situation.topology.kind(store) in STORES
    clients = [name for name in situation.topology.callers(store) if is_store and name in situation.trouble]
    return max(clients, key=situation.prominence, default=None)
