"""Nodes that have failed, and what they take with them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import probes
from sre_bot.sources.vendors.kubernetes.problems.problem import CERTAIN, HINT, LIKELY, SYMPTOM, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object

_JOINING = timedelta(minutes=5)
_LEAVING = ("ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption")
_NOT_THE_NODES = ("memory", "missing_config", "start_command", "image", "service_account", "cordon")
_OF_THE_RUNTIME = re.compile(
    r"no space left on device|read-only file system|input/output error|too many open files"
    r"|(?:containerd|crio|docker)\.sock|cannot allocate memory|resource temporarily unavailable",
    re.IGNORECASE,
)
"""When the runtime says this, the node has run out of something, whichever container it was making."""
_LATELY = timedelta(minutes=15)
_SERVICE_PROXIES = ("kube-proxy", "cilium", "kube-router", "node-local-dns")
_SEVERAL = 3


def _failed(node: Object, inventory: ClusterInventory, own: list[Problem]) -> Problem | None:
    name, bad = objects.name(node), objects.bad_conditions(node)
    is_leaving = "deletionTimestamp" in node["metadata"] or any(
        one["key"] in _LEAVING for one in node["spec"].get("taints") or ()
    )
    if not bad or is_leaving or inventory.now - objects.created(node) < _JOINING:
        return None
    ready = next((one for one in bad if one["type"] == "Ready"), None)
    if ready is None:
        summary = (
            f"the node has {bad[0]['type']}"
            if bad[0]["status"] == "True"
            else f"the node is not {bad[0]['type']}"
        )
    elif ready["status"] == "Unknown":
        summary = "the node is unreachable: its kubelet has stopped reporting"
    else:
        summary = "the node is not ready"
    # When the kubelet falls silent, every condition says the same.
    shown = [ready] if ready else bad
    since = objects.changed(shown[0])
    is_since = [one for one in inventory.warnings(node) if since and one.last > since - _JOINING]
    told = [one.message for one in is_since[:1]] + [
        one.quote for one in own if one.fault in ("pod_network", "eviction")
    ]
    quote = "; ".join([objects.explain(shown) or "", *told[:1]])
    affected = tuple(
        dict.fromkeys((*(one.workload for one in own if one.workload), *inventory.workloads_on(name)))
    )
    is_felt = bool(own) or (ready is not None and any(one.kind != "daemonset" for one in affected))
    return Problem(
        "node", summary, quote, CERTAIN if is_felt else HINT, decisive=is_felt, since=since, affected=affected
    )


def _shared(name: str, inventory: ClusterInventory, own: list[Problem], elsewhere: int) -> Problem | None:
    """A fault of a node that reports Ready: its agent is broken, it rebooted, or all failures are on it."""
    residents = inventory.workloads_on(name)
    for one in own:
        agent = one.workload
        if (
            agent
            and agent.kind == "daemonset"
            and agent.namespace == "kube-system"
            and agent.spec.get("hostNetwork")
        ):
            # Pods stay ready when Services stop working on their node.
            is_felt = len(own) > 1 or (agent.name.startswith(_SERVICE_PROXIES) and one.strength > HINT)
            return replace(
                one,
                fault="node",
                summary=f"{agent.name} is down on the node",
                quote=f"{one.summary}: {one.quote}",
                strength=LIKELY if is_felt else HINT,
                decisive=is_felt,
                workload=None,
                affected=residents,
            )
    unhealthy = tuple(dict.fromkeys(one.workload for one in own if one.workload))
    node = inventory.get("nodes", "", name)
    reboot = next(iter(inventory.warnings(node, "Rebooted") if node else ()), None)
    if reboot and inventory.now - reboot.last < _LATELY:
        return Problem(
            "node",
            "the node rebooted",
            reboot.message,
            LIKELY,
            decisive=True,
            since=reboot.last,
            affected=residents,
        )
    if unclaimed := next((one for one in own if one.fault == "node"), None):
        return replace(unclaimed, workload=None, affected=unhealthy)
    without_network = [one for one in own if one.fault == "pod_network"]
    if len(without_network) > 1:
        return replace(
            without_network[0],
            fault="node",
            summary="the node cannot set up pods",
            workload=None,
            affected=unhealthy,
        )
    others_run = len(inventory.all("pods")) - len(inventory.residents(name)) >= _SEVERAL
    if len(unhealthy) >= _SEVERAL and 2 * len(unhealthy) > len(residents) and not elsewhere and others_run:
        summary = f"{len(unhealthy)} of the node's {len(residents)} workloads fail, and none on other nodes"
        # Pods that fail together may only share a callee. Probes that time out point to the node.
        is_silent = all(one.fault == "probe" and probes.TIMED_OUT.search(one.quote) for one in own)
        summary += "; their probes time out, so suspect its network or its load" * is_silent
        events = inventory.warnings(node) if node else []
        quote = "; ".join([*(one.message for one in events[:1]), own[0].quote])
        return Problem(
            "node", summary, quote, SYMPTOM + 0.1, decisive=is_silent, since=own[0].since, affected=unhealthy
        )
    return None


def _exhaustion(problem: Problem, inventory: ClusterInventory) -> Problem | None:
    """The problem restated as the node's, if the node ran out of something."""
    if problem.fault in ("image", "start_command") and _OF_THE_RUNTIME.search(problem.quote):
        return replace(problem, summary="the node cannot start containers")
    node = inventory.get("nodes", "", problem.facts["node"])
    # The kubelet reports this only when the whole node ran out, not when a container reached its limit.
    kills = inventory.warnings(node, "SystemOOM") if node and problem.fault == "memory" else []
    if kills and inventory.now - kills[0].last < _LATELY:
        return replace(problem, summary="the node ran out of memory", quote=kills[0].message)
    return None


def _exhausted(own: list[Problem], inventory: ClusterInventory) -> Problem | None:
    signs = [sign for one in own if (sign := _exhaustion(one, inventory))]
    if len(unhealthy := tuple(dict.fromkeys(one.workload for one in signs if one.workload))) < 2:
        return None
    return replace(signs[0], fault="node", strength=LIKELY, decisive=True, workload=None, affected=unhealthy)


def with_nodes(of_pods: Sequence[Problem], inventory: ClusterInventory) -> Iterator[Problem]:
    """The problems of nodes, in place of those that they cause in their pods."""
    by_node = defaultdict(list)
    for one in of_pods:
        if one.facts.get("node") and (one.fault not in _NOT_THE_NODES or _exhaustion(one, inventory)):
            by_node[one.facts["node"]].append(one)
    total, explained = sum(map(len, by_node.values())), set[int]()
    for name in sorted({*by_node, *map(objects.name, inventory.all("nodes"))}):
        node, own = inventory.get("nodes", "", name), by_node.get(name, [])
        found = (node and _failed(node, inventory, own)) or (
            own and (_exhausted(own, inventory) or _shared(name, inventory, own, total - len(own)))
        )
        if found:
            yield replace(found, object=f"node/{name}", facts={"node": name})
            explained.update(map(id, own if found.decisive else ()))
    yield from (one for one in of_pods if id(one) not in explained)


def is_cluster_dns(workload: ClusterWorkload) -> bool:
    return (
        workload.namespace == "kube-system" and objects.labels(workload.sample).get("k8s-app") == "kube-dns"
    )
