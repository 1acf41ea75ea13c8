"""One Sentry organization: its addresses and its projects."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.paging import Listing, Paging, all_items
from sre_bot.sources.json_paths import pick
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.scans import one_page
from sre_bot.sources.signals import SERVICES
from sre_bot.sources.table import Column, Page, Row, Scan, Table

BATCH = 50
RETENTION = timedelta(days=90)
PAGED = Listing(paging=Paging(style="link", size_param="per_page"))
_EVERY_PROJECT = -1


def term(key: str, value: Any) -> str:
    """A search term. `*` is escaped, because it is a wildcard even inside quotes."""
    return f"!has:{key}" if value is None else key + ':"' + re.sub(r'["*\\]', r"\\\g<0>", str(value)) + '"'


class Organization:
    def __init__(self, api: Api) -> None:
        self.http = api.http
        self.web = api.settings["SENTRY_WEB_URL"]
        self._slug = api.settings["SENTRY_ORG"]

    def request(self, path: str, params: Mapping[str, Any] | None = None, **values: Any) -> Request:
        return Request(
            f"GET /api/0/organizations/{{SENTRY_ORG}}/{path}",
            {"SENTRY_ORG": self._slug, **values},
            params or {},
        )

    async def projects(self, names: Sequence[str] | None = None) -> list[Row]:
        found = await self.http.warm.get("projects", self._list_projects)
        return [project for project in found if names is None or project["project"] in names]

    async def _list_projects(self) -> list[Row]:
        found = await all_items(self.http, self.request("projects/"), PAGED)
        return [
            {
                "id": item["id"],
                "project": item["slug"],
                "platform": item.get("platform"),
                "team": pick("teams[0].slug", item),
                "environments": item.get("environments") or [],
                "url": f"{self.web}/projects/{item['slug']}/",
            }
            for item in found.items
        ]

    async def project_ids(self, names: Sequence[str] | None) -> list[Any]:
        """The ids of the known projects only, since Sentry refuses a request that names an unknown one."""
        return (
            [_EVERY_PROJECT] if names is None else [project["id"] for project in await self.projects(names)]
        )

    def past_retention(self, start: datetime | None) -> str | None:
        horizon = self.http.vendor_time - RETENTION
        if start and start < horizon - timedelta(days=1):
            return f"Sentry keeps events {RETENTION.days} days at most, so none before {horizon:%Y-%m-%d}"
        return None

    def table(self) -> Table:
        async def read(scan: Scan) -> Page:
            return Page(await self.projects())

        columns = [
            *map(Column, ("project", "platform", "team")),
            Column("environments", "text[]"),
            Column("url"),
        ]
        return Table("projects", "Projects.", columns, one_page(read))

    def signal(self) -> Table:
        async def read(scan: Scan) -> Page:
            found = await self.projects()
            return Page(
                [{"service": one["project"], "owner": one["team"], "url": one["url"]} for one in found]
            )

        return SERVICES.provider(one_page(read))
