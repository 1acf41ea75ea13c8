"""Changes to a workload's number of replicas, from events. A rollout's own steps are not among them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.resources import Object
from sre_bot.sources.vendors.kubernetes.rollouts import revisions

_SCALED = re.compile(
    r"Scaled (?:up|down) [rR]eplica ?[sS]et (?P<set>\S+)"
    r"(?: from (?P<old>\d+))? to (?P<new>\d+)(?: from (?P<was>\d+))?"
)
_POD_DELETED = re.compile(r"[dD]elete Pod \S+-(\d+) in StatefulSet")
_SAME_STEP = timedelta(seconds=5)


@dataclass(frozen=True)
class Scaling:
    time: datetime
    before: int | None
    after: int
    message: str


def scalings(workload: ClusterWorkload, inventory: ClusterInventory) -> Iterator[Scaling]:
    """Newest first."""
    if workload.kind == "statefulset":
        yield from _stateful(workload.item, inventory)
        return
    events = inventory.events(workload.item, "ScalingReplicaSet")
    steps = [(event, found) for event in events if (found := _SCALED.search(event.message))]
    sets = inventory.replica_sets(workload)
    if not steps or not (current := max(sets, key=lambda one: revisions(one)[-1:], default=None)):
        return
    name = objects.name(current)
    rolled_out = max(
        [objects.created(current), *(event.last for event, found in steps if found["set"] != name)]
    )
    for event, found in steps:
        before = found["old"] or found["was"]
        is_first = event.count == 1 and before in (None, "0") and event is steps[-1][0] and len(sets) == 1
        is_first = is_first and event.last - objects.created(current) < timedelta(minutes=2)
        if (
            found["set"] == name
            and not is_first
            and ("down" in found[0] or event.last > rolled_out + _SAME_STEP)
        ):
            yield Scaling(event.last, int(before) if before else None, int(found["new"]), event.message)


def _stateful(item: Object, inventory: ClusterInventory) -> Iterator[Scaling]:
    """A StatefulSet's scale-down, seen as deleted pods whose ordinal is past its replica count."""
    replicas = item["spec"].get("replicas", 1)
    deleted = [
        (event, int(found[1]))
        for event in inventory.events(item, "SuccessfulDelete")
        if (found := _POD_DELETED.search(event.message)) and int(found[1]) >= replicas
    ]
    if deleted:
        event, ordinal = max(deleted, key=lambda one: one[1])
        yield Scaling(event.last, ordinal + 1, replicas, event.message)


def is_autoscaled_to_zero(workload: ClusterWorkload, inventory: ClusterInventory) -> bool:
    item = inventory.autoscaler_of(workload)
    return bool(item and (item["spec"].get("minReplicas") == 0 or objects.name(item).startswith("keda-hpa-")))


def is_automatic(scaling: Scaling, workload: ClusterWorkload, inventory: ClusterInventory) -> bool:
    """Whether an autoscaler made the change. One overrides any manual count but zero."""
    if scaling.after == 0:
        return is_autoscaled_to_zero(workload, inventory)
    return inventory.autoscaler_of(workload) is not None
