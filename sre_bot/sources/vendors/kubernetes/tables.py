"""Kubernetes' own tables."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from sre_bot.sources.scans import one_page
from sre_bot.sources.table import Column, ColumnType, Key, Page, Row, Scan, Table
from sre_bot.sources.vendors.kubernetes import objects, resources, rollouts, rows
from sre_bot.sources.vendors.kubernetes.cluster import Cluster
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory
from sre_bot.sources.vendors.kubernetes.resources import Object

_BY_NAMESPACE = [Key("namespace", batch=100)]
_LABELS = Column("labels", "json")


def _columns(names: str, kind: ColumnType = "text") -> list[Column]:
    return [Column(name, kind) for name in names.split()]


def _listing(
    cluster: Cluster,
    name: str,
    description: str,
    columns: Sequence[Column],
    rows_of: Callable[[Object, ClusterInventory], Iterable[Row]],
    read: Sequence[str] = (),
    also: Sequence[str] = (),
) -> Table:
    """A table of the resources in `read`, by default `name`. Those in `also` only fill in columns."""
    read = read or [name]
    is_namespaced = read[0] not in resources.CLUSTER_WIDE

    async def fetch(scan: Scan) -> Page:
        listing = await cluster.across(scan, *read, *also)
        inventory = ClusterInventory(listing, cluster.names, scan.now)
        found = [
            ({"namespace": objects.namespace(item)} if is_namespaced else {})
            | {"name": objects.name(item)}
            | row
            for item in listing.of(*read)
            for row in rows_of(item, inventory)
        ]
        is_absent = not listing.found and not listing.errors
        return Page(
            found, listing.cut, f"this cluster does not serve {', '.join(read)}" if is_absent else None
        )

    place = _columns("namespace name" if is_namespaced else "name")
    return Table(name, description, [*place, *columns], one_page(fetch), _BY_NAMESPACE * is_namespaced)


def _rollouts(cluster: Cluster) -> Table:
    async def fetch(scan: Scan) -> Page:
        listing = await cluster.across(scan, *rollouts.RESOURCES)
        found = [
            {
                name: value
                for name, value in one.columns().items()
                if name in ("time", "revision", "image", "detail")
            }
            | {"namespace": objects.namespace(one.item), "workload": one.workload}
            for one in rollouts.rollouts(listing.of(*rollouts.RESOURCES))
        ]
        return Page(found, listing.cut)

    columns = [
        Column("time", "timestamp"),
        Column("namespace"),
        Column("workload", description="Such as deployment/checkout."),
        Column("revision", "int"),
        Column("image"),
        Column("detail", description="What differed from the revision before."),
    ]
    return Table("rollouts", "", columns, one_page(fetch), _BY_NAMESPACE)


_PODS = [
    *_columns("container owner node phase"),
    Column("ready", "bool"),
    *_columns("state reason message"),
    Column("restarts", "int"),
    Column("last_reason", description="Why it last ended, such as OOMKilled."),
    Column("last_exit_code", "int"),
    Column("last_ended", "timestamp"),
    *_columns("image command limits requests"),
    Column("created", "timestamp"),
    _LABELS,
]
_EVENTS = [
    *_columns("kind type reason message"),
    Column("count", "int"),
    *_columns("first_seen last_seen", "timestamp"),
]
_CONTROLLERS = [
    *_columns("desired ready updated", "int"),
    Column("images", "text[]"),
    Column("problems"),
    _LABELS,
]
_NODES = [
    Column("problems", description="Null when the node is ready and under no pressure."),
    Column("cordoned", "bool"),
    Column("taints"),
    Column("allocatable", "json"),
    Column("version"),
    _LABELS,
]
_SERVICES = [*_columns("type selector ports"), Column("ready", "int", "Endpoints that take traffic.")]
_JOBS = [*_columns("kind status"), Column("time", "timestamp", "Its start, or a cron job's last run.")]
_AUTOSCALERS = [Column("target"), *_columns("min max current", "int"), Column("problems")]


def tables(cluster: Cluster) -> list[Table]:
    listing = partial(_listing, cluster)
    return [
        listing("pods", "A row for each container.", _PODS, rows.pod),
        listing("events", "Kept for about an hour.", _EVENTS, rows.event),
        *(
            listing(name, "", _CONTROLLERS, rows.controller)
            for name in ("deployments", "statefulsets", "daemonsets")
        ),
        _rollouts(cluster),
        listing("nodes", "", _NODES, rows.node),
        listing("services", "With their endpoints.", _SERVICES, rows.service, also=["endpoints"]),
        listing(
            "routes",
            "A row for each backend of an Ingress or a Gateway route.",
            _columns("kind host path backend"),
            rows.route,
            resources.ROUTES,
        ),
        listing(
            "claims",
            "Persistent volume claims.",
            _columns("phase class size volume"),
            rows.claim,
            ["persistentvolumeclaims"],
        ),
        listing(
            "volumes", "Persistent volumes.", _columns("phase class size"), rows.volume, ["persistentvolumes"]
        ),
        listing(
            "quotas",
            "A row for each resource.",
            _columns("resource used hard"),
            rows.quota,
            ["resourcequotas"],
        ),
        listing("serviceaccounts", "", [], rows.bare),
        listing("hpas", "", _AUTOSCALERS, rows.autoscaler, ["horizontalpodautoscalers"]),
        listing("jobs", "Jobs and cron jobs.", _JOBS, rows.job, ["jobs", "cronjobs"]),
        listing("networkpolicies", "", [Column("spec", "json")], rows.network_policy),
        listing("configmaps", "", [Column("edited", "timestamp"), Column("data", "json")], rows.config_map),
        listing(
            "gitops",
            "Objects of Argo CD, Argo Rollouts and Flux.",
            _columns("kind revision status problems"),
            rows.gitops,
            [*resources.GITOPS, "rollouts"],
        ),
    ]
