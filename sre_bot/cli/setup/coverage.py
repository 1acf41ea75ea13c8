"""What the bot can see of each service."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from sre_bot.cli.setup.inventory import take_inventory
from sre_bot.domain.base import Frozen
from sre_bot.domain.evidence import Report
from sre_bot.sql.layer import DataLayer
from sre_bot.sql.literals import sql_in

_MOST_ROUNDS = 10


class ServiceCoverage(Frozen):
    """Which signals a service has. None means that it could not be determined."""

    service: str
    kind: str = "service"
    traffic: bool | None = None
    error_rate: bool | None = None
    latency: bool | None = None
    logs: bool | None
    errors: bool | None
    """Whether an error tracker covers the service."""
    changes: bool | None = None
    repository: bool | None


async def coverage(data: DataLayer) -> list[ServiceCoverage]:
    inventory = await take_inventory(data)
    listed_by = defaultdict(set)
    for row in inventory.services:
        listed_by[row["service"]].add(row["source"])
    names = sorted(name for name in listed_by if inventory.kinds.get(name) not in ("outside", "node"))
    trackers = set(data.catalog.providers("errors"))
    # A healthy service has no errors, so a project in an error tracker is enough.
    untracked = [name for name in names if not listed_by[name] & trackers]
    hosted = {(row["service"].lower(), _last_part(row["repository"])) for row in inventory.repositories}
    hosts = {source.label for source in data.sources if source.name in data.catalog.providers("code")}
    unhosted = False if hosts.isdisjoint(inventory.unread) else None
    repository = {
        name: (name.lower(), _last_part(data.services.repository(name))) in hosted or unhosted
        for name in names
    }
    own = [name for name in names if inventory.kinds.get(name, "job") == "job"]
    logs, errors, measured, changes = await asyncio.gather(
        _have_rows(data, "logs", names),
        _have_rows(data, "errors", untracked),
        _measured(data, names),
        _have_changes(data, {name: listed_by[name] for name in own if not repository[name]}),
    )
    return [
        ServiceCoverage(
            service=name,
            kind=inventory.kinds.get(name, "service"),
            traffic=measured(name, "traffic"),
            error_rate=measured(name, "errors"),
            latency=measured(name, "latency"),
            logs=logs[name],
            errors=errors.get(name, True),
            changes=changes.get(name, repository[name]),
            repository=repository[name],
        )
        for name in names
    ]


def _lacking(report: Report) -> bool | None:
    """What a missing row means: False if the source was read, and None (unknown) if it was not."""
    was_read = report.complete or (report.gaps and all(gap.services for gap in report.gaps))
    return False if was_read else None


async def _measured(data: DataLayer, names: Sequence[str]) -> Callable[[str, str], bool | None]:
    if not names or not data.catalog.providers("metrics"):
        return lambda name, family: False
    result = await data.query(
        f"SELECT DISTINCT service, family FROM sre.metrics WHERE {sql_in('service', names)} AND peer IS NULL"
        " AND time > now() - INTERVAL 15 MINUTE"
    )
    found = {(row["service"], row["family"]) for row in result.records()}
    return lambda name, family: (name, family) in found or _lacking(result.report)


async def _have_changes(data: DataLayer, listers: Mapping[str, set[str]]) -> dict[str, bool | None]:
    """Whether each service's changes are visible: it has some, or a working change source lists it."""
    providers = {one.name: one.label for one in data.sources if one.name in data.catalog.providers("changes")}
    if not listers or not providers:
        return dict.fromkeys(listers, False)
    sql = f"SELECT DISTINCT service FROM sre.changes WHERE {sql_in('service', listers)}"
    # Judge gaps by the last hour only, since a newly started server lacks most of the day.
    day, result = await asyncio.gather(
        data.query(sql), data.query(f"{sql} AND time > now() - INTERVAL 1 HOUR")
    )
    changed, gaps = {row["service"] for row in day.records()}, result.report.gaps

    def is_seen(name: str) -> bool:
        blind = {gap.source for gap in gaps if name in gap.services or not gap.services}
        return any(providers[source] not in blind for source in listers[name] & providers.keys())

    return {name: name in changed or is_seen(name) or _lacking(result.report) for name in listers}


def _last_part(repository: str) -> str:
    return repository.rpartition("/")[2].lower()


async def _have_rows(data: DataLayer, signal: str, names: Sequence[str]) -> dict[str, bool | None]:
    """Whether each service has rows. Each round asks only about those not yet seen, to save calls."""
    if not data.catalog.providers(signal):
        return dict.fromkeys(names, False)
    found: dict[str, bool | None] = dict.fromkeys(names)
    time = "last_seen" if signal == "errors" else "time"
    for _ in range(_MOST_ROUNDS):
        if not (unseen := [name for name in names if not found[name]]):
            break
        result = await data.query(
            f"SELECT service FROM sre.{signal} WHERE {sql_in('service', unseen)}"
            f" AND {time} > now() - INTERVAL 24 HOUR LIMIT 500"
        )
        if not (seen := {row["service"] for row in result.records()}):
            return found | dict.fromkeys(unseen, _lacking(result.report))
        found |= dict.fromkeys(seen, True)
    return found
