"""A world's workloads as the objects that Kubernetes' controllers would have made."""

import json
import uuid
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random
from typing import Any

from sre_bot.demo.vendors.strict_api import stamp
from sre_bot.demo.world import Revision, Workload, World

Object = dict[str, Any]

NODES = ("node-a", "node-b", "node-c")
_ALPHABET = "bcdfghjklmnpqrstvwxz2456789"
_EXIT_CODES = {"OOMKilled": 137, "Error": 1}
_REVISION = "deployment.kubernetes.io/revision"


def _suffix(seed: str, length: int) -> str:
    return "".join(Random(seed).choices(_ALPHABET, k=length))


def _replica_set_name(service: str, revision: int) -> str:
    return f"{service}-{_suffix(f'{service} {revision}', 10)}"


def _pod_name(workload: Workload, index: int) -> str:
    owner = _replica_set_name(workload.service, len(workload.revisions))
    return f"{owner}-{_suffix(f'{owner} {index}', 5)}"


def pod_labels(world: World, service: str) -> dict[str, str]:
    """The labels that metrics carry for a service's first pod."""
    workload = next((one for one in world.workloads if one.service == service), None)
    workload = workload or Workload(service, "default", [])
    return {"namespace": workload.namespace, "pod": _pod_name(workload, 0), "container": service}


def _metadata(workload: Workload, name: str, created: datetime, owner: Object | None = None) -> Object:
    metadata = {
        "name": name,
        "namespace": workload.namespace,
        "uid": str(uuid.uuid5(uuid.NAMESPACE_URL, name)),
        "creationTimestamp": stamp(created),
        "labels": {"app": workload.service},
    }
    if owner is None:
        return metadata
    labels = owner["metadata"]["labels"]
    if owner["kind"] == "Deployment":
        labels = labels | {"pod-template-hash": name.rpartition("-")[2]}
    reference = {key: owner["metadata"][key] for key in ("name", "uid")}
    reference |= {"apiVersion": "apps/v1", "kind": owner["kind"], "controller": True}
    return metadata | {"labels": labels, "ownerReferences": [reference]}


def _pod_spec(workload: Workload, revision: Revision) -> Object:
    container = {
        "name": workload.service,
        "image": revision.image,
        "command": revision.command,
        "env": [{"name": name, "value": value} for name, value in revision.env.items()],
        "resources": {"limits": revision.limits, "requests": revision.requests},
    }
    return {"containers": [{key: value for key, value in container.items() if value}]}


def _controller(kind: str, metadata: Object, workload: Workload, number: int) -> Object:
    replicas = workload.replicas if number == len(workload.revisions) else 0
    ready = 0 if workload.fault else replicas
    labels = metadata["labels"]
    template = {"metadata": {"labels": labels}, "spec": _pod_spec(workload, workload.revisions[number - 1])}
    spec = {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}
    annotations = {_REVISION: str(number)}
    updated = {"updatedReplicas": replicas} if kind == "Deployment" else {}
    if kind == "Deployment":
        annotations["kubectl.kubernetes.io/last-applied-configuration"] = json.dumps({"spec": spec})
    return {
        "apiVersion": "apps/v1",
        "kind": kind,
        "metadata": metadata | {"annotations": annotations},
        "spec": spec,
        "status": {"replicas": replicas, **({"readyReplicas": ready} if ready else {}), **updated},
    }


def _container_state(workload: Workload, pod: str, now: datetime) -> Object:
    newest = workload.revisions[-1]
    if workload.fault is None:
        return {"state": {"running": {"startedAt": stamp(newest.time)}}}
    if workload.fault == "ImagePullBackOff":
        message = f'Back-off pulling image "{newest.image}"'
        return {"state": {"waiting": {"reason": workload.fault, "message": message}}}
    message = f"back-off 5m0s restarting failed container={workload.service} pod={pod}_{workload.namespace}"
    ended = {
        "reason": workload.fault,
        "exitCode": _EXIT_CODES[workload.fault],
        "startedAt": stamp(now - timedelta(seconds=75)),
        "finishedAt": stamp(now - timedelta(seconds=70)),
    }
    return {
        "state": {"waiting": {"reason": "CrashLoopBackOff", "message": message}},
        "lastState": {"terminated": ended},
    }


def _pod(workload: Workload, index: int, owner: Object, now: datetime) -> Object:
    name, newest = _pod_name(workload, index), workload.revisions[-1]
    container = {
        "name": workload.service,
        "image": newest.image,
        "imageID": "",
        "ready": not workload.fault,
        "restartCount": workload.restarts,
        **_container_state(workload, name, now),
    }
    ready = {
        "type": "Ready",
        "status": str(not workload.fault),
        "lastTransitionTime": stamp(workload.fault_since or newest.time),
    }
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": _metadata(workload, name, newest.time, owner),
        "spec": _pod_spec(workload, newest) | {"nodeName": NODES[index % len(NODES)]},
        "status": {
            "phase": "Pending" if workload.fault == "ImagePullBackOff" else "Running",
            "conditions": [ready],
            "containerStatuses": [container],
        },
    }


def _event(workload: Workload, pod: Object, now: datetime) -> Object:
    name, newest = pod["metadata"]["name"], workload.revisions[-1]
    if workload.fault is None:
        kind, reason, message = "Normal", "Started", f"Started container {workload.service}"
    elif workload.fault == "ImagePullBackOff":
        kind, reason = "Warning", "Failed"
        message = f'Failed to pull image "{newest.image}": rpc error: code = NotFound desc = not found'
    else:
        kind, reason = "Warning", "BackOff"
        message = f"Back-off restarting failed container {workload.service} in pod {name}"
    first = workload.fault_since or newest.time
    return {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"name": f"{name}.1", "namespace": workload.namespace},
        "involvedObject": {"kind": "Pod", "name": name, "namespace": workload.namespace},
        "type": kind,
        "reason": reason,
        "message": message,
        "count": max(workload.restarts, 1),
        "firstTimestamp": stamp(first),
        "lastTimestamp": stamp(now - timedelta(seconds=20) if workload.fault else first),
    }


def _node(name: str) -> Object:
    conditions = [{"type": "Ready", "status": "True"}, {"type": "MemoryPressure", "status": "False"}]
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name},
        "spec": {},
        "status": {
            "conditions": conditions,
            "allocatable": {"cpu": "4", "memory": "16Gi"},
            "nodeInfo": {"kubeletVersion": "v1.34.3"},
        },
    }


def objects(world: World) -> Iterator[Object]:
    yield from map(_node, NODES)
    for workload in world.workloads:
        metadata = _metadata(workload, workload.service, workload.revisions[0].time)
        deployment = _controller("Deployment", metadata, workload, len(workload.revisions))
        yield deployment
        for number, revision in enumerate(workload.revisions, 1):
            name = _replica_set_name(workload.service, number)
            metadata = _metadata(workload, name, revision.time, deployment)
            yield (replica_set := _controller("ReplicaSet", metadata, workload, number))
        for index in range(workload.replicas):
            yield (pod := _pod(workload, index, replica_set, world.now))
            yield _event(workload, pod, world.now)
