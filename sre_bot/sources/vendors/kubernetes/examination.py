"""`sre.problems`: reads what an operator would, and says what is wrong."""

import asyncio
from collections.abc import Collection

from sre_bot.sources.table import Page, Row, Scan
from sre_bot.sources.vendors.kubernetes import objects, resources
from sre_bot.sources.vendors.kubernetes.cluster import Cluster, ObjectListing
from sre_bot.sources.vendors.kubernetes.homes import Homes
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory
from sre_bot.sources.vendors.kubernetes.naming import entity_kind
from sre_bot.sources.vendors.kubernetes.problems import find_problems
from sre_bot.sources.vendors.kubernetes.problems.problem import Problem

_ALWAYS = (
    *("pods", "events", "nodes", "replicasets", "services", "endpoints", "configmaps", "networkpolicies"),
    *("jobs", "cronjobs", "horizontalpodautoscalers", "persistentvolumeclaims", "resourcequotas", "gateways"),
    *resources.CONTROLLERS,
    *resources.ROUTES,
    *resources.GITOPS,
)


async def read_problems(cluster: Cluster, homes: Homes, scan: Scan) -> Page:
    asked, cut, listing = {*scan.equals.get("service", ())}, None, ObjectListing()
    if near := scan.one("near"):
        asked.update(cluster.services.spellings([near]))
    if "namespace" in scan.equals:
        spaces = [name for name in scan.equals["namespace"] if name]
    elif near:
        spaces, listing, cut = await homes.around(scan, near)
    else:
        spaces, listing = await homes.of(scan, asked)
    listing = ObjectListing(errors=listing.errors) | (await cluster.read(scan, _ALWAYS, spaces)).or_raise()
    for more in await asyncio.gather(*(cluster.read(scan, *one) for one in _worth_reading(listing))):
        listing |= more
    problems = find_problems(ClusterInventory(listing, cluster.names, scan.now, asked))
    cuts = "; ".join(filter(None, (cut, listing.cut)))
    return Page([_row(one, cluster) for one in problems], cuts or None)


def _worth_reading(listing: ObjectListing) -> list[tuple[Collection[str], Collection[str]]]:
    """Resources that only explain something seen in the first lists, and the namespaces where it was seen."""
    claims, services = listing.of("persistentvolumeclaims"), listing.of("services")
    refused = (one for one in listing.of("events") if 'serviceaccount "' in (one.get("message") or ""))
    manual = (
        one for one in services if not one["spec"].get("selector") and objects.name(one) != "kubernetes"
    )
    is_unbound = any(objects.status(one).get("phase") != "Bound" for one in claims)
    return [
        (("persistentvolumes", "storageclasses") if is_unbound else (), ()),
        (("serviceaccounts",), set(map(objects.namespace, refused))),
        (("endpointslices",), set(map(objects.namespace, manual))),
    ]


def _row(problem: Problem, cluster: Cluster) -> Row:
    workload, kind, _, name = problem.workload, *problem.object.partition("/")
    namespace = problem.namespace or next(
        (one.namespace for one in (workload, *problem.affected) if one), None
    )
    environments = {cluster.environment(one.item) for one in ([workload] if workload else problem.affected)}
    environments = environments or {cluster.environment_of(namespace or "")}
    service = workload.service if workload else problem.facts.get("service", name)
    facts = {"workload": workload.reference if workload else "", **problem.facts}
    return cluster.whereabouts | {
        "service": service,
        "kind": entity_kind(workload.item) if workload else "node" if kind == "node" else "service",
        "environment": environments.pop() if len(environments) == 1 else None,
        "namespace": namespace,
        "object": problem.object or facts["workload"],
        "fault": problem.fault,
        "summary": problem.summary,
        "quote": problem.quote,
        "since": problem.since,
        "strength": round(problem.strength, 2),
        "decisive": problem.decisive,
        "affected": list(
            dict.fromkeys(
                cluster.services.canonical(one.service) for one in problem.affected if one.service != service
            )
        ),
        "facts": {key: value for key, value in facts.items() if value},
    }
