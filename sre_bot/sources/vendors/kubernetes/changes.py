"""`sre.changes`: rollouts, scaling, and edits to the objects that a workload depends on."""

from collections.abc import Iterator
from datetime import timedelta

from sre_bot.sources.scans import in_range
from sre_bot.sources.table import Page, Row, Scan
from sre_bot.sources.vendors.kubernetes import addresses, objects, rollouts, routes, scaling
from sre_bot.sources.vendors.kubernetes.cluster import Cluster
from sre_bot.sources.vendors.kubernetes.homes import Homes
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.resources import Object
from sre_bot.text.figures import listed

_READ = (
    *rollouts.RESOURCES,
    *("deployments", "statefulsets", "daemonsets", "events", "horizontalpodautoscalers"),
    *("configmaps", "services", "ingresses", "networkpolicies"),
)
_INSTALLING = timedelta(minutes=1)
_SHORT_VALUE = 80
_FEW_KEYS = 5


async def read_changes(cluster: Cluster, homes: Homes, scan: Scan) -> Page:
    asked = frozenset(scan.equals.get("service", ()))
    listing = await homes.read(scan, *_READ)
    inventory = ClusterInventory(listing, cluster.names, scan.now, asked)
    changes = [
        (one.item, cluster.names.of(one.item, asked), _rollout(one))
        for one in rollouts.rollouts(listing.of(*rollouts.RESOURCES))
        if not one.is_first and in_range(one.time, scan)
    ]
    for workload, row in (*_scalings(inventory), *_edits(inventory)):
        changes.append((workload.item, workload.service, row))
    rows = [
        row | {"service": service, "environment": cluster.environment(item)}
        for item, service, row in changes
        if in_range(row["time"], scan) and (not asked or service in asked)
    ]
    return Page(rows, listing.cut)


def _rollout(rollout: rollouts.Rollout) -> Row:
    columns = rollout.columns()
    del columns["image"]
    return columns | {"kind": "rollout"}


def _scalings(inventory: ClusterInventory) -> Iterator[tuple[ClusterWorkload, Row]]:
    """Manual scalings.

    An autoscaler's steps are left out, since they follow load rather than cause trouble.
    """
    for workload in inventory.workloads:
        for one in scaling.scalings(workload, inventory):
            if not scaling.is_automatic(one, workload, inventory):
                before = "" if one.before is None else f" from {one.before}"
                title = f"Scaled {workload.reference}{before} to {one.after} replicas"
                yield workload, {"time": one.time, "kind": "config", "title": title, "detail": one.message}


def _users(inventory: ClusterInventory) -> Iterator[tuple[ClusterWorkload, Object]]:
    for workload in inventory.workloads:
        for name in sorted(addresses.config_maps(workload.spec)):
            if item := inventory.get("configmaps", workload.namespace, name):
                yield workload, item
        for item in (*inventory.services_of(workload), inventory.autoscaler_of(workload)):
            if item:
                yield workload, item
    # An edit may be the very reason why a Service selects nothing.
    for empty in (one for one in inventory.all("services") if not inventory.backends(one)):
        if meant := inventory.namesake(objects.namespace(empty), objects.name(empty)):
            yield meant, empty
    for route in inventory.all("ingresses"):
        for place in {(one.namespace, one.service) for one in routes.backends(route)}:
            service = inventory.get("services", *place)
            yield from ((one, route) for one in (inventory.backends(service) if service else ()))
    for policy in inventory.all("networkpolicies"):
        namespace, selector = objects.namespace(policy), policy["spec"].get("podSelector") or {}
        near = (
            inventory.labelled(namespace, selector["matchLabels"])
            if selector.get("matchLabels")
            else inventory.workloads
        )
        for workload in near:
            if workload.namespace == namespace and objects.selects(selector, objects.labels(workload.sample)):
                yield workload, policy


def _edits(inventory: ClusterInventory) -> Iterator[tuple[ClusterWorkload, Row]]:
    """The API server notes when each client last wrote an object, and which fields that client set."""
    for workload, item in _users(inventory):
        for time, entry in objects.writes(item):
            is_new = time <= objects.created(item)
            fields = entry.get("fieldsV1") or {}
            if (is_new and time - objects.created(workload.item) < _INSTALLING) or fields.keys() <= {
                "f:metadata"
            }:
                continue
            release = entry.get("manager") == "helm" and objects.annotations(item).get(
                "meta.helm.sh/release-name"
            )
            title = f"{'Created' if is_new else 'Edited'} {objects.reference(item)}"
            yield (
                workload,
                {
                    "time": time,
                    "kind": "config",
                    "title": f"{title}, in Helm release {release}" if release else title,
                    "author": entry.get("manager"),
                    "detail": _written(item, fields),
                },
            )


def _written(item: Object, fields: Object) -> str | None:
    """The fields that a client wrote. One that applies whole objects owns them all, changed or not."""
    part = "f:data" if item["kind"] == "configmap" else "f:spec"
    names = [name.removeprefix("f:") for name in fields.get(part) or () if name != "."]
    data = (item.get("data") or {}) if len(names) <= _FEW_KEYS else {}
    short = [
        name for name in names if len(text := data.get(name, "")) <= _SHORT_VALUE and len(text.split()) == 1
    ]
    said = [f"{name}={data[name]}" for name in short]
    if others := [name for name in names if name not in short]:
        said.append(f"{listed(others, 8)} written")
    return "; ".join(said) or None
