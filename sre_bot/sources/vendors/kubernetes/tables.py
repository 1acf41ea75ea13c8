"""Kubernetes' own tables."""

from collections.abc import AsyncIterator, Callable, Iterator, Sequence

from sre_bot.sources.table import Column, Key, Page, Row, Scan, Table
from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.kubernetes import objects, pods, rollouts
from sre_bot.sources.vendors.kubernetes.cluster import Cluster, Object

_NAMESPACE, _NAME, _LABELS = Column("namespace"), Column("name"), Column("labels", "json")
_BY_NAMESPACE = [Key("namespace", batch=100)]
_POD_COLUMNS = (
    *map(Column, ("container", "owner", "node", "phase")),
    Column("ready", "bool"),
    *map(Column, ("state", "reason", "message")),
    Column("restarts", "int"),
    Column("last_reason", description="Why it last ended, such as OOMKilled."),
    Column("last_exit_code", "int"),
    Column("last_ended", "timestamp"),
    *map(Column, ("image", "command", "limits", "requests")),
    Column("created", "timestamp"),
    _LABELS,
)
_EVENT_COLUMNS = (
    *map(Column, ("kind", "type", "reason", "message")),
    Column("count", "int"),
    Column("first_seen", "timestamp"),
    Column("last_seen", "timestamp"),
)
_CONTROLLER_COLUMNS = (
    *(Column(name, "int") for name in ("desired", "ready", "updated")),
    Column("images", "text[]"),
    Column("problems"),
    _LABELS,
)


def _pod_rows(pod: Object) -> Iterator[Row]:
    status, owner = pod["status"], objects.owner(pod)
    for container in pods.containers(pod):
        yield container.columns() | {
            "container": container.spec["name"],
            "owner": owner and "/".join(owner),
            "node": pod["spec"].get("nodeName"),
            "phase": status.get("phase"),
            "ready": container.status.get("ready", False),
            "state": container.state,
            "reason": status.get("reason") or container.details.get("reason"),
            "message": status.get("message")
            or container.details.get("message")
            or objects.explain(objects.problems(pod)),
            "last_reason": container.last_exit.get("reason"),
            "last_exit_code": container.last_exit.get("exitCode"),
            "last_ended": timestamp(container.last_exit.get("finishedAt")),
            "requests": objects.quantities(container.spec, "requests"),
            "created": timestamp(pod["metadata"]["creationTimestamp"]),
            "labels": pod["metadata"].get("labels"),
        }


def _event_rows(event: Object) -> Iterator[Row]:
    """Newer components write `eventTime` and `series` in place of the timestamps and the count."""
    series = event.get("series") or {}
    first = (
        event.get("firstTimestamp") or event.get("eventTime") or event["metadata"].get("creationTimestamp")
    )
    yield {
        **{field: event["involvedObject"].get(field) for field in ("kind", "name")},
        **{field: event.get(field) for field in ("type", "reason", "message")},
        "count": series.get("count") or event.get("count") or 1,
        "first_seen": timestamp(first),
        "last_seen": timestamp(series.get("lastObservedTime") or event.get("lastTimestamp") or first),
    }


def _controller_rows(item: Object) -> Iterator[Row]:
    status = item.get("status", {})
    yield {
        "desired": item["spec"].get("replicas", status.get("desiredNumberScheduled")),
        "ready": status.get("readyReplicas", status.get("numberReady", 0)),
        "updated": status.get("updatedReplicas", status.get("updatedNumberScheduled", 0)),
        "images": [container.get("image") for container in objects.pod_spec(item)["containers"]],
        "problems": objects.explain(objects.problems(item)),
        "labels": item["metadata"].get("labels"),
    }


def _listing(
    cluster: Cluster,
    resource: str,
    description: str,
    columns: Sequence[Column],
    rows_of: Callable[[Object], Iterator[Row]],
) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        items, cut = await cluster.across(scan, resource)
        rows = [
            {"namespace": item["metadata"]["namespace"], "name": item["metadata"]["name"], **row}
            for _, item in items
            for row in rows_of(item)
        ]
        yield Page(rows, cut, last=True)

    return Table(resource, description, [_NAMESPACE, _NAME, *columns], fetch, _BY_NAMESPACE)


def _rollouts(cluster: Cluster) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        items, cut = await cluster.across(scan, *rollouts.RESOURCES)
        rows = []
        for one in rollouts.rollouts(item for _, item in items):
            row = {
                name: value for name, value in one.columns().items() if name in ("time", "image", "detail")
            }
            place = {"namespace": one.item["metadata"]["namespace"], "workload": one.workload}
            rows.append(row | place | {"revision": one.revision})
        yield Page(rows, cut, last=True)

    columns = [
        Column("time", "timestamp"),
        _NAMESPACE,
        Column("workload", description="Such as deployment/checkout."),
        Column("revision", "int"),
        Column("image"),
        Column("detail", description="What differed from the revision before."),
    ]
    return Table("rollouts", "", columns, fetch, _BY_NAMESPACE)


def _nodes(cluster: Cluster) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        rows = [
            {
                "name": node["metadata"]["name"],
                "problems": objects.explain(objects.problems(node)),
                "cordoned": node["spec"].get("unschedulable", False),
                "allocatable": node["status"].get("allocatable"),
                "version": node["status"].get("nodeInfo", {}).get("kubeletVersion"),
                "labels": node["metadata"].get("labels"),
            }
            for node in await cluster.items("nodes", None, scan.caller.asked_at)
        ]
        yield Page(rows, last=True)

    columns = [
        _NAME,
        Column("problems", description="Null when the node is ready and under no pressure."),
        Column("cordoned", "bool"),
        Column("allocatable", "json"),
        Column("version"),
        _LABELS,
    ]
    return Table("nodes", "", columns, fetch)


def tables(cluster: Cluster) -> list[Table]:
    return [
        _listing(cluster, "pods", "A row for each container.", _POD_COLUMNS, _pod_rows),
        _listing(cluster, "events", "Kept for about an hour.", _EVENT_COLUMNS, _event_rows),
        *(
            _listing(cluster, resource, "", _CONTROLLER_COLUMNS, _controller_rows)
            for resource in ("deployments", "statefulsets", "daemonsets")
        ),
        _rollouts(cluster),
        _nodes(cluster),
    ]
