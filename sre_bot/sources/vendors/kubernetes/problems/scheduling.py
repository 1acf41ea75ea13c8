"""Which constraint keeps a pod off every node."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory
from sre_bot.sources.vendors.kubernetes.problems import volumes
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, LIKELY, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object
from sre_bot.text.figures import listed

_SCHEDULER_IS_LATE = timedelta(seconds=45)
_NODE_IS_COMING = timedelta(minutes=5)
_DISPLACING = timedelta(minutes=15)
_NODE_FAILED = re.compile(r"node\.kubernetes\.io/(?:not-ready|unreachable|network-unavailable|\w+-pressure)")
_OF_A_CLAIM = re.compile(r"persistent ?volume|VolumeBinding", re.IGNORECASE)
_OBJECTION = re.compile(r"(?:available: |, )\d+ ((?:[^,{]|\{[^}]*\})+)")
_FIRST_FILTERS = re.compile(r"unschedulable|taint|node affinity|selector|satisfy plugin|PreFilter")
_SCALING_UP = ("TriggeredScaleUp", "Nominated")
_LATER_FILTERS = (
    (r"didn't have free ports", "its host port is taken on every node that fits"),
    (
        r"volume node affinity conflict|no available volume zone|PersistentVolume's node affinity",
        "its volume is in another zone or on another node",
    ),
    (r"exceed max volume count", "no node can attach another volume"),
    (r"ReadWriteOncePod", "another pod holds its volume, which only one pod may use"),
    (r"anti-affinity", "pod anti-affinity rules out every node that fits"),
    (r"match pod affinity", "no node runs a pod that its pod affinity asks for"),
    (r"topology spread", "its topology spread constraints cannot be met"),
    (r"Too many pods", "the nodes that fit are at their limit of pods"),
)


def unscheduled(pod: Object, inventory: ClusterInventory) -> Problem | None:
    condition, age = objects.condition(pod, "PodScheduled"), inventory.now - objects.created(pod)
    events = inventory.warnings(pod, "FailedScheduling")
    said = condition.get("message") or next((one.message for one in events), "")
    if gates := [one["name"] for one in pod["spec"].get("schedulingGates") or ()]:
        found = Problem("scheduling", f"its pods wait at the scheduling gate `{gates[0]}`", said, HINT)
        # A queue of batch work holds its pods at a gate, but nothing calls those.
        workload = inventory.workload_of(pod)
        is_awaited = inventory.services_of(workload) and not workload.is_serving
        return found if age > (_SCHEDULER_IS_LATE if is_awaited else _NODE_IS_COMING) else None
    if not said and volumes.is_being_provisioned(pod, inventory):
        return volumes.claim_problem(pod, inventory) if age > pods.TIME_TO_START else None
    if not said:
        return _unnoticed(pod) if age > _SCHEDULER_IS_LATE else None
    if age < _NODE_IS_COMING and inventory.events(pod, *_SCALING_UP):
        return None
    # The rest of the message is about preemption, which is seldom the cause.
    said = re.split(r"\.? (?:no new claims to deallocate, )?preemption:", said)[0]
    if _OF_A_CLAIM.search(said) and (claim := volumes.claim_problem(pod, inventory)):
        return replace(claim, quote="; ".join(filter(None, (said, claim.quote))))
    found = _constraint(pod, said, inventory)
    if preemption := _preemption(pod, inventory):
        summary = f"{found.summary}, since a pod of higher priority preempted it".lstrip(", ")
        found = replace(found, summary=summary, quote=f"{said}; {preemption}")
    if node := _displaced_from(pod, said, inventory):
        found = replace(found, facts={"node": node})
    return replace(found, summary=f"its pods cannot be scheduled{found.summary and f': {found.summary}'}")


def _preemption(pod: Object, inventory: ClusterInventory) -> str | None:
    """The message of a preemption of the pod that this one replaces."""
    siblings = objects.name(pod).rpartition("-")[0]
    for name, event in inventory.preemptions(objects.namespace(pod)):
        if name.rpartition("-")[0] == siblings and abs(objects.created(pod) - event.last) < _DISPLACING:
            return event.message
    return None


def _displaced_from(pod: Object, said: str, inventory: ClusterInventory) -> str | None:
    """A node that suited the pod, and failed around the time that the pod was created."""
    if not _NODE_FAILED.search(said):
        return None
    for node in inventory.all("nodes"):
        times = filter(None, map(objects.changed, objects.bad_conditions(node)))
        if any(abs(objects.created(pod) - time) < _DISPLACING for time in times) and (
            _is_wanted(node, pod["spec"]) and objects.created(pod) > objects.created(node)
        ):
            return objects.name(node)
    return None


def _unnoticed(pod: Object) -> Problem:
    quote = f"{objects.name(pod)} is Pending, with no node, no PodScheduled condition and no event"
    scheduler = pod["spec"].get("schedulerName", "default-scheduler")
    if scheduler != "default-scheduler":
        return Problem(
            "scheduling", f"its pods wait for the scheduler `{scheduler}`, which does not answer", quote
        )
    summary = "the scheduler is not placing new pods on any node"
    return Problem("scheduler", summary, quote, LIKELY, object="component/kube-scheduler")


def _constraint(pod: Object, said: str, inventory: ClusterInventory) -> Problem:
    """The scheduler lists each node's first objection. The last filter that any node reached decides."""
    spec = pod["spec"]
    if words := next((words for pattern, words in _LATER_FILTERS if re.search(pattern, said)), None):
        return Problem("scheduling", words, said)
    if lacking := re.findall(r"Insufficient ([\w./-]*\w)", said):
        asked = objects.quantities(
            max(spec["containers"], key=lambda one: _request(one, lacking[0])), "requests"
        )
        return Problem("scheduling", f"insufficient {listed(lacking)} on the nodes for `{asked}`", said)
    if "PersistentVolumeClaim" in said or "persistentvolumeclaim" in said:
        return Problem("volume", "its volume claim is missing or not bound", said)
    if others := [one for one in _OBJECTION.findall(said) if not _FIRST_FILTERS.search(one)]:
        return Problem("scheduling", f"`{others[0].rstrip('.')}`", said)
    nodes = inventory.all("nodes")
    matching = [node for node in nodes if _is_wanted(node, spec)]
    if "node affinity/selector" in said and not any(map(_is_for_workloads, matching)):
        return Problem("scheduling", f"no usable node matches its {listed(node_rules(spec))}", said)
    usable = list(filter(_is_for_workloads, matching)) or matching
    cordoned = [objects.name(node) for node in usable if node["spec"].get("unschedulable")]
    taints = [
        taint for node in usable if objects.name(node) not in cordoned for taint in _repelling(node, spec)
    ]
    if taints or ("taint" in said and not cordoned):
        named = f" `{listed(taints)}`" if taints else ""
        return Problem("scheduling", f"it does not tolerate the nodes' taint{named}", said)
    if cordoned or "unschedulable" in said:
        facts = {"node": cordoned[0]} if cordoned else {}
        return Problem(
            "cordon", f"the nodes are cordoned{f' ({listed(cordoned)})' * bool(cordoned)}", said, facts=facts
        )
    return Problem("scheduling", "", said)


def _request(container: Object, resource: str) -> float:
    return objects.amount(container.get("resources", {}).get("requests", {}).get(resource))


def _is_for_workloads(node: Object) -> bool:
    labels = objects.labels(node)
    roles = {name.rpartition("/")[2] for name in labels if name.startswith("node-role.")}
    return {*roles, labels.get("kubernetes.io/role")}.isdisjoint(("master", "control-plane"))


def _terms(spec: Object) -> list[Object]:
    affinity = (spec.get("affinity") or {}).get("nodeAffinity") or {}
    terms: list[Object] = affinity.get("requiredDuringSchedulingIgnoredDuringExecution", {}).get(
        "nodeSelectorTerms", []
    )
    return terms


def _is_wanted(node: Object, spec: Object) -> bool:
    labels, terms = objects.labels(node), _terms(spec)
    return (spec.get("nodeSelector") or {}).items() <= labels.items() and (
        not terms or any(objects.selects(term, labels) for term in terms)
    )


def node_rules(spec: Object) -> Iterator[str]:
    if spec.get("nodeSelector"):
        yield f"node selector `{objects.pairs(spec['nodeSelector'])}`"
    for term in _terms(spec):
        for one in term.get("matchExpressions") or ():
            yield f"node affinity `{' '.join([one['key'], one['operator'], *one.get('values', ())])}`"
    if not spec.get("nodeSelector") and not _terms(spec):
        yield "node affinity or selector"


def _repelling(node: Object, spec: Object) -> Iterator[str]:
    for taint in node["spec"].get("taints") or ():
        is_tolerated = any(
            one.get("key") in (None, taint["key"])
            and one.get("effect") in (None, taint["effect"])
            and (one.get("operator") == "Exists" or one.get("value", "") == taint.get("value", ""))
            for one in spec.get("tolerations") or ()
        )
        if taint["effect"] != "PreferNoSchedule" and not is_tolerated:
            yield objects.taint(taint)
