"""Finds services' replica sets and controller revisions without listing them in every namespace."""

from collections import defaultdict
from collections.abc import Iterator

from cachetools import TTLCache

from sre_bot.sources.table import Scan
from sre_bot.sources.vendors.kubernetes import objects, rollouts
from sre_bot.sources.vendors.kubernetes.cluster import Cluster, Listed, Object, Place

_FEW_NAMESPACES = 2
"""Up to here, waiting for the pods would cost more than the calls that it saves."""
_ABSENT_SECONDS = 900
_KEPT_IN = {
    **dict.fromkeys(("deployment", "rollout", "replicaset"), "replicasets"),
    **dict.fromkeys(("statefulset", "daemonset"), "controllerrevisions"),
}


class History:
    """A service's pods show where to look. One without pods may be unable to make any, so it is sought."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._absent: TTLCache[tuple[str, Place], bool] = TTLCache(50_000, _ABSENT_SECONDS)
        """Where a service without pods, such as a managed database, was sought in vain."""

    async def of(self, scan: Scan, *resources: str) -> Listed:
        cluster, asked = self._cluster, scan.equals.get("service")
        if not asked or len(cluster.namespaces) <= _FEW_NAMESPACES:
            return await cluster.across(scan, *resources)
        pods, unlisted = await cluster.across(scan, "pods")
        homes, podless = self._homes(pods, asked)
        sought = [
            (name, (resource, namespace))
            for name, namespace in podless
            for resource in resources
            if (name, (resource, namespace)) not in self._absent
        ]
        places = {place for place in homes if place[0] in resources} | {place for _, place in sought}
        items, cut = await cluster.lists(scan, sorted(places))
        if not cut:
            present = set(self._residents(items, asked))
            self._absent.update(dict.fromkeys(set(sought) - present, True))
        return items, cut or unlisted

    def _homes(
        self, pods: list[tuple[str, Object]], asked: tuple[str, ...]
    ) -> tuple[set[Place], list[tuple[str, str]]]:
        """The lists that the pods point to, and each service with each namespace left to search."""
        cluster = self._cluster
        homes, running = set(), defaultdict(set)
        for _, pod in pods:
            if (name := objects.service(pod, asked)) in asked:
                namespace, owner = pod["metadata"]["namespace"], objects.owner(pod)
                if owner and owner[0] in _KEPT_IN:
                    homes.add((_KEPT_IN[owner[0]], namespace))
                    # Pods in staging say nothing about production.
                    running[cluster.environment_of(namespace)].add(cluster.services.canonical(name))
        podless = [
            (name, namespace)
            for name in set(map(cluster.services.canonical, asked))
            for namespace in cluster.namespaces
            if name not in running[cluster.environment_of(namespace)]
        ]
        return homes, podless

    def _residents(
        self, items: list[tuple[str, Object]], asked: tuple[str, ...]
    ) -> Iterator[tuple[str, Place]]:
        for resource, item in items:
            if resource == "replicasets" or rollouts.is_revision(item):
                name = self._cluster.services.canonical(objects.service(item, asked))
                yield name, (resource, item["metadata"]["namespace"])
