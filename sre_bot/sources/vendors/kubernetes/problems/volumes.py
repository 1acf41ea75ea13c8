"""Why a claim has no volume."""

from collections.abc import Iterator

from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, LIKELY, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object

_PICKED_NODE = "volume.kubernetes.io/selected-node"


def _claims(spec: Object) -> list[str]:
    return [
        one["persistentVolumeClaim"]["claimName"]
        for one in spec.get("volumes") or ()
        if "persistentVolumeClaim" in one
    ]


def claim_problem(pod: Object, inventory: ClusterInventory) -> Problem | None:
    namespace = objects.namespace(pod)
    for name in _claims(pod["spec"]):
        target = f"persistentvolumeclaim/{name}"
        if inventory.lacks("persistentvolumeclaims", namespace, name):
            return _missing(name, namespace, inventory)
        if (claim := inventory.get("persistentvolumeclaims", namespace, name)) is None:
            continue
        if "deletionTimestamp" in claim["metadata"]:
            return Problem("volume", f"its volume claim `{name}` is being deleted", object=target)
        if objects.status(claim).get("phase") != "Bound":
            events = inventory.warnings(claim) or inventory.events(claim)
            why = _why_unbound(claim, inventory)
            summary = f"its volume claim `{name}` is not bound{why and f': {why}'}"
            return Problem("volume", summary, events[0].message if events else "", object=target)
    return None


def _missing(name: str, namespace: str, inventory: ClusterInventory) -> Problem:
    """A claim that a quota refuses leaves no trace, so a quota on storage is the first thing to look at."""
    summary = f"its volume claim `{name}` does not exist"
    for quota in inventory.within("resourcequotas", namespace):
        usage = objects.quota_usage(quota)
        limits = [one for one in usage if one.endswith(("requests.storage", "persistentvolumeclaims"))]
        if limits:
            summary += f", and the quota `{objects.name(quota)}` may have refused it"
            quote = "; ".join(f"{one}: {usage[one][0]} used of {usage[one][1]}" for one in limits)
            return Problem("namespace_quota", summary, quote, object=objects.reference(quota))
    return Problem("volume", summary, object=f"persistentvolumeclaim/{name}")


def _why_unbound(claim: Object, inventory: ClusterInventory) -> str:
    spec = claim["spec"]
    if objects.status(claim).get("phase") == "Lost":
        return f"its volume `{spec.get('volumeName')}` is gone"
    if _PICKED_NODE in objects.annotations(claim):
        return "its provisioner has not made a volume for it"
    wanted = spec.get("storageClassName") or ""
    if storage_class := inventory.get("storageclasses", "", wanted):
        if storage_class["provisioner"] != "kubernetes.io/no-provisioner" and not spec.get("selector"):
            return f"`{storage_class['provisioner']}` has not made a volume for it"
    elif (
        wanted
        and inventory.was_read("storageclasses")
        and not any(
            one["spec"].get("storageClassName") == wanted for one in inventory.all("persistentvolumes")
        )
    ):
        return f"there is no storage class `{wanted}`"
    if not inventory.was_read("persistentvolumes"):
        return ""
    volumes = [
        one
        for one in inventory.all("persistentvolumes")
        if spec.get("volumeName") in (None, objects.name(one))
    ]
    free = [one for one in volumes if objects.status(one).get("phase") != "Bound"]
    fitting = [one for one in volumes if not any(_mismatches(spec, one))]
    if len(fitting) == 1 and fitting[0] not in free:
        holder = fitting[0]["spec"].get("claimRef", {}).get("name", "another claim")
        return f"the only volume that fits, `{objects.name(fitting[0])}`, is already bound to `{holder}`"
    if not free:
        return "every volume is already bound"
    nearest = min(free, key=lambda one: len(list(_mismatches(spec, one))))
    mismatches = " and ".join(_mismatches(spec, nearest))
    if not mismatches and (holder := nearest["spec"].get("claimRef", {}).get("name")) not in (
        None,
        objects.name(claim),
    ):
        mismatches = f"is reserved for `{holder}`"
    return mismatches and f"the nearest volume, `{objects.name(nearest)}`, {mismatches}"


def _mismatches(wanted: Object, volume: Object) -> Iterator[str]:
    spec = volume["spec"]
    if (phase := objects.status(volume).get("phase")) in ("Released", "Failed"):
        yield f"is {phase}"
    if (name := wanted.get("storageClassName") or "") != (spec.get("storageClassName") or ""):
        yield f"is not of storage class `{name}`" if name else "has a storage class, and the claim none"
    size, capacity = (
        wanted.get("resources", {}).get("requests", {}).get("storage"),
        spec.get("capacity", {}).get("storage"),
    )
    if objects.amount(size) > objects.amount(capacity):
        yield f"holds {capacity}, not {size}"
    if modes := sorted(set(wanted.get("accessModes", ())) - set(spec.get("accessModes", ()))):
        yield f"lacks the access mode {modes[0]}"
    if not objects.selects(wanted.get("selector") or {}, objects.labels(volume)):
        yield "does not match the claim's selector"


def claims_of(workload: ClusterWorkload, inventory: ClusterInventory) -> list[Object]:
    names = dict.fromkeys(name for pod in workload.pods for name in _claims(pod["spec"]))
    return [
        one for name in names if (one := inventory.get("persistentvolumeclaims", workload.namespace, name))
    ]


def is_being_provisioned(pod: Object, inventory: ClusterInventory) -> bool:
    """The scheduler has picked a node, and says nothing of the pod until its volume has been made there."""
    claims = (
        inventory.get("persistentvolumeclaims", objects.namespace(pod), one) for one in _claims(pod["spec"])
    )
    return any(
        _PICKED_NODE in objects.annotations(one) or inventory.warnings(one)
        for one in claims
        if one and objects.status(one).get("phase") == "Pending"
    )


def bound_claim_problems(inventory: ClusterInventory) -> Iterator[Problem]:
    """What goes wrong with a claim after its pod has started."""
    for workload in inventory.workloads:
        for claim in claims_of(workload, inventory):
            name, target = objects.name(claim), objects.reference(claim)
            if objects.status(claim).get("phase") == "Lost":
                events = inventory.warnings(claim)
                said, since = (events[0].message, events[0].first) if events else ("phase: Lost", None)
                summary = f"the volume of its claim `{name}` is gone"
                yield Problem(
                    "volume",
                    summary,
                    said,
                    LIKELY,
                    decisive=True,
                    since=since,
                    workload=workload,
                    object=target,
                )
            elif bad := objects.bad_conditions(claim):
                summary, said = f"its volume claim `{name}` cannot be changed", objects.explain(bad) or ""
                yield Problem(
                    "volume",
                    summary,
                    said,
                    HINT,
                    decisive=False,
                    since=objects.changed(bad[0]),
                    workload=workload,
                    object=target,
                )
