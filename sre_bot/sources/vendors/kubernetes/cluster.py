"""Lists one cluster's objects, in the allowed namespaces only."""

import asyncio
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fnmatch import fnmatchcase
from functools import partial
from typing import Any
from weakref import ref

from cachetools import TTLCache

from sre_bot.domain.base import UserError, utc_now
from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.failures import Forbidden, NotFound
from sre_bot.sources.label_sets import environment_in
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Denied, Row, Scan, SourceError
from sre_bot.sources.vendors.kubernetes import objects, resources
from sre_bot.sources.vendors.kubernetes.naming import ServiceNames
from sre_bot.sources.vendors.kubernetes.resources import Object
from sre_bot.sources.vendors.kubernetes.server import ApiServer
from sre_bot.text.figures import listed

Place = tuple[str, str | None]
"""A resource and a namespace. None means a cluster-wide resource, or all namespaces."""

_Reading = asyncio.Task[list[Object]]

_ESSENTIAL = ("pods", "namespaces")
_PAGE = 1000
_KEEP_SECONDS = 10
"""A brief reads the same lists for several signals, one after another."""
_REFUSAL_SECONDS = 60
_GROUPS_SECONDS = 900
_FEW_NAMESPACES = 8
_MANY_NAMESPACES = 40
_NAMESPACE_PATTERN = re.compile(r"[a-z0-9*?\[\]!-]+")


@dataclass
class ObjectListing:
    """What was read, and what could not be. A place in neither does not exist in this cluster."""

    found: dict[Place, list[Object]] = field(default_factory=dict)
    errors: dict[Place, SourceError] = field(default_factory=dict)

    def __or__(self, other: "ObjectListing") -> "ObjectListing":
        return ObjectListing(self.found | other.found, self.errors | other.errors)

    def of(self, *names: str) -> list[Object]:
        return [item for (name, _), items in self.found.items() if name in names for item in items]

    def or_raise(self) -> "ObjectListing":
        if self.errors and not self.found:
            raise next(iter(self.errors.values()))
        return self

    @property
    def cut(self) -> str | None:
        forbidden = [place for place, error in self.errors.items() if isinstance(error, Forbidden)]
        said = [str(error) for error in self.errors.values() if not isinstance(error, Forbidden)]
        if forbidden:
            kinds = listed(sorted({name for name, _ in forbidden}), 20)
            spaces = listed(sorted({space for _, space in forbidden if space}), 3)
            said.append(f"listing {kinds} is forbidden{spaces and f' in {spaces}'}; k8s/rbac.yaml allows it")
        return "; ".join(list(dict.fromkeys(said))[-3:]) or None


def _kept(item: Object, kind: str) -> Object:
    """Adds the `kind`, which list items lack, and drops `managedFields` where it is large and unused."""
    if kind in ("pod", "event", "endpoint", "node"):
        return item | {"kind": kind, "metadata": item["metadata"] | {"managedFields": None}}
    return item | {"kind": kind}


class Cluster:
    def __init__(self, api: Api) -> None:
        self.server = ApiServer(api)
        self.services = api.context.services
        self.names = ServiceNames(self.services)
        self.allowed = tuple(
            dict.fromkeys(api.settings["SRE_KUBERNETES_NAMESPACES"].replace(",", " ").split())
        )
        if not self.allowed or not all(map(_NAMESPACE_PATTERN.fullmatch, self.allowed)):
            raise UserError("SRE_KUBERNETES_NAMESPACES must list names or patterns, as in shop,team-* or *")
        self._api = api
        self._has_patterns = any(set(name) & set("*?[") for name in self.allowed)
        self._recent: dict[Place, tuple[datetime, _Reading]] = {}
        self._reading: set[_Reading] = set()
        self._refused: TTLCache[Place, Forbidden | NotFound] = TTLCache(50_000, _REFUSAL_SECONDS)
        self._groups: TTLCache[None, dict[str, str]] = TTLCache(1, _GROUPS_SECONDS)

    @property
    def whereabouts(self) -> Row:
        """The columns that keep several clusters apart."""
        name, context = self._api.context.name, self.server.context
        return {"cluster": (context or name) if name == "kubernetes" else name, "context": context}

    def environment(self, item: Object) -> str | None:
        labels = objects.all_labels(item)
        place = {"env": labels.get("tags.datadoghq.com/env", ""), "namespace": objects.namespace(item)}
        default = self._api.settings.get("SRE_KUBERNETES_ENVIRONMENT")
        return environment_in(place | labels, default)

    def environment_of(self, namespace: str) -> str | None:
        return self.environment({"metadata": {"namespace": namespace}})

    def allows(self, namespace: str) -> bool:
        return any(fnmatchcase(namespace, pattern) for pattern in self.allowed)

    async def namespaces(self) -> list[str]:
        if not self._has_patterns:
            return list(self.allowed)
        try:
            every = await self._items(("namespaces", None), None)
        except Forbidden:
            raise Denied(
                "a pattern in SRE_KUBERNETES_NAMESPACES needs `list` on namespaces; see k8s/rbac.yaml"
            ) from None
        if not (found := list(filter(self.allows, map(objects.name, every)))):
            allowed = ", ".join(self.allowed)
            raise Denied(f"no namespace matches SRE_KUBERNETES_NAMESPACES, which is {allowed}")
        return found

    async def lists_at_once(self, spaces: Collection[str]) -> bool:
        """Whether one list of the whole cluster is cheaper than a list for each of these namespaces."""
        if not self._has_patterns or len(spaces) <= _FEW_NAMESPACES:
            return False
        return len(spaces) > min(_MANY_NAMESPACES, len(await self.namespaces()) // 3)

    async def across(self, scan: Scan, *names: str) -> ObjectListing:
        """In the namespaces that the scan asks for. It is an error if nothing can be read."""
        return (await self.read(scan, names, scan.equals.get("namespace"))).or_raise()

    async def read(
        self, scan: Scan, names: Iterable[str], spaces: Collection[str] | None = None
    ) -> ObjectListing:
        spaces = await self.namespaces() if spaces is None else spaces
        parts = await asyncio.gather(*(self._resource(name, spaces, scan.caller.asked_at) for name in names))
        return ObjectListing(
            {place: items for part in parts for place, items in part.found.items()},
            {place: error for part in parts for place, error in part.errors.items()},
        )

    async def _resource(self, name: str, spaces: Collection[str], since: datetime | None) -> ObjectListing:
        if name in resources.CLUSTER_WIDE:
            return await self._lists([(name, None)], since)
        if (name, None) in self._recent or await self.lists_at_once(spaces):
            whole = await self._lists([(name, None)], since)
            if not isinstance(whole.errors.get((name, None)), Forbidden):
                return self._by_namespace(whole, name, spaces)
        return await self._lists([(name, space) for space in spaces], since)

    def _by_namespace(self, whole: ObjectListing, name: str, spaces: Collection[str]) -> ObjectListing:
        if not whole.found:
            return whole
        split = ObjectListing({(name, space): [] for space in spaces if self.allows(space)})
        split.errors = {(name, space): self._outside(space) for space in spaces if not self.allows(space)}
        for item in whole.found[name, None]:
            split.found.get((name, objects.namespace(item)), []).append(item)
        return split

    async def _lists(self, places: list[Place], since: datetime | None) -> ObjectListing:
        listing = ObjectListing()

        async def read(place: Place) -> list[Object] | None:
            try:
                return await self._items(place, since)
            except SourceError as error:
                # A 404 means that the resource is not installed. For pods, it means that the server is the
                # wrong one.
                if not isinstance(error, NotFound) or place[0] == "pods":
                    listing.errors[place] = error
                return None

        lists = await asyncio.gather(*map(read, places))
        listing.found = {place: one for place, one in zip(places, lists, strict=True) if one is not None}
        return listing

    def _outside(self, namespace: str) -> Denied:
        allowed = ", ".join(self.allowed)
        return Denied(
            f"the namespace {namespace} is not in SRE_KUBERNETES_NAMESPACES, which allows {allowed}"
        )

    async def _items(self, place: Place, since: datetime | None) -> list[Object]:
        """A list that was read before `since` is read again."""
        if place[1] is not None and not self.allows(place[1]):
            raise self._outside(place[1])
        if refusal := self._refused.get(place):
            raise refusal.with_traceback(None)
        known = self._recent.get(place)
        if known is None or (since and known[0] < since):
            known = self._recent[place] = utc_now(), asyncio.create_task(self._pages(*place))
            self._reading.add(known[1])
            known[1].add_done_callback(partial(self._finished, place))
        # The listing continues if this query is cancelled, since the next query needs it too.
        return await asyncio.shield(known[1])

    def _finished(self, place: Place, task: _Reading) -> None:
        self._reading.discard(task)
        if task.cancelled():
            return
        if (error := task.exception()) is None:
            asyncio.get_running_loop().call_later(_KEEP_SECONDS, self._forget, place, ref(task))
            return
        self._forget(place, ref(task))
        if isinstance(error, Forbidden | NotFound) and place[0] not in _ESSENTIAL:
            self._refused[place] = error

    def _forget(self, place: Place, task: ref[_Reading]) -> None:
        if place in self._recent and self._recent[place][1] is task():
            del self._recent[place]

    async def close(self) -> None:
        for task in self._reading:
            task.cancel()
        await asyncio.gather(*self._reading, return_exceptions=True)
        await self.server.close()

    async def _pages(self, name: str, namespace: str | None) -> list[Object]:
        operation = resources.list_operation(name, namespace is not None)
        values = {"namespace": namespace, "version": await self._version(name)}
        # A ConfigMap may hold a megabyte.
        params: Mapping[str, Any] = {"limit": _PAGE // 20 if name == "configmaps" else _PAGE}
        kind, items = resources.singular(name), list[Object]()
        while True:
            body = (await self.server.send(Request(operation, values, params))).json
            items += (_kept(item, kind) for item in body["items"] or ())
            if not (token := body["metadata"].get("continue")):
                break
            params = {**params, "continue": token}
        if name in ("pods", "replicasets", *resources.CONTROLLERS):
            self.names.learn(items)
        return items

    async def _version(self, name: str) -> str:
        """The resource's API version.

        Add-ons are looked up, because a missing one gives 403 rather than 404.
        """
        group, _, version = resources.API_VERSIONS[name].rpartition("/")
        if name not in resources.ADD_ONS:
            return version
        if (groups := self._groups.get(None)) is None:
            try:
                body = (await self.server.send(Request(resources.GROUPS_OPERATION))).json
                groups = {one["name"]: one["preferredVersion"]["version"] for one in body["groups"]}
            except (Forbidden, NotFound):
                groups = {}
            self._groups[None] = groups
        if groups and group not in groups:
            raise NotFound(f"{group} is not installed")
        return groups.get(group, version)
