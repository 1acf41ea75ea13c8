"""The first thing that keeps each pod from serving, reported once for its workload."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import containers, scheduling
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, LIKELY, SYMPTOM, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object

_VOLUME_EVENTS = ("FailedMount", "FailedAttachVolume", "FailedMapVolume")
_SANDBOX_EVENTS = ("FailedCreatePodSandBox", "NetworkNotReady", "FailedCreatePodContainer")
_RETRYING = timedelta(seconds=45)
"""A mount or a sandbox often fails once and then works."""
_UNCLAIMED = timedelta(seconds=90)
_STUCK = timedelta(minutes=5)
_RECENT_EVICTION = timedelta(minutes=15)


def pod_problems(inventory: ClusterInventory) -> Iterator[Problem]:
    found: dict[tuple[ClusterWorkload, str], list[Problem]] = defaultdict(list)
    for pod in inventory.all("pods"):
        if problem := _problem(pod, inventory):
            workload = inventory.workload_of(pod)
            facts = {"pod": objects.name(pod), "node": pod["spec"].get("nodeName", ""), **problem.facts}
            unwell = objects.bad_conditions(pod)
            since = problem.since or (objects.changed(unwell[0]) if unwell else None) or objects.created(pod)
            found[workload, problem.fault].append(
                replace(problem, workload=workload, since=since, facts=facts)
            )
    for (workload, _), alike in found.items():
        yield _as_one(workload, alike)


def _as_one(workload: ClusterWorkload, alike: list[Problem]) -> Problem:
    """Merges a workload's pods with the same problem. It weighs less while other pods are fine."""
    worst, total = max(alike, key=lambda one: one.strength), max(len(workload.pods), len(alike))
    facts = dict(worst.facts)
    if len({one.facts["node"] for one in alike}) > 1:
        del facts["node"]
    return replace(
        worst,
        summary=worst.summary + f" ({len(alike)} of {total} pods)" * (len(alike) < total),
        strength=worst.strength * (0.7 + 0.3 * len(alike) / total),
        since=min(one.since for one in alike if one.since),
        facts=facts,
    )


def _problem(pod: Object, inventory: ClusterInventory) -> Problem | None:
    if pods.has_ended(pod):
        return _ended(pod, inventory)
    if deadline := timestamp(pod["metadata"].get("deletionTimestamp")):
        if inventory.now - deadline < _STUCK or not _waits_for_old_pods(inventory.workload_of(pod)):
            return None
        quote = f"finalizers: {', '.join(pod['metadata'].get('finalizers') or ['none'])}"
        return Problem(
            "not_ready",
            "its pod is stuck terminating, so is not replaced",
            quote,
            SYMPTOM,
            decisive=False,
            since=deadline,
        )
    if not (node := pod["spec"].get("nodeName")):
        return scheduling.unscheduled(pod, inventory)
    # A pod that is pinned to a missing node is recreated every minute, so its age says nothing.
    is_pinned = objects.pod_spec(inventory.workload_of(pod).item).get("nodeName") == node
    if inventory.lacks("nodes", "", node) and not pods.is_ready(pod):
        if is_pinned:
            return Problem("scheduling", f"its pods are bound to the node `{node}`, which does not exist")
        if inventory.all("nodes") and not inventory.workload_of(pod).is_serving:
            quote = f"{objects.name(pod)} is bound to {node}"
            return Problem("node", "the node is no longer in the cluster", quote, LIKELY)
    of_containers = [
        one for each in pods.containers(pod) if (one := containers.container_problem(each, inventory))
    ]
    if of_containers:
        return max(of_containers, key=lambda one: one.strength)
    return None if pods.is_ready(pod) else _not_started(pod, inventory)


def _waits_for_old_pods(workload: ClusterWorkload) -> bool:
    strategy = workload.item["spec"].get("strategy") or {}
    return workload.kind == "statefulset" or (strategy.get("type") == "Recreate" and not workload.pods)


def _ended(pod: Object, inventory: ClusterInventory) -> Problem | None:
    """The kubelet gives a reason when it ends a pod, or refuses one."""
    status, since = objects.status(pod), pods.ended_at(pod)
    reason, said = status.get("reason"), status.get("message", "").strip()
    if reason in (None, "Terminated", "NodeShutdown", "Shutdown") or pods.is_long_dead(pod, inventory.now):
        return None
    workload = inventory.workload_of(pod)
    is_replaced = bool(workload.pods) and all(map(pods.is_ready, workload.pods))
    if workload.is_job or (is_replaced and inventory.now - since > _RECENT_EVICTION):
        return None
    strength = SYMPTOM if is_replaced else LIKELY
    if reason != "Evicted":
        return Problem("scheduling", f"its node refuses its pods ({reason})", said, strength, since=since)
    scarce = re.search(r"low on resource: ([\w-]+)", said)
    why = (
        f": its node ran low on {scarce[1]}"
        if scarce
        else " for passing a storage limit" * ("exceeds" in said)
    )
    return Problem("eviction", f"its pods were evicted{why}", said, strength, since=since)


def _not_started(pod: Object, inventory: ClusterInventory) -> Problem | None:
    age, every = inventory.now - objects.created(pod), list(pods.containers(pod))
    if age < _RETRYING:
        return None
    latest = inventory.events(pod)[:1]
    has_got_further = any(one.reason in ("Pulling", "Pulled", "Created", "Started") for one in latest)
    if not has_got_further and not any(one.state == "running" for one in every):
        if mounts := inventory.warnings(pod, *_VOLUME_EVENTS):
            # The kubelet's own summary only says that it gave up waiting.
            said = min(mounts, key=lambda one: "timed out waiting" in one.message).message
            return (
                containers.missing_config(said, pod, inventory)
                or containers.missing_account(said, objects.namespace(pod), inventory)
                or Problem("mount", "its volume cannot be mounted", said)
            )
        if sandboxes := inventory.warnings(pod, *_SANDBOX_EVENTS):
            if containers.KILLED_FOR_MEMORY.search(said := sandboxes[0].message):
                return containers.out_of_memory(every[0], said)
            return Problem("pod_network", "its pods' sandbox or network cannot be set up", said, LIKELY)
        if age > _UNCLAIMED and not any(one.status for one in every):
            quote = (
                f"{objects.name(pod)} is bound to {pod['spec']['nodeName']}, but no container has a status"
            )
            return Problem("node", "the node's kubelet does not start its pods", quote, LIKELY)
    # A slow start is no fault while other pods serve, or if no Service leads to these.
    workload = inventory.workload_of(pod)
    is_awaited = inventory.services_of(workload) and not workload.is_serving
    if (
        is_awaited
        and latest
        and latest[0].reason == "Pulling"
        and inventory.now - latest[0].first > _UNCLAIMED
    ):
        summary = "the pull of its image does not finish"
        return Problem("image", summary, latest[0].message, HINT, decisive=False, since=latest[0].first)
    if age < (_UNCLAIMED if is_awaited and any(one.state == "running" for one in every) else _STUCK):
        return None
    said = objects.explain(objects.bad_conditions(pod)) or ""
    if waiting := next((one for one in every if one.is_init and one.state == "running"), None):
        quote = objects.command(waiting.spec) or said
        summary = f"init container `{waiting.name}` does not finish"
        return Problem(
            "not_ready", summary, quote, SYMPTOM, decisive=False, facts={"container": waiting.name}
        )
    for gate in pod["spec"].get("readinessGates") or ():
        if objects.condition(pod, gate["conditionType"]).get("status") != "True":
            return Problem(
                "not_ready", f"its readiness gate `{gate['conditionType']}` is not met", said, SYMPTOM
            )
    if any(one.state == "running" and not one.status.get("ready") for one in every):
        # Its probes were judged already, and allow it more time.
        return None
    said = next((one.message for one in inventory.warnings(pod)), said)
    return Problem("not_ready", "its pods do not become ready", said, HINT, decisive=False)
