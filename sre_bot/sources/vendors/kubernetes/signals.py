"""`sre.services`, `sre.workloads` and `sre.changes`."""

from collections.abc import AsyncIterator, Awaitable, Iterator
from functools import partial

from sre_bot.sources.scans import in_range, together
from sre_bot.sources.signals import CHANGES, SERVICES, WORKLOADS
from sre_bot.sources.table import Key, Page, Row, Scan, Table
from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.kubernetes import objects, pods, rollouts
from sre_bot.sources.vendors.kubernetes.cluster import Cluster, Listed, Object
from sre_bot.sources.vendors.kubernetes.history import History

_BY_SERVICE = [Key("service", batch=1000, exact=False)]


def _about(cluster: Cluster, item: Object, scan: Scan) -> Row | None:
    """The item's service and environment, if it is wanted."""
    asked = scan.equals.get("service", ())
    service = objects.service(item, asked)
    if asked and service not in asked:
        return None
    return {"service": service, "environment": cluster.environment(item)}


async def _services(cluster: Cluster, scan: Scan) -> AsyncIterator[Page]:
    items, cut = await cluster.across(scan, "pods", "replicasets")
    teams: dict[str, str | None] = {}
    for _, item in items:
        name = objects.service(item)
        teams[name] = teams.get(name) or item["metadata"].get("labels", {}).get("team")
    yield Page([{"service": name, "owner": team} for name, team in teams.items()], cut, last=True)


def _missing_pods(replica_set: Object) -> Row | None:
    """A quota or an admission check can keep pods from existing at all."""
    if not (problems := objects.problems(replica_set)):
        return None
    return pods.Container(objects.pod_spec(replica_set)["containers"][0], {}).columns() | {
        "status": "unhealthy",
        "reason": problems[0].get("reason"),
        "message": problems[0].get("message"),
        "since": timestamp(problems[0].get("lastTransitionTime")),
    }


async def _workloads(cluster: Cluster, history: History, scan: Scan) -> AsyncIterator[Page]:
    async def read(listing: Awaitable[Listed]) -> Page:
        items, cut = await listing
        return Page(list(_workload_rows(cluster, items, scan)), cut)

    yield await together(map(read, (cluster.across(scan, "pods"), history.of(scan, "replicasets"))))


def _workload_rows(cluster: Cluster, items: list[tuple[str, Object]], scan: Scan) -> Iterator[Row]:
    now = scan.now
    for resource, item in items:
        about = _about(cluster, item, scan)
        health = about and (pods.health(item, now) if resource == "pods" else _missing_pods(item))
        if about and health:
            owner = objects.owner(item)
            place = {field: item["metadata"][field] for field in ("name", "namespace")}
            yield about | health | place | {"owner": owner and "/".join(owner)}


async def _changes(cluster: Cluster, history: History, scan: Scan) -> AsyncIterator[Page]:
    items, cut = await history.of(scan, *rollouts.RESOURCES)
    rows = []
    for rollout in rollouts.rollouts(item for _, item in items):
        if in_range(rollout.time, scan) and (about := _about(cluster, rollout.item, scan)):
            columns = rollout.columns()
            del columns["image"]
            rows.append(about | columns | {"kind": "rollout"})
    yield Page(rows, cut, last=True)


def signals(cluster: Cluster) -> list[Table]:
    history = History(cluster)
    return [
        SERVICES.provider(partial(_services, cluster)),
        WORKLOADS.provider(partial(_workloads, cluster, history), _BY_SERVICE),
        CHANGES.provider(partial(_changes, cluster, history), _BY_SERVICE),
    ]
