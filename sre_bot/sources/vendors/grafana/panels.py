"""The queries behind a dashboard's panels, which show what a team watches."""

from collections.abc import AsyncIterator, Iterator
from typing import Any

from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Column, Key, Page, Scan, Table


def _panels(parent: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A collapsed row holds its panels itself."""
    for panel in parent.get("panels") or ():
        yield panel
        yield from _panels(panel)


def panels_table(api: Api) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        response = await api.http.get("/api/dashboards/uid/{uid}", uid=scan.one("dashboard"))
        dashboard = response.json["dashboard"]
        page = f"{api.settings['GRAFANA_PUBLIC_URL']}/d/{dashboard['uid']}"
        rows = [
            {
                "title": panel.get("title"),
                "query": target.get("expr"),
                "url": f"{page}?viewPanel={panel.get('id')}",
            }
            for panel in _panels(dashboard)
            if panel.get("type") != "row"
            for target in panel.get("targets") or [{}]
        ]
        yield Page(rows, last=True)

    columns = [Column("dashboard", description="Its uid."), *map(Column, ("title", "query", "url"))]
    return Table("panels", "", columns, fetch, [Key("dashboard", required=True, argument=True)])
