"""The signals that Kubernetes provides, apart from logs."""

from functools import partial

from sre_bot.sources.scans import one_page
from sre_bot.sources.signals import CHANGES, DEPENDENCIES, PROBLEMS, SERVICES, WORKLOADS
from sre_bot.sources.table import Key, Page, Row, Scan, Table
from sre_bot.sources.vendors.kubernetes import addresses, objects, pods
from sre_bot.sources.vendors.kubernetes.changes import read_changes
from sre_bot.sources.vendors.kubernetes.cluster import Cluster
from sre_bot.sources.vendors.kubernetes.examination import read_problems
from sre_bot.sources.vendors.kubernetes.homes import Homes
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory
from sre_bot.sources.vendors.kubernetes.naming import entity_kind
from sre_bot.sources.vendors.kubernetes.resources import Object

_BY_SERVICE = Key("service", batch=1000, exact=False)


async def _services(cluster: Cluster, homes: Homes, scan: Scan) -> Page:
    listing = await homes.census(scan)
    rows: dict[str, Row] = {}
    for one in ClusterInventory(listing, cluster.names, scan.now).workloads:
        row = rows.setdefault(one.service, {"service": one.service, "kind": "job", "owner": None})
        row["owner"] = row["owner"] or objects.all_labels(one.item).get("team")
        if row["kind"] == "job":
            row["kind"] = entity_kind(one.item)
    has_pods = any(resource == "pods" for resource, _ in (*listing.found, *listing.errors))
    note = None if has_pods else "in so large a cluster, pods without a usual controller are not listed"
    return Page(list(rows.values()), listing.cut, note)


async def _dependencies(cluster: Cluster, homes: Homes, scan: Scan) -> Page:
    listing = await homes.census(scan, "services")
    workloads = ClusterInventory(listing, cluster.names, scan.now).workloads
    spaces = {one.namespace for one in workloads if addresses.config_maps(one.spec)}
    listing |= await cluster.read(scan, ["configmaps"], spaces)
    inventory = ClusterInventory(listing, cluster.names, scan.now)
    edges = {
        (call.caller.service, callee, cluster.environment(call.caller.item)): None
        for call in addresses.calls(inventory)
        for callee in addresses.callees(call, inventory)
        if callee != call.caller.service and (call.caller.pods or call.caller.item["spec"].get("replicas"))
    }
    return Page(
        [dict(zip(("caller", "callee", "environment"), edge, strict=True)) for edge in edges], listing.cut
    )


def _missing_pods(replica_set: Object) -> Row | None:
    """A quota or an admission check can keep pods from existing at all."""
    if not (problems := objects.bad_conditions(replica_set)):
        return None
    return pods.Container(replica_set, objects.main_container(replica_set), {}, False).columns() | {
        "status": "unhealthy",
        "reason": problems[0].get("reason"),
        "message": problems[0].get("message"),
        "since": objects.changed(problems[0]),
    }


async def _workloads(cluster: Cluster, homes: Homes, scan: Scan) -> Page:
    asked, now = frozenset(scan.equals.get("service", ())), scan.now
    listing, rows = await homes.read(scan, "pods", "replicasets"), []
    # Services only add addresses, so the rows are whole without them.
    services = await cluster.read(scan, ["services"], set(map(objects.namespace, listing.of("pods"))))
    inventory = ClusterInventory(listing | services, cluster.names, now)
    for item in listing.of("pods", "replicasets"):
        service = cluster.names.of(item, asked)
        if (asked and service not in asked) or pods.is_long_dead(item, now):
            continue
        if health := pods.health(item, now) if item["kind"] == "pod" else _missing_pods(item):
            owner = objects.owner(item)
            place = {
                "service": service,
                "environment": cluster.environment(item),
                "name": objects.name(item),
                "namespace": objects.namespace(item),
                "node": item["spec"].get("nodeName"),
                "ips": _ips(item, inventory),
                "owner": owner and "/".join(owner),
            }
            rows.append(health | place | cluster.whereabouts)
    return Page(rows, listing.cut)


def _ips(item: Object, inventory: ClusterInventory) -> list[str]:
    """The IPs of a pod and its Services.

    An ended pod's may be reused, and a hostNetwork pod's is the node's.
    """
    is_own = not pods.has_ended(item) and not item["spec"].get("hostNetwork")
    workload = inventory.workload_of(item)
    # Calls to a Service of its name are meant for it, even when the Service does not select it.
    namesake = inventory.get("services", workload.namespace, workload.name)
    unclaimed = [namesake] if namesake and not inventory.backends(namesake) else []
    fronts = (one["spec"].get("clusterIP") for one in (*inventory.services_of(workload), *unclaimed))
    return [ip for ip in (is_own and objects.status(item).get("podIP"), *fronts) if ip and ip != "None"]


def signals(cluster: Cluster, homes: Homes) -> list[Table]:
    where = [_BY_SERVICE, Key("namespace", batch=100, nulls=True, exact=False), Key("near", argument=True)]
    return [
        SERVICES.provider(one_page(partial(_services, cluster, homes))),
        DEPENDENCIES.provider(one_page(partial(_dependencies, cluster, homes))),
        WORKLOADS.provider(one_page(partial(_workloads, cluster, homes)), [_BY_SERVICE]),
        PROBLEMS.provider(one_page(partial(read_problems, cluster, homes)), where),
        CHANGES.provider(one_page(partial(read_changes, cluster, homes)), [_BY_SERVICE]),
    ]
