"""What the kinds of object have in common."""

import re
import shlex
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from sre_bot.sources.times import EPOCH, timestamp
from sre_bot.sources.vendors.kubernetes.resources import Object

_DEFAULT_CONTAINER = "kubectl.kubernetes.io/default-container"
_SIDECARS = ("istio-proxy", "linkerd-proxy", "envoy", "cloud-sql-proxy", "vault-agent", "daprd")
_TEMPLATE_HASHES = {"pod-template-hash": "deployment", "rollouts-pod-template-hash": "rollout"}
_SCHEDULED_RUN = re.compile(r"(.+)-\d{8,}")
"""A CronJob's jobs end in the number of minutes since 1970."""
_SHOULD_BE_TRUE = re.compile(r"Available|Progressing|PodScheduled|(?!Containers)\w*Ready")
_SHOULD_BE_FALSE = re.compile(
    r"Failure|Pressure|Unavailable|Deadlock|Read[oO]nly|Problem|Unhealthy|^Frequent|^Corrupt|Error$"
)
_LATELY = timedelta(hours=6)
_QUANTITY = re.compile(r"([\d.]+(?:[eE][-+]?\d+)?)([a-zA-Z]*)")
_UNITS = {"": 1.0, "m": 1e-3, "u": 1e-6, "n": 1e-9, "k": 1e3}
_UNITS |= {unit: 1e3**power for power, unit in enumerate("MGTPE", 2)}
_UNITS |= {f"{unit}i": 1024.0**power for power, unit in enumerate("KMGTPE", 1)}


def name(item: Object) -> str:
    return str(item["metadata"]["name"])


def namespace(item: Object) -> str:
    return str(item["metadata"].get("namespace", ""))


def reference(item: Object) -> str:
    """Such as service/checkout."""
    return f"{item['kind']}/{name(item)}"


def labels(item: Object) -> dict[str, str]:
    return item.get("metadata", {}).get("labels") or {}


def annotations(item: Object) -> dict[str, str]:
    return item.get("metadata", {}).get("annotations") or {}


def created(item: Object) -> datetime:
    return timestamp(item["metadata"].get("creationTimestamp")) or EPOCH


def status(item: Object) -> Object:
    return item.get("status") or {}


def template(item: Object) -> Object:
    """The pod template of a controller or a controller revision. For a pod, the pod itself."""
    holder = item["data"] if item.get("kind") == "controllerrevision" else item
    spec = holder.get("spec") or {}
    found: Object = spec.get("jobTemplate", {}).get("spec", spec).get("template", item)
    return found


def pod_spec(item: Object) -> Object:
    return template(item).get("spec") or {}


def all_labels(item: Object) -> dict[str, str]:
    """Its labels and its pod template's, so that a controller and its pods get the same service name."""
    pod = template(item)
    return labels(item) if pod is item else labels(item) | labels(pod)


def main_container(item: Object) -> Object:
    containers: list[Object] = pod_spec(item).get("containers") or [{}]
    named = annotations(template(item)).get(_DEFAULT_CONTAINER)
    return min(containers, key=lambda one: (one.get("name") != named, one.get("name") in _SIDECARS))


def program(item: Object) -> str:
    """The last part of its main image's name, without the tag."""
    image: str = main_container(item).get("image", "")
    return image.partition("@")[0].rpartition("/")[2].partition(":")[0]


def controller(item: Object) -> tuple[str, str] | None:
    """The kind and name of its direct owner."""
    for one in item["metadata"].get("ownerReferences") or ():
        if one.get("controller") and one["kind"] != "Node":
            return one["kind"].lower(), one["name"]
    return None


def owner(item: Object) -> tuple[str, str] | None:
    """The kind and name of the workload. Pods skip their replica set, or their run of a cron job."""
    if (found := controller(item)) is None:
        return None
    if found[0] == "replicaset":
        for label, kind in _TEMPLATE_HASHES.items():
            if label in labels(item):
                return kind, found[1].rpartition("-")[0]
    if found[0] == "job" and (run := _SCHEDULED_RUN.fullmatch(found[1])):
        return "cronjob", run[1]
    return found


def workload(item: Object) -> tuple[str, str]:
    """A controller is its own workload, even when an operator owns it."""
    is_part = item["kind"] in ("pod", "replicaset", "controllerrevision", "job")
    return (owner(item) if is_part else None) or (item["kind"], name(item))


def quantities(container: Object, kind: str) -> str | None:
    """`kind` is limits or requests."""
    return pairs(container.get("resources", {}).get(kind, {}), " ") or None


def pairs(values: Mapping[str, object], separator: str = ",") -> str:
    return separator.join(f"{key}={value}" for key, value in sorted(values.items()))


def amount(quantity: object) -> float:
    """500m is 0.5 and 1Ki is 1024. What is not a quantity is 0."""
    found = _QUANTITY.fullmatch(str(quantity))
    return float(found[1]) * _UNITS.get(found[2], 0) if found else 0


def command(container: Object) -> str | None:
    return shlex.join([*container.get("command", ()), *container.get("args", ())]) or None


def taint(entry: Object) -> str:
    return "=".join(filter(None, (entry["key"], entry.get("value")))) + f":{entry['effect']}"


def service_ports(service: Object) -> str:
    return ", ".join(
        f"{one['port']}/{one.get('protocol', 'TCP')} → targetPort {one.get('targetPort', one['port'])}"
        for one in service["spec"].get("ports") or ()
    )


def quota_usage(quota: Object) -> dict[str, tuple[str, str]]:
    """What is used of each resource, and its limit."""
    hard, used = status(quota).get("hard") or quota["spec"].get("hard") or {}, status(quota).get("used") or {}
    return {resource: (used.get(resource, "0"), limit) for resource, limit in hard.items()}


def condition(item: Object, kind: str) -> Object:
    return next((one for one in status(item).get("conditions") or () if one["type"] == kind), {})


def changed(condition: Object) -> datetime | None:
    return timestamp(condition.get("lastTransitionTime"))


def bad_conditions(item: Object) -> list[Object]:
    return [
        one
        for one in status(item).get("conditions") or ()
        if (
            one.get("status") != "True"
            if _SHOULD_BE_TRUE.fullmatch(one["type"])
            else one.get("status", "True") == "True" and _SHOULD_BE_FALSE.search(one["type"])
        )
    ]


def explain(conditions: list[Object]) -> str | None:
    said = (
        f"{one['type']}={one.get('status', 'True')} {one.get('message') or one.get('reason', '')}"
        for one in conditions
    )
    return "; ".join(one.strip() for one in said) or None


def writes(item: Object) -> Iterator[tuple[datetime, Object]]:
    """When each client last changed it, apart from its status, with the entry that says what it wrote."""
    for entry in item["metadata"].get("managedFields") or ():
        if (time := timestamp(entry.get("time"))) and "subresource" not in entry:
            yield time, entry


def last_written(item: Object) -> datetime:
    return max((time for time, _ in writes(item)), default=created(item))


def written_lately(item: Object, now: datetime) -> datetime | None:
    """The time of the last write, if it is recent.

    An old one does not date a mismatch with another object.
    """
    return time if now - (time := last_written(item)) < _LATELY else None


def selects(selector: Object, wanted: Mapping[str, str]) -> bool:
    """An empty label selector selects everything."""
    return (selector.get("matchLabels") or {}).items() <= wanted.items() and all(
        meets(one, wanted) for one in selector.get("matchExpressions") or ()
    )


def meets(expression: Object, wanted: Mapping[str, str]) -> bool:
    operator, value = str(expression["operator"]), wanted.get(expression["key"])
    values: list[str] = expression.get("values") or []
    if operator in ("In", "NotIn"):
        return (value in values) == (operator == "In")
    if operator in ("Exists", "DoesNotExist"):
        return (value is not None) == (operator == "Exists")
    difference = amount(value) - amount(values[0]) if value else 0
    return difference > 0 if operator == "Gt" else difference < 0
