"""Runs the Prometheus, Loki and Tempo tables against one of Grafana's data sources."""

import json
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from typing import Literal

from yarl import URL

from sre_bot.sources.http.exchange import Request
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Column, Key, Page, Rejected, Scan, Table, Unseen
from sre_bot.sources.times import milliseconds
from sre_bot.sources.vendors.prometheus.client import Backend

Make = Callable[[Backend], Table]

_TYPES = {
    "prometheus": (
        "prometheus",
        "grafana-amazonprometheus-datasource",
        "grafana-azureprometheus-datasource",
        "victoriametrics-metrics-datasource",
    ),
    "loki": ("loki",),
    "tempo": ("tempo",),
}
# Grafana Cloud adds these to every stack, and they hold none of the team's own data.
_HOUSEKEEPING = ("grafanacloud-usage", "grafanacloud-alert-state-history", "grafanacloud-ml-metrics")


class Proxy:
    def __init__(self, api: Api, kind: Literal["prometheus", "loki", "tempo"]) -> None:
        self._api = api
        self._kind = kind
        self._chosen = api.settings.get(f"GRAFANA_{kind.upper()}_UID")

    def table(self, make: Make) -> Table:
        async def fetch(scan: Scan) -> AsyncIterator[Page]:
            if not (uid := await self._find(scan.one("datasource"))):
                raise Rejected(f"Grafana has no such {self._kind} data source; see its datasources table")
            async for page in make(self._backend(uid)).fetch(scan):
                yield page

        shape = make(self._backend(""))
        columns = [*shape.columns, Column("datasource", description="A uid or a name, if not the default.")]
        return replace(
            shape, fetch=fetch, columns=columns, keys=[*shape.keys, Key("datasource", argument=True)]
        )

    def signals(self, make: Callable[[Backend], list[Table]]) -> list[Table]:
        """Empty if the same kind of server is connected directly, which would duplicate rows."""
        if f"{self._kind.upper()}_URL" in self._api.settings and not self._chosen:
            return []
        # A data source's tables are reused, because they cache what they discover.
        tables_of = cache(lambda uid: {table.name: table for table in make(self._backend(uid))})

        async def fetch(name: str, scan: Scan) -> AsyncIterator[Page]:
            if uid := self._chosen or await self._find(None):
                async for page in tables_of(uid)[name].fetch(scan):
                    yield page
            elif name in ("metrics", "logs", "spans"):
                lack, fix = f"no {self._kind} data source", f"set GRAFANA_{self._kind.upper()}_UID"
                unseen = [Unseen(service, lack, fix) for service in scan.equals.get("service", ()) if service]
                yield Page([], note=f"Grafana has {lack}", unseen=unseen, last=True)

        return [replace(table, fetch=partial(fetch, name)) for name, table in tables_of("").items()]

    async def _find(self, wanted: str | None) -> str | None:
        listed = (await self._api.http.send(Request("GET /api/datasources", cached=True))).json
        wanted = wanted or self._chosen
        matching = [
            one
            for one in listed
            if one["type"] in _TYPES[self._kind]
            and (wanted in (one["uid"], one["name"]) if wanted else not one["uid"].startswith(_HOUSEKEEPING))
        ]
        return max(matching, key=lambda one: one.get("isDefault", False))["uid"] if matching else None

    def _backend(self, uid: str) -> Backend:
        api = self._api

        def link(query: str, start: datetime, end: datetime) -> str:
            asked = {"queryType": "traceql", "query": query} if self._kind == "tempo" else {"expr": query}
            pane = {
                "datasource": uid,
                "queries": [{"refId": "A", **asked, "datasource": {"type": self._kind, "uid": uid}}],
                "range": {"from": str(milliseconds(start)), "to": str(milliseconds(end))},
            }
            page = URL(f"{api.settings['GRAFANA_PUBLIC_URL']}/explore")
            return str(page.with_query(left=json.dumps(pane, separators=(",", ":"))))

        environment = api.settings.get("GRAFANA_ENVIRONMENT")
        return Backend(
            api.http, api.context, link, environment, "/api/datasources/proxy/uid/{uid}", {"uid": uid}
        )
