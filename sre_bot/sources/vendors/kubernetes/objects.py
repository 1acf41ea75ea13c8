"""What pods and their controllers have in common. Nothing here reads `env` or an annotation."""

import shlex
from collections.abc import Collection

from sre_bot.sources.vendors.kubernetes.cluster import Object

_NAME_LABELS = ("app.kubernetes.io/name", "app", "k8s-app")


def pod_spec(item: Object) -> Object:
    """Of a pod, of a controller, or of a controller revision."""
    spec: Object = item.get("data", item)["spec"]
    return spec["template"]["spec"] if "template" in spec else spec


def owner(item: Object) -> tuple[str, str] | None:
    """The kind and name of the workload. A deployment's pods skip their replica set."""
    metadata = item["metadata"]
    found = next((one for one in metadata.get("ownerReferences", ()) if one.get("controller")), None)
    if found is None or found["kind"] == "Node":
        return None
    if found["kind"] == "ReplicaSet" and "pod-template-hash" in metadata.get("labels", {}):
        return "deployment", found["name"].rpartition("-")[0]
    return found["kind"].lower(), found["name"]


def service(item: Object, asked: Collection[str] = ()) -> str:
    """Alerts name a workload by a label, by its own name or by a container, so it answers to each."""
    labels = item["metadata"].get("labels", {})
    kind, name = owner(item) or ("", item["metadata"]["name"])
    # A cron job names its jobs after the minute.
    stem, _, ending = name.rpartition("-")
    name = stem if kind == "job" and stem and ending.isdigit() else name
    labelled = [labels[label] for label in _NAME_LABELS if labels.get(label)]
    # A chart that many services share puts its own name in the label.
    usual = labels.get("tags.datadoghq.com/service") or next((one for one in labelled if one in name), name)
    others = (name, *labelled, *(container["name"] for container in pod_spec(item)["containers"]))
    return next((str(one) for one in (usual, *others) if one in asked), str(usual))


def quantities(container: Object, kind: str) -> str | None:
    """`kind` is limits or requests."""
    amounts = container.get("resources", {}).get(kind, {})
    return " ".join(f"{name}={amount}" for name, amount in sorted(amounts.items())) or None


def command(container: Object) -> str | None:
    return shlex.join([*container.get("command", ()), *container.get("args", ())]) or None


def problems(item: Object) -> list[Object]:
    """The conditions that are not as they should be."""
    good = ("Ready", "Available", "Progressing", "PodScheduled")
    return [
        one
        for one in item.get("status", {}).get("conditions", ())
        if (
            one["status"] != "True"
            if one["type"] in good
            else one["status"] == "True" and _is_fault(one["type"])
        )
    ]


def _is_fault(condition: str) -> bool:
    return condition.endswith(("Failure", "Pressure", "Unavailable"))


def explain(conditions: list[Object]) -> str | None:
    said = (
        f"{one['type']}={one['status']} {one.get('message') or one.get('reason', '')}" for one in conditions
    )
    return "; ".join(one.strip() for one in said) or None
