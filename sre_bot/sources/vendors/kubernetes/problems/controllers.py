"""Deployments and their like: pods that are refused, a scale of zero, and rollouts that do not finish."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from sre_bot.sources.vendors.kubernetes import objects, pods, scaling
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import containers, scheduling
from sre_bot.sources.vendors.kubernetes.problems.problem import (
    CERTAIN,
    HINT,
    LIKELY,
    MAYBE_MEANT,
    SYMPTOM,
    Problem,
)
from sre_bot.text.figures import counted, listed

_QUOTA = re.compile(r"(?:exceeded|failed) quota: ([\w.-]*\w)")
_SILENT_WEBHOOK = re.compile(r'failed calling webhook "([^"]+)"')
_REFUSALS = (
    (r"(?:maximum|minimum) \S+ usage per|limit to request ratio", "a LimitRange refuses its pods' resources"),
    (r"violates PodSecurity", "the namespace's Pod Security level refuses its pods"),
    (r'admission webhook "([^"]+)" denied', "the admission webhook `{}` refuses its pods"),
    (r"ValidatingAdmissionPolicy '([^']+)'", "the admission policy `{}` refuses its pods"),
    (r"no PriorityClass with name (\S+)", "its priority class `{}` does not exist"),
    (r'RuntimeClass "([^"]+)" not found', "its runtime class `{}` does not exist"),
    (r"in namespace (\S+) because it is being terminated", "its namespace `{}` is being deleted"),
)
_SCALES_ON_DEMAND = ("keda.sh/", "knative.dev/", "downscaler/")
_RECENT = timedelta(hours=2)
_LATELY = timedelta(minutes=15)
_TIMES_OVER = 4
"""Pods must be replaced this many times over, since draining nodes moves each once or twice."""
_TIME_TO_NOTICE = timedelta(seconds=45)


def controller_problems(inventory: ClusterInventory, called: set[ClusterWorkload]) -> Iterator[Problem]:
    for workload in inventory.workloads:
        if workload.item["kind"] != workload.kind or workload.kind == "pod" or workload.is_job:
            # A ReplicaSet reports refused pods even if its Deployment cannot be listed.
            found = refusal(workload, inventory) if workload.item["kind"] == "replicaset" else None
        elif workload.item["spec"].get("replicas") == 0:
            found = _scaled_to_zero(workload, inventory, workload in called)
        else:
            found = (
                refusal(workload, inventory)
                or _on_no_node(workload, workload in called)
                or _stalled(workload, inventory)
                or _replaced(workload, inventory)
            )
        if found:
            yield replace(found, workload=workload)


def _wanted(workload: ClusterWorkload) -> int:
    item = workload.item
    return int(item["spec"].get("replicas", objects.status(item).get("desiredNumberScheduled", 1)))


def refusal(workload: ClusterWorkload, inventory: ClusterInventory) -> Problem | None:
    """Why the API server refuses the workload's pods. Old events count only while pods are missing."""
    said: list[tuple[str, datetime | None]] = []
    for maker in inventory.replica_sets(workload) or [workload.item]:
        wanted = maker["spec"].get("replicas", _wanted(workload))
        own = (maker["kind"], objects.name(maker))
        if wanted > sum(objects.controller(pod) == own for pod in workload.pods):
            failure = objects.condition(maker, "ReplicaFailure")
            said += [(one.message, one.first) for one in inventory.warnings(maker, "FailedCreate")]
            said += [(failure["message"], objects.changed(failure))] if failure.get("message") else []
    progress = objects.condition(workload.item, "Progressing")
    if (reason := progress.get("reason")) == "ReplicaSetCreateError":
        said += [(one.message, one.first) for one in inventory.warnings(workload.item, reason)]
        said += [(progress["message"], objects.changed(progress))] if progress.get("message") else []
    for message, since in said:
        if found := refused(message, workload.namespace, inventory):
            return replace(found, since=since, strength=LIKELY if workload.is_serving else CERTAIN)
    return None


def refused(message: str, namespace: str, inventory: ClusterInventory) -> Problem | None:
    if quota := _QUOTA.search(message):
        how = "requires requests or limits that its pods lack" if "must specify" in message else "is used up"
        summary = f"its pods cannot be created: the quota `{quota[1]}` {how}"
        return Problem("namespace_quota", summary, message, object=f"resourcequota/{quota[1]}")
    if containers.MISSING_ACCOUNT.search(message):
        return containers.missing_account(message, namespace, inventory)
    if webhook := _SILENT_WEBHOOK.search(message):
        how = "has a certificate that is not trusted" if "x509" in message else "does not answer"
        summary = f"the admission webhook `{webhook[1]}` {how}, so no pod is created"
        return Problem("webhook", summary, message)
    for pattern, words in _REFUSALS:
        if found := re.search(pattern, message):
            return Problem("admission", words.format(*found.groups()), message)
    return Problem("admission", "its pods cannot be created", message)


def _scaled_to_zero(
    workload: ClusterWorkload, inventory: ClusterInventory, is_called: bool
) -> Problem | None:
    services = inventory.services_of(workload)
    if scaling.is_autoscaled_to_zero(workload, inventory) or any(
        mark in name
        for name in (*objects.all_labels(workload.item), *objects.annotations(workload.item))
        for mark in _SCALES_ON_DEMAND
    ):
        return None
    if services and all(any(one.pods for one in inventory.backends(service)) for service in services):
        # Another workload has taken over, as in a blue-green release.
        return None
    last = next((one for one in scaling.scalings(workload, inventory) if one.after == 0), None)
    is_recent = last is not None and inventory.now - last.time < _RECENT
    strength = CERTAIN if is_recent and services else LIKELY if is_recent or is_called else MAYBE_MEANT
    return Problem(
        "scaled_to_zero",
        "scaled to 0 replicas",
        last.message if last else f"{workload.reference} has spec.replicas: 0",
        strength,
        since=last.time if last else None,
        facts={"replicas": str(last.before)} if last and last.before else {},
    )


def _replaced(workload: ClusterWorkload, inventory: ClusterInventory) -> Problem | None:
    """Pods that something else keeps deleting: the controller has made far more than it removed."""
    for maker in inventory.replica_sets(workload):
        made, removed = (
            [one for one in inventory.events(maker, reason) if inventory.now - one.last < _LATELY]
            for reason in ("SuccessfulCreate", "SuccessfulDelete")
        )
        # An event's count includes everything since it first occurred.
        created = sum(one.count for one in made if inventory.now - one.first < _LATELY)
        lost = created - sum(one.count for one in removed) - (wanted := maker["spec"].get("replicas", 1))
        if wanted and lost >= _TIMES_OVER * wanted:
            summary = f"something keeps deleting its pods: {lost} were replaced within 15 minutes"
            since = min(one.first for one in made)
            return Problem("replaced", summary, made[0].message, SYMPTOM, decisive=False, since=since)
    return None


def _on_no_node(workload: ClusterWorkload, is_called: bool) -> Problem | None:
    """A DaemonSet that fits no node. It counts only if called, since one for absent hardware is normal."""
    if not is_called or workload.pods or objects.status(workload.item).get("desiredNumberScheduled") != 0:
        return None
    rules = listed(scheduling.node_rules(workload.spec))
    summary = f"its daemon set has no pods: no node matches its {rules} and its tolerations"
    return Problem("scheduling", summary, "desiredNumberScheduled: 0", LIKELY)


def _stalled(workload: ClusterWorkload, inventory: ClusterInventory) -> Problem | None:
    item, status = workload.item, objects.status(workload.item)
    progress = objects.condition(item, "Progressing")
    if status.get("abort") or status.get("phase") == "Degraded" or progress.get("status") == "False":
        said = status.get("message") or progress.get("message", "")
        summary = f"its rollout {'was aborted' if status.get('abort') else 'has stalled'}"
        return Problem(
            "stalled_rollout", summary, said, HINT, decisive=False, since=objects.changed(progress)
        )
    # Old pods may take a while to go before new ones come, but a first replica set is made at once.
    has_run = inventory.replica_sets(workload) if workload.kind == "deployment" else status
    patience = pods.TIME_TO_START if has_run else _TIME_TO_NOTICE
    if workload.pods or not _wanted(workload) or inventory.now - objects.last_written(item) < patience:
        return None
    if not inventory.was_read("pods", workload.namespace):
        return None
    is_paused = item["spec"].get("paused") or progress.get("reason") == "DeploymentPaused"
    why = "it is paused" if is_paused else "its controller has made none"
    said = objects.explain(objects.bad_conditions(item)) or ""
    if ready := status.get("readyReplicas"):
        # Other kinds may keep their pods under another name.
        if not inventory.replica_sets(workload):
            return None
        why = "it has none, and the controller manager has not noticed"
        said = f"{workload.reference} still reports readyReplicas: {ready}"
    summary, is_needed = (
        f"it wants {counted(_wanted(workload), 'pod')}, but {why}",
        bool(inventory.services_of(workload)),
    )
    return Problem("stalled_rollout", summary, said, SYMPTOM if is_needed else HINT, decisive=is_needed)
