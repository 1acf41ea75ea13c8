"""GitLab's projects, as a `CodeHost`."""

from base64 import b64decode
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from sre_bot.domain.revisions import is_full_sha
from sre_bot.sources.code_hosts.host import REPOSITORIES, File, refuse_large
from sre_bot.sources.code_hosts.tables import rows_back_to
from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.paging import all_items
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.scans import collect, widened
from sre_bot.sources.table import Page, Row, Scan
from sre_bot.sources.vendors.gitlab.projects import PAGED, Projects

_MOST_CHANGED_FILES = 1000
_RAN = ("running", "success", "failed")
_STATUSES = {"new_file": "added", "deleted_file": "removed", "renamed_file": "renamed"}


class GitLab:
    def __init__(self, api: Api) -> None:
        self.label = api.label
        self.projects = Projects(api)
        self.warm = api.http.warm
        self._api = api

    async def locate(self, repository: str) -> str:
        return await self.projects.locate(repository)

    async def check(self) -> str:
        found = await self.projects.listed(cached=False)
        return f"{len(found.rows)} projects of {self.projects.group}"

    async def repositories(self) -> Page:
        return await self.warm.get(REPOSITORIES, self.projects.listed)

    async def read_ahead(
        self, deployed: Sequence[str], folders: Sequence[tuple[str, str | None]], scan: Scan
    ) -> None:
        """A project's deployments come with their outcomes, so there is no second round trip to save."""

    async def commits(self, repository: str, path: str | None, scan: Scan) -> Page:
        variables = {"repo": await self.locate(repository), "path": path, **widened(scan)}
        return await rows_back_to(scan, self._api, "commits", variables)

    async def deployments(self, repository: str, scan: Scan) -> Page:
        project = await self.locate(repository)
        page = await rows_back_to(scan, self._api, "deployments", {"repo": project, "order": "updated_at"})
        # GitLab creates a deployment with its pipeline, though a manual job may run days later or never.
        rows = [
            row
            | {
                "time": row["started_at"] or row["updated_at"],
                "labels": f"{row['environment']} {row['job']} {row['ref']}",
                "url": row["url"] or f"{self._web(project)}/environments",
                "state": row["status"],
            }
            for row in page.rows
            if row["status"] in _RAN or row["started_at"]
        ]
        return replace(page, rows=sorted(rows, key=lambda row: row["time"], reverse=True))

    async def deployment_state(self, repository: str, deployment: Row) -> str | None:
        return str(deployment["status"])

    async def changed_files(self, repository: str, ref: str, base: str | None) -> Page:
        project, http = await self.locate(repository), self._api.http
        if base:
            request = _request("compare", project, ref, {"from": base, "to": ref})
            answer = (await http.send(replace(request, cached=request.cached and is_full_sha(base)))).json
            diffs, stopped = answer["diffs"], answer.get("compare_timeout")
        else:
            found = await all_items(http, _request("commits/{ref}/diff", project, ref, {}), PAGED)
            diffs, stopped = found.items, False
        rows = [_changed_file(diff) | {"url": self._blob(project, ref, diff["new_path"])} for diff in diffs]
        if stopped or len(diffs) >= _MOST_CHANGED_FILES:
            return Page(rows, "GitLab lists only part of so large a change; ask for fewer commits")
        withheld = [diff["new_path"] for diff in diffs if diff.get("collapsed") or diff.get("too_large")]
        if withheld:
            return Page(rows, f"GitLab left out the patch of {len(withheld)} file(s), such as {withheld[0]}")
        return Page(rows)

    async def file(self, repository: str, path: str, ref: str | None) -> File:
        project = await self.locate(repository)
        request = _request("files/{path}", project, ref, {"ref": ref or "HEAD"}, path=path.strip("/"))
        entry = (await self._api.http.send(request)).json
        refuse_large(path, entry["size"])
        url = self._blob(project, entry["commit_id"], entry["file_path"])
        return File(entry["file_path"], b64decode(entry["content"]), url)

    async def paths(self, repository: str, ref: str | None, name: str | None = None) -> Page:
        equals = {"repo": (await self.locate(repository),), "ref": (ref,)}
        pages = self._api.table("files").fetch(Scan(equals))
        if not name:
            return await collect(pages)
        if (first := await anext(pages)).last:
            return first
        # A tree comes 100 entries a call, so a large one would take hundreds.
        return await collect(
            self._api.table("code_search").fetch(Scan(equals | {"search": (f"filename:{name}",)}))
        )

    def _web(self, project: str) -> str:
        return f"{self._api.settings['GITLAB_WEB_URL']}/{project}/-"

    def _blob(self, project: str, ref: str, path: str) -> str:
        return f"{self._web(project)}/blob/{quote(ref)}/{quote(path)}"


def _request(route: str, project: str, ref: str | None, params: Row, **values: str) -> Request:
    operation = f"GET /api/v4/projects/{{repo}}/repository/{route}"
    return Request(operation, {"repo": project, "ref": ref, **values}, params, cached=is_full_sha(ref))


def _changed_file(diff: Any) -> Row:
    patch = diff["diff"].removesuffix("\n") if "@@" in (diff.get("diff") or "") else None
    signs = [line[:1] for line in patch.split("\n")] if patch else None
    return {
        "path": diff["new_path"],
        "previous_path": diff["old_path"] if diff.get("renamed_file") else None,
        "status": next((status for flag, status in _STATUSES.items() if diff.get(flag)), "modified"),
        "additions": signs and signs.count("+"),
        "deletions": signs and signs.count("-"),
        "patch": patch,
    }
