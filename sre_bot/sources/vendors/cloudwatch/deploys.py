"""Deployments of ECS services and updates of Lambda functions, as the `changes` signal."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from sre_bot.sources.http.failures import NotFound
from sre_bot.sources.scans import in_range, merged, one_page, together
from sre_bot.sources.signals import CHANGES
from sre_bot.sources.table import Key, Page, Row, Scan, Table
from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.cloudwatch.client import Aws, Item
from sre_bot.sources.vendors.cloudwatch.inventory import inventory

_SERVICES_A_CALL = 10
_MOST_FUNCTIONS = 15
_MOST_VERSION_PAGES = 4
_SETTINGS = ("Runtime", "Handler", "MemorySize", "Timeout", "Environment", "Layers", "Role", "VpcConfig")
_ROLLOUT_FAILED = {"FAILED": True, "COMPLETED": False}


def signal(aws: Aws) -> Table:
    async def read(scan: Scan) -> Page:
        if {"deploy", "config"}.isdisjoint(scan.equals.get("kind", ("deploy",))):
            return Page([])
        known = await inventory(aws)
        resources = known.resources(scan.equals.get("service"))
        functions = [one.name for one in resources if one.product.namespace == "AWS/Lambda"]
        clusters = defaultdict(list)
        for one in (one for one in resources if one.product.namespace == "AWS/ECS"):
            clusters[one.dimensions["ClusterName"]].append(one.name)
        reads = [_of_function(aws, name) for name in functions[:_MOST_FUNCTIONS]] + [
            _of_cluster(aws, cluster, names[first : first + _SERVICES_A_CALL])
            for cluster, names in clusters.items()
            for first in range(0, len(names), _SERVICES_A_CALL)
        ]
        page = await together(reads)
        rows = [row | {"environment": aws.environment} for row in page.rows if in_range(row["time"], scan)]
        too_many = f"read {_MOST_FUNCTIONS} of {len(functions)} functions; filter by service"
        cuts = (known.cut, too_many if functions[_MOST_FUNCTIONS:] else None)
        return merged([Page(rows, page.cut, page.note), *(Page([], cut) for cut in cuts)])

    return CHANGES.provider(
        one_page(read), [Key("service", batch=1000, exact=False), Key("kind", batch=5, exact=False)]
    )


async def _of_cluster(aws: Aws, cluster: str, names: Sequence[str]) -> Page:
    rows = []
    for service in (await aws.call("describe_services", cluster=cluster, services=list(names)))["services"]:
        name, previous = service["serviceName"], None
        for deployment in sorted(service["deployments"], key=lambda one: one["createdAt"]):
            definition = deployment["taskDefinition"].rpartition("/")[2]
            failed = _ROLLOUT_FAILED.get(deployment.get("rolloutState", ""))
            rows.append(
                {
                    "time": deployment["createdAt"],
                    "service": name,
                    "kind": "deploy",
                    "title": f"Deploy {definition}",
                    "ref": definition,
                    "version": definition,
                    "previous_ref": previous,
                    "previous_version": previous,
                    "failed": failed,
                    "detail": deployment.get("rolloutStateReason") if failed else None,
                    "url": aws.page(f"ecs/v2/clusters/{cluster}/services/{name}/deployments"),
                }
            )
            previous = previous if failed else definition
    return Page(rows, note="ECS shows only the deployments that still have tasks, which is usually the last")


async def _of_function(aws: Aws, name: str) -> Page:
    try:
        versions, is_whole = await aws.listing(
            "list_versions_by_function", "Versions", _MOST_VERSION_PAGES, FunctionName=name
        )
    except NotFound:
        # A deleted function still has metrics.
        return Page([])
    # A published version keeps the time of its update, so `$LATEST` often duplicates the newest one.
    by_time = {
        one["LastModified"]: one for one in sorted(versions, key=lambda one: one["Version"] != "$LATEST")
    }
    history: list[Item] = [{}, *(by_time[time] for time in sorted(by_time))]
    url = aws.page("lambda/home", f"/functions/{name}")
    rows = [_update(name, before, after) | {"url": url} for before, after in pairwise(history)]
    return Page(rows, None if is_whole else f"{name} has too many versions to read them all; delete old ones")


def _update(name: str, before: Item, after: Item) -> Row:
    is_same_code = before.get("CodeSha256") == after["CodeSha256"]
    changed = [key for key in _SETTINGS if before and before.get(key) != after.get(key)]
    return {
        "time": timestamp(after["LastModified"]),
        "service": name,
        "kind": "config" if is_same_code else "deploy",
        "title": f"Update of {name}'s settings" if is_same_code else f"Deploy {name}:{after['Version']}",
        "ref": after["Version"],
        "version": after["Version"],
        "previous_ref": before.get("Version"),
        "previous_version": before.get("Version"),
        # Only the names: a function's environment often holds secrets.
        "detail": f"changed: {', '.join(changed)}" if changed else None,
    }
