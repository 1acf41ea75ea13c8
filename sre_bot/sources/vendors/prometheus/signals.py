"""The signals that come from a server's catalog."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sre_bot.sources.scans import one_page
from sre_bot.sources.signals import CHANGES, DEPENDENCIES, METRICS, SERVICES
from sre_bot.sources.table import Fetch, Key, Page, Row, Scan, Table
from sre_bot.sources.vendors.prometheus.client import Backend
from sre_bot.sources.vendors.prometheus.keeper import CatalogKeeper

if TYPE_CHECKING:
    from sre_bot.sources.vendors.prometheus.catalog import MetricCatalog

_SERVICE = Key("service", batch=1000, exact=False)


def _services(catalog: "MetricCatalog") -> list[Row]:
    return [{"service": name, "kind": catalog.directory.kind(name)} for name in catalog.services]


def _dependencies(catalog: "MetricCatalog") -> list[Row]:
    """A call that stopped when the incident began still counts."""
    calls = dict.fromkeys(party for party, _ in catalog.best if party.peer)
    return [{"caller": one.service, "callee": one.peer, "environment": one.environment} for one in calls]


def catalog_signals(backend: Backend) -> list[Table]:
    """Imports are deferred to the first read, because numpy and Arrow are slow to load."""
    keeper = CatalogKeeper(backend)

    async def metrics(scan: Scan) -> Page:
        from sre_bot.sources.vendors.prometheus.metrics import read_metrics

        return await read_metrics(keeper, scan)

    async def changes(scan: Scan) -> Page:
        from sre_bot.sources.vendors.prometheus.deploys import read_deploys

        return await read_deploys(keeper, scan)

    def listing(rows: Callable[["MetricCatalog"], list[Row]]) -> Fetch:
        async def read(scan: Scan) -> Page:
            catalog = await keeper.present(scan.now)
            return Page(rows(catalog), "; ".join(dict.fromkeys(catalog.gaps)) or None)

        return one_page(read)

    return [
        METRICS.provider(
            one_page(metrics), [_SERVICE, Key("query", argument=True), Key("view", argument=True)]
        ),
        CHANGES.provider(one_page(changes), [_SERVICE]),
        SERVICES.provider(listing(_services)),
        DEPENDENCIES.provider(listing(_dependencies)),
    ]
