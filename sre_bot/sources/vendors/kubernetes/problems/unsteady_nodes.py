"""Nodes that are ready, with pods that are ready, and that show signs of trouble all the same."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.events import ClusterEvent
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import probes
from sre_bot.sources.vendors.kubernetes.problems.new_warnings import new_warning
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, SYMPTOM, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object

_LATELY = timedelta(minutes=15)
_SEVERAL = 3

_Timeouts = dict[ClusterWorkload, ClusterEvent]


def unsteady_nodes(inventory: ClusterInventory) -> Iterator[Problem]:
    timeouts: dict[str, _Timeouts] = defaultdict(dict)
    for pod in filter(pods.is_live, inventory.all("pods")):
        for event in probes.late_timeouts(pod, inventory)[:1]:
            timeouts[pod["spec"].get("nodeName", "")][inventory.workload_of(pod)] = event
    for node in inventory.all("nodes"):
        if objects.bad_conditions(node) or not (residents := inventory.workloads_on(objects.name(node))):
            continue
        if found := _flapping(node, inventory) or _slow(node, timeouts) or _warning(node, inventory):
            facts = {"node": objects.name(node)}
            yield replace(found, object=objects.reference(node), affected=residents, facts=facts)


def _flapping(node: Object, inventory: ClusterInventory) -> Problem | None:
    """A node that was NotReady several times. Once may be only a restart of its kubelet."""
    for event in inventory.events(node, "NodeNotReady"):
        is_often = event.count > 1 and event.last - event.first < event.count * _LATELY
        if is_often and inventory.now - event.last < _LATELY:
            summary = f"the node is ready now, but has been not ready {event.count} times"
            return Problem("node", summary, event.message, SYMPTOM, decisive=False, since=event.first)
    return None


def _slow(node: Object, timeouts: dict[str, _Timeouts]) -> Problem | None:
    own = timeouts.get(objects.name(node), {})
    on_other_nodes = sum(map(len, timeouts.values())) - len(own)
    if len(own) < _SEVERAL or _SEVERAL * on_other_nodes >= len(own):
        return None
    first = min(own.values(), key=lambda event: event.first)
    summary = f"the probes of {len(own)} workloads on the node time out, so suspect its network or its load"
    return Problem("node", summary, first.message, SYMPTOM, decisive=False, since=first.first)


def _warning(node: Object, inventory: ClusterInventory) -> Problem | None:
    if event := new_warning(node, inventory):
        summary = f"the node has begun to warn of {event.reason}"
        return Problem("node", summary, event.message, HINT, decisive=False, since=event.first)
    return None
