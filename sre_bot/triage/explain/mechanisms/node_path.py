"""Blames a node when calls from it, or to it, get no answer from several healthy services."""

from collections import defaultdict
from collections.abc import Iterator

from sre_bot.domain.topology import Topology
from sre_bot.text.figures import listed
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import BrokenObject, Finding, NewError

_WEIGHT = 1.6
_LEAST_PEERS_ON_NODE = 3


def _never_arrived(finding: Finding) -> bool:
    return isinstance(finding, NewError) and finding.failure.is_unanswered


def _caller(error: NewError, topology: Topology) -> str | None:
    """The service that made the failed call. If the error is only relayed, that is one of its callees."""
    if not error.failure.is_passed_on:
        return error.entity
    between = [name for name in topology.callees(error.entity) if error.peer in topology.callees(name)]
    return between[0] if len(between) == 1 else None


def propose(situation: Situation) -> Iterator[Explanation]:
    topology = situation.topology
    by_nodes: dict[tuple[str, ...], list[NewError]] = defaultdict(list)
    for error in sorted(situation.every(NewError), key=situation.force, reverse=True):
        is_lost = _never_arrived(error) and error.peer in topology.callees(error.entity)
        caller = _caller(error, topology) if is_lost else None
        sign = situation.trouble.get(error.peer or "")
        # A peer whose only trouble is its own unanswered calls can still accept connections.
        is_well = situation.is_steady(error.peer, "workloads") and (sign is None or _never_arrived(sign))
        if caller and is_well and not situation.at(caller, BrokenObject):
            by_nodes[tuple(topology.nodes(caller))].append(error)
    errors = sorted((one for each in by_nodes.values() for one in each), key=situation.force, reverse=True)
    peers = sorted({error.peer for error in errors if error.peer})
    starts = {node for nodes in by_nodes for node in nodes or ("",)}
    ends = {node for peer in peers for node in topology.nodes(peer) or ("",)}
    if len(peers) < 2:
        return
    # A cut-off caller fails on its first few calls, whose targets may share a node by chance.
    if len(ends) == 1 and (len(starts) > 1 or (len(peers) >= _LEAST_PEERS_ON_NODE and starts != ends)):
        node, kind = ends.pop(), "node_unreached"
    elif len(starts) == 1:
        node, kind = starts.pop(), "node_path"
    else:
        return
    if node:
        lead, playbook = errors[0], situation.playbook(kind, node)
        facts = {"node": node, "value": listed(peers)}
        sufferers = tuple(dict.fromkeys(error.entity for error in errors))
        yield Explanation(node, lead.entity, playbook, lead, _WEIGHT, tuple(errors[1:]), sufferers, facts)
