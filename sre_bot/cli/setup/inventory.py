"""Which services and repositories the sources know."""

import asyncio
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sre_bot.sources.table import Row
from sre_bot.sql.layer import DataLayer

_SIGHTINGS = (
    "SELECT service, source FROM sre.alerts",
    "SELECT unnest([caller, callee]) AS service, source FROM sre.dependencies",
    "SELECT service, source FROM sre.logs LIMIT 500",
)
_NAMELESS = re.compile(r"|[\d.]+|.*:\d+")


@dataclass(frozen=True)
class KnownServices:
    services: Sequence[Row]
    """Each has a service and a source; those from a catalog may have a repository and an owner."""
    repositories: Sequence[Row]
    """What the code hosts list. Most repositories are not services."""
    unread: Collection[str]
    """The labels of the sources whose list is missing or incomplete."""
    kinds: Mapping[str, str]
    """The kind of each entity that is not a plain service, such as a datastore or an outside host."""


async def take_inventory(data: DataLayer) -> KnownServices:
    queries = ("SELECT service, kind, repository, owner, source FROM sre.services", *_SIGHTINGS)
    results = await asyncio.gather(*map(data.query, queries))
    # A callee that is known only by its address has no name to list.
    rows = [
        row for result in results for row in result.records() if not _NAMELESS.fullmatch(row["service"] or "")
    ]
    hosts = data.catalog.providers("code")
    kinds = {row["service"]: row["kind"] for row in rows if row.get("kind") not in (None, "service")}
    return KnownServices(
        [row for row in rows if row["source"] not in hosts],
        [row for row in rows if row["source"] in hosts and row.get("repository")],
        {gap.source for gap in results[0].report.gaps},
        kinds,
    )
