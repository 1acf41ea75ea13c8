"""Finds a project by its name, in whichever subgroup it lives."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sre_bot.sources.code_hosts.host import may_read, require_readable
from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.failures import NotFound
from sre_bot.sources.http.paging import Listing, Paging, all_items, batches
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Page, Rejected, Row
from sre_bot.sources.times import timestamp

PAGED = Listing(paging=Paging(style="link", size_param="per_page"))

_PATH = re.compile(r"[\w.+-]+(/[\w.+-]+)*", re.ASCII)
_LISTING = {"include_subgroups": True, "with_shared": False, "order_by": "last_activity_at"}


class Projects:
    def __init__(self, api: Api) -> None:
        self.group = api.settings["GITLAB_GROUP"]
        self._http = api.http
        self._patterns = api.context.repositories
        self._prefix = f"{self.group.lower()}/"

    def may_read(self, path: str) -> bool:
        return path.lower().startswith(self._prefix) and may_read(path, self.group, self._patterns)

    def within_group(self, path: str) -> str:
        """The path without the group's prefix, unless the rest would be mistaken for a full path."""
        rest = path[len(self._prefix) :]
        return path if rest.lower().startswith(self._prefix) else rest

    async def locate(self, repository: str) -> str:
        if not _PATH.fullmatch(repository):
            raise Rejected(f"'{repository}' is not a project's name; write name or subgroup/name")
        if "/" not in repository:
            return require_readable(await self._named(repository), self.group, self._patterns)
        is_full = repository.lower().startswith(self._prefix)
        path = repository if is_full else f"{self.group}/{repository}"
        return require_readable(path, self.group, self._patterns)

    async def listed(self, cached: bool = True) -> Page:
        with self._needing_group():
            found = await all_items(self._http, self._request(cached=cached), PAGED)
        uses = Counter(item["path"].lower() for item in found.items)
        return found.page(
            [
                self._row(item, is_unique=uses[item["path"].lower()] == 1)
                for item in found.items
                if self.may_read(item["path_with_namespace"])
            ]
        )

    async def _named(self, name: str) -> str:
        """One call serves every name in a small group; in a large one, a search is cheaper than the list."""
        with self._needing_group():
            found = await anext(batches(self._http, self._request(), PAGED))
        if not found.last:
            found = await all_items(self._http, self._request(search=name), PAGED)
        paths: list[str] = [
            item["path_with_namespace"] for item in found.items if item["path"].lower() == name.lower()
        ]
        if not paths:
            raise NotFound(f"GitLab shows no project {name} in {self.group} or its subgroups")
        direct = [path for path in paths if path.lower() == self._prefix + name.lower()]
        readable = direct or sorted(filter(self.may_read, paths))
        if len(readable) > 1:
            raise Rejected(
                f"{name} could be {' or '.join(readable[:5])}; give one, as a service's `repository` too"
            )
        return (readable or paths)[0]

    @contextmanager
    def _needing_group(self) -> Iterator[None]:
        """Reports a missing group as an error, which would otherwise look like a service with no project."""
        try:
            yield
        except NotFound:
            raise Rejected(f"GitLab shows no group {self.group}; check GITLAB_GROUP and GITLAB_URL") from None

    def _request(self, search: str | None = None, cached: bool = True) -> Request:
        params = _LISTING | {"search": search}
        return Request("GET /api/v4/groups/{group}/projects", {"group": self.group}, params, cached=cached)

    def _row(self, item: Any, is_unique: bool) -> Row:
        path = item["path_with_namespace"]
        return {
            **{name: item.get(name) for name in ("description", "default_branch", "archived")},
            "name": item["path"] if is_unique else self.within_group(path),
            "spellings": [path, self.within_group(path)],
            "pushed_at": timestamp(item.get("last_activity_at")),
            "url": item["web_url"],
        }
