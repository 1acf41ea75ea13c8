"""The things that a system is made of, and how they depend on each other."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Literal

from sre_bot.domain.base import Frozen

EntityKind = Literal[
    "service", "proxy", "instance", "node", "job", "datastore", "cache", "queue", "volume", "dns", "outside"
]
Edge = tuple[str, str]
OWN_CODE: tuple[EntityKind, ...] = ("service", "proxy", "job")
"""The kinds that a team may have a repository for."""
STORES: tuple[EntityKind, ...] = ("datastore", "cache", "queue")

_PRODUCTS = "redis|valkey|memcached|postgres(ql)?|mysql|mariadb|mssql|mongo(db)?|rabbitmq"
_NAMED_LIKE: dict[EntityKind, str] = {
    "dns": "dns|coredns|kubedns|resolver|unbound|dnsmasq",
    "cache": "cache|redis|valkey|memcached?|varnish",
    "queue": "kafka|rabbit(mq)?|broker|queue|nats|sqs",
    "datastore": r"\w*db|database|postgres(ql)?|pg(bouncer)?|mysql|mongo|elastic(search)?|opensearch"
    "|cassandra|aurora|rds|clickhouse|solr|dynamo|scylla|oracle|mssql|etcd|es",
    "proxy": "haproxy|nginx|envoy|traefik|ingress|lb|proxy",
}


class Entity(Frozen):
    """What an alert is about, or a suspect."""

    name: str
    kind: EntityKind = "service"
    environment: str | None = None
    cluster: str | None = None
    namespace: str | None = None


class Topology:
    """One environment's entities, by name: who calls whom, and what runs on which node. Immutable."""

    def __init__(
        self,
        calls: Iterable[Edge] = (),
        runs_on: Iterable[Edge] = (),
        kinds: Mapping[str, EntityKind] | None = None,
        others: Iterable[str] = (),
    ) -> None:
        """`others` are entities that may have no known edge or kind."""
        self.calls = frozenset((caller, callee) for caller, callee in calls if caller != callee)
        self.runs_on = frozenset(runs_on)
        self._kinds: dict[str, EntityKind] = {**{node: "node" for _, node in self.runs_on}, **(kinds or {})}
        self._callees = _adjacent(self.calls)
        self._callers = _adjacent((callee, caller) for caller, callee in self.calls)
        self._nodes = _adjacent(self.runs_on)
        self._residents = _adjacent((node, name) for name, node in self.runs_on)
        self.names = sorted({*self._callees, *self._callers, *self._nodes, *self._kinds, *others})
        self._downstream: dict[str, list[str]] = {}
        self._upstream: dict[str, list[str]] = {}

    def extended(
        self,
        calls: Iterable[Edge] = (),
        runs_on: Iterable[Edge] = (),
        kinds: Mapping[str, EntityKind] | None = None,
        others: Iterable[str] = (),
    ) -> "Topology":
        kinds = {**(kinds or {}), **self._kinds}
        return Topology((*self.calls, *calls), (*self.runs_on, *runs_on), kinds, (*self.names, *others))

    def kind(self, name: str) -> EntityKind:
        """What a source says it is or, if that is only "a service", what its name suggests."""
        known = self._kinds.get(name, "service")
        return _kind_named(name) if known == "service" else known

    def callees(self, name: str) -> list[str]:
        return self._callees.get(name, [])

    def callers(self, name: str) -> list[str]:
        return self._callers.get(name, [])

    def neighbours(self, name: str) -> set[str]:
        return {*self.callees(name), *self.callers(name)}

    def sharing_a_store(self, name: str) -> list[str]:
        """The other users of the stores that it calls."""
        stores = (callee for callee in self.callees(name) if self.kind(callee) in STORES)
        return list(dict.fromkeys(user for store in stores for user in self.callers(store) if user != name))

    def nodes(self, name: str) -> list[str]:
        return self._nodes.get(name, [])

    def residents(self, node: str) -> list[str]:
        return self._residents.get(node, [])

    def downstream(self, name: str) -> list[str]:
        """All that it calls, directly or not, nearest first."""
        if name not in self._downstream:
            self._downstream[name] = _reached(name, self._callees)
        return self._downstream[name]

    def upstream(self, name: str) -> list[str]:
        """All that call it, directly or not, nearest first."""
        if name not in self._upstream:
            self._upstream[name] = _reached(name, self._callers)
        return self._upstream[name]

    def within(self, name: str, hops: int) -> list[str]:
        """The entities up to `hops` calls away in either direction, nearest first."""
        found, edge = {name: None}, [name]
        for _ in range(hops):
            edge = sorted({other for one in edge for other in self.neighbours(one)} - found.keys())
            found |= dict.fromkeys(edge)
        return list(found)[1:]

    def in_line(self, name: str, others: Collection[str]) -> bool:
        """Whether each of the others is upstream or downstream of it, by way of the others alone.

        Two callers of one database are neither, and nor are two services behind one gateway.
        """
        reached = (*_reached(name, self._callees, others), *_reached(name, self._callers, others))
        return set(others) <= {name, *reached}


@lru_cache(4096)
def _kind_named(name: str) -> EntityKind:
    """The kind that a name's last word or product implies: `redis-cart` is a cache, `cache-warmer` not."""
    words = re.findall(r"[a-z]+", re.sub(r"[-_](primary|master|main|cluster|server)\b", "", name.lower()))
    telling = [word for word in words if word == words[-1] or re.fullmatch(_PRODUCTS, word)]
    kinds = (kind for word in telling[::-1] for kind, like in _NAMED_LIKE.items() if re.fullmatch(like, word))
    return next(kinds, "service")


def _adjacent(edges: Iterable[Edge]) -> dict[str, list[str]]:
    adjacent = defaultdict(list)
    for start, end in sorted(edges):
        adjacent[start].append(end)
    return dict(adjacent)


def _reached(start: str, steps: Mapping[str, list[str]], through: Collection[str] | None = None) -> list[str]:
    queue, seen = [start], {start}
    for name in queue:
        further = [
            one for one in steps.get(name, ()) if one not in seen and (through is None or one in through)
        ]
        seen.update(further)
        queue.extend(further)
    return queue[1:]
