"""Where services live, so that a question about a few of them does not read every namespace."""

import asyncio
from collections.abc import Collection

from cachetools import TTLCache

from sre_bot.sources.table import Scan
from sre_bot.sources.vendors.kubernetes import addresses, objects, resources
from sre_bot.sources.vendors.kubernetes.cluster import Cluster, ObjectListing
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory

_FEW_NAMESPACES = 2
"""With this few, reading them all is cheaper than finding a service's."""
_MOST_NAMESPACES = 5
"""Examining a namespace costs about twenty calls."""
_FEW_PODS = 1000
_SOUGHT_SECONDS = 900
_SCALED = ("deployments", "statefulsets")
_SHARED = ("kube-system", "argocd", "flux-system")


class Homes:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._sought: TTLCache[tuple[str, str], bool] = TTLCache(100_000, _SOUGHT_SECONDS)
        """Whether a service without pods, such as a managed database, has a controller in a namespace."""

    async def census(self, scan: Scan, *more: str) -> ObjectListing:
        """What runs in every namespace. A large cluster's controllers are listed instead of its pods."""
        cluster = self._cluster
        every, others = await cluster.namespaces(), ("daemonsets", "rollouts", "cronjobs")
        is_wide = await cluster.lists_at_once(every)
        # With few namespaces the pods will be needed anyway, so start listing them now.
        early = None if is_wide else asyncio.ensure_future(cluster.read(scan, ["pods"], every))
        try:
            listing = await cluster.read(scan, (*_SCALED, *more, *others * is_wide), every)
            if sum(one["spec"].get("replicas", 1) for one in listing.of(*_SCALED)) <= _FEW_PODS:
                return (listing | await (early or cluster.read(scan, ["pods"], every))).or_raise()
            return listing | await cluster.read(scan, others, every)
        finally:
            if early:
                early.cancel()

    async def read(self, scan: Scan, *names: str) -> ObjectListing:
        """Lists these resources in the namespaces of the scan's services."""
        spaces, found = await self.of(scan, scan.equals.get("service", ()))
        return ObjectListing(errors=found.errors) | (await self._cluster.read(scan, names, spaces)).or_raise()

    async def of(self, scan: Scan, asked: Collection[str]) -> tuple[list[str], ObjectListing]:
        """The namespaces of these services, and the listing that was read to find them."""
        cluster = self._cluster
        every = await cluster.namespaces()
        if not asked or len(every) <= _FEW_NAMESPACES:
            return every, ObjectListing()
        if await cluster.lists_at_once(every):
            listing = await self.census(scan, "services")
            # An operator's pods have no usual controller, but they have a Service.
            if found := self._residents(
                listing, asked, "pods", "cronjobs", "services", *resources.CONTROLLERS
            ):
                return sorted({namespace for _, namespace in found}), listing
        listing = (await cluster.read(scan, ["pods"], every)).or_raise()
        running = self._residents(listing, asked, "pods")
        return sorted(
            {namespace for _, namespace in running} | await self._podless(scan, asked, running, listing)
        ), listing

    async def _podless(
        self, scan: Scan, asked: Collection[str], running: set[tuple[str, str]], listing: ObjectListing
    ) -> set[str]:
        """The namespaces where a service has a controller but no pods, as when it cannot create any."""
        cluster = self._cluster
        # Pods in staging say nothing about production.
        alive = {(name, cluster.environment_of(namespace)) for name, namespace in running}
        environments = {
            namespace: cluster.environment_of(namespace) for namespace in await cluster.namespaces()
        }
        podless = {
            (name, namespace)
            for name in set(map(cluster.services.canonical, asked))
            for namespace, environment in environments.items()
            if (name, environment) not in alive
        }
        if unknown := {place for place in podless if place not in self._sought}:
            found = await cluster.read(scan, _SCALED, sorted({namespace for _, namespace in unknown}))
            present, failed = (
                self._residents(found, asked, *_SCALED),
                {namespace for _, namespace in found.errors},
            )
            self._sought.update({one: one in present for one in unknown if failed.isdisjoint((one[1], None))})
            listing.errors |= found.errors
        return {place[1] for place in podless if self._sought.get(place)}

    async def around(self, scan: Scan, service: str) -> tuple[list[str], ObjectListing, str | None]:
        """The namespaces of a service, its callees and the system; the listing; and what was left out."""
        cluster = self._cluster
        asked, every = cluster.services.spellings([service]), await cluster.namespaces()
        if len(every) <= _MOST_NAMESPACES:
            return every, ObjectListing(), None
        homes, listing = await self.of(scan, asked)
        listing |= await cluster.read(scan, ["configmaps"], homes[:_MOST_NAMESPACES])
        inventory = ClusterInventory(listing, cluster.names, scan.now, asked)
        reached, known = dict.fromkeys(homes), set(every)
        seen = set(callers := [one for one in inventory.workloads if one.service in asked])
        for caller in callers:
            places = (one.in_cluster(caller.namespace) for one in addresses.addresses(caller, inventory))
            for place in (one for one in places if one and one[0] in known):
                reached[place[0]] = None
                if (callee := inventory.namesake(*place)) and callee not in seen:
                    seen.add(callee)
                    callers.append(callee)
            if len(reached) > _MOST_NAMESPACES:
                break
        nearest = list(reached)[:_MOST_NAMESPACES]
        cut = None
        if not reached or len(reached) > len(nearest):
            cut = f"{len(nearest)} of {len(every)} namespaces were examined, those nearest to {service}"
        return nearest + [name for name in _SHARED if name in known and name not in nearest][:2], listing, cut

    def _residents(self, listing: ObjectListing, asked: Collection[str], *names: str) -> set[tuple[str, str]]:
        cluster, wanted = self._cluster, frozenset(asked)
        named = ((cluster.names.of(item, wanted), objects.namespace(item)) for item in listing.of(*names))
        return {(cluster.services.canonical(name), namespace) for name, namespace in named if name in wanted}
