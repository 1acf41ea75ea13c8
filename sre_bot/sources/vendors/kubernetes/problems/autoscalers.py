"""Autoscalers that are at their maximum, or cannot act."""

from collections.abc import Iterator

from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, SYMPTOM, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object


def autoscaler_problems(inventory: ClusterInventory) -> Iterator[Problem]:
    for item in inventory.all("horizontalpodautoscalers"):
        spec, namespace = item["spec"], objects.namespace(item)
        target = spec["scaleTargetRef"]
        workload = inventory.workload(namespace, target["kind"], target["name"])
        able, active, limited = (
            objects.condition(item, name) for name in ("AbleToScale", "ScalingActive", "ScalingLimited")
        )
        if able.get("status") == "False":
            summary, strength, condition = "its autoscaler cannot scale it", HINT, able
        elif active.get("status") == "False" and active.get("reason") != "ScalingDisabled":
            summary, strength, condition = "its autoscaler has no metrics, so does not scale it", HINT, active
            # New pods have no metrics for a while.
            if inventory.now - (objects.changed(active) or objects.created(item)) < pods.TIME_TO_START:
                continue
        elif limited.get("status") == "True" and limited.get("reason") == "TooManyReplicas":
            summary = f"its autoscaler is at its maximum of {spec['maxReplicas']} replicas{_load(item)}"
            strength, condition = SYMPTOM, limited
        else:
            continue
        said, since = objects.explain([condition]) or "", objects.changed(condition)
        yield Problem(
            "autoscaler",
            summary,
            said,
            strength,
            decisive=False,
            since=since,
            workload=workload,
            object=objects.reference(item),
            namespace=namespace,
        )


def _load(item: Object) -> str:
    def utilisation(metrics: list[Object] | None, part: str) -> dict[str, int | None]:
        found = (one["resource"] for one in metrics or () if one.get("resource"))
        return {one["name"]: one[part].get("averageUtilization") for one in found}

    targets = utilisation(item["spec"].get("metrics"), "target")
    for name, used in utilisation(objects.status(item).get("currentMetrics"), "current").items():
        if used and used > (target := targets.get(name) or used):
            return f", with {name} at {used}% against a target of {target}%"
    return ""
