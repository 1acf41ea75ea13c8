"""Caches the dependency graph, since alert grouping cannot wait for a source."""

import asyncio
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from sre_bot.domain.alert import Alert
from sre_bot.domain.caller import Caller
from sre_bot.domain.services import ServiceMap
from sre_bot.domain.topology import Topology

if TYPE_CHECKING:
    from sre_bot.sql.layer import DataLayer

_HINTS = ("job", "project")
"""Labels that may name a service, or else a scrape job or a cloud project."""


class WarmTopology:
    def __init__(self, services: ServiceMap) -> None:
        self._services = services
        self.graph = Topology()
        self._rebuild(())

    async def refresh(self, data: "DataLayer") -> None:
        # Asking for the services keeps the sources' lists of repositories, projects and metrics warm.
        await asyncio.gather(data.query("SELECT service, kind FROM sre.services"), self._read_calls(data))

    async def _read_calls(self, data: "DataLayer") -> None:
        if not data.catalog.providers("dependencies"):
            return
        result = await data.query("SELECT DISTINCT caller, callee FROM sre.dependencies", Caller())
        edges = [
            (row["caller"], row["callee"]) for row in result.records() if row["caller"] and row["callee"]
        ]
        # An incomplete read keeps the edges that were already known.
        self._rebuild(edges if result.report.complete else [*edges, *self.graph.calls])

    def learn(self, edges: Iterable[tuple[str, str]]) -> None:
        if new := set(edges) - self.graph.calls:
            self._rebuild(new | self.graph.calls)

    def service_of(self, alert: Alert) -> str | None:
        """The alert's service, or else the one known service that its labels or its title name."""
        if alert.service:
            return self._services.canonical(alert.service)
        values = [*alert.group.split(), *(alert.labels[name] for name in _HINTS if name in alert.labels)]
        return self._sole_known(values) or self._sole_known(re.findall(r"\w[\w-]*", alert.title))

    def named_in(self, text: str) -> set[str]:
        return set(self._known(re.findall(r"\w[\w-]*", f"{text} {text.lower()}")))

    def _sole_known(self, words: Iterable[str]) -> str | None:
        known = self._known(words)
        return known[0] if len(known) == 1 else None

    def _known(self, words: Iterable[str]) -> list[str]:
        names = {self._services.canonical(word) for word in words}
        return [name for name in names if name in self._services.listed or self.graph.neighbours(name)]

    def _rebuild(self, edges: Iterable[tuple[str, str]]) -> None:
        listed = [
            (name, callee) for name, service in self._services.listed.items() for callee in service.depends_on
        ]
        name = self._services.canonical
        self.graph = Topology((name(caller), name(callee)) for caller, callee in (*listed, *edges))
